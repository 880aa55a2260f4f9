"""Who wins a trick and which cards may be played to it, for every trick-taking game."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from scorekeeper.rules.cards import Pack
from scorekeeper.rules.findings import Evidence, Finding, finding
from scorekeeper.rules.hand import Play, Step
from scorekeeper.rules.holdings import Holdings


class Trick(Struct, frozen=True):
    # Its place among the hand's tricks, and among the hand's entries.
    number: int
    step: int
    # Who played, and what, in order of play.
    seats: tuple[int, ...]
    cards: tuple[str, ...]
    trump: str | None
    winner: int

    def replay(self, holdings: Holdings) -> Step:
        plays = tuple(map(Play, self.seats, self.cards))
        return Step(plays, self.winner, self.trump, holdings.everyone_before(self.number))


class Duties(Struct, frozen=True):
    """What a player must do besides following suit."""

    must_trump: bool
    must_beat: Literal["never", "always", "trump_lead"] = "never"


def beats(card: str, best: str, trump: str | None, pack: Pack) -> bool:
    """Whether `card` takes the trick from `best`. Of two equal cards the first wins."""
    if card[-1] == best[-1]:
        return pack.strength[card] > pack.strength[best]
    return card[-1] == trump


def winning_place(cards: Sequence[str], trump: str | None, pack: Pack) -> int:
    """The place, in order of play, of the card that wins. The first card sets the suit."""
    best = 0
    for place in range(1, len(cards)):
        if beats(cards[place], cards[best], trump, pack):
            best = place
    return best


def obligations(
    held: Collection[str],
    led: str,
    best: str | None,
    trump: str | None,
    pack: Pack,
    duties: Duties,
) -> Iterator[tuple[str, list[str]]]:
    """Each duty that binds a player, with the cards that meet it and all the duties before it.

    `led` is the suit to follow, and `best` the card that is winning so far.
    """
    legal = [card for card in held if card[-1] == led]
    if legal:
        yield "revoke", legal
    elif duties.must_trump and (legal := [card for card in held if card[-1] == trump]):
        yield "must_trump", legal
    if best and _must_beat(duties, led, trump):
        heading = [card for card in legal or held if beats(card, best, trump, pack)]
        if heading:
            yield "must_beat", heading


def legal_cards(
    held: Collection[str], played: Sequence[str], trump: str | None, pack: Pack, duties: Duties
) -> list[str]:
    """The cards of `held` that may follow those `played` to the trick so far."""
    legal = list(held)
    if played:
        best = played[winning_place(played, trump, pack)]
        for _, cards in obligations(held, played[0][-1], best, trump, pack, duties):
            legal = cards
    return legal


def breach(
    trick: Trick, place: int, code: str, proof: str, held: Mapping[str, int], led: str
) -> Finding:
    """A finding against the card at `place`, which `proof` in the same hand shows to be illegal."""
    card = trick.cards[place]
    return finding(
        code,
        trick.seats[place],
        Evidence(trick.step, card),
        Evidence(held[proof], proof),
        trick=trick.number + 1,
        card=card,
        held=proof,
        suit=led,
    )


def breaches(trick: Trick, holdings: Holdings, pack: Pack, duties: Duties) -> Iterator[Finding]:
    """For each card of a trick with no joker, the first duty that it is known to have broken."""
    cards, trump = trick.cards, trick.trump
    led = cards[0][-1]
    must_beat = _must_beat(duties, led, trump)
    for place in range(1, len(cards)):
        card = cards[place]
        if card[-1] == led and not must_beat:
            continue
        held = holdings.before(trick.seats[place], trick.number)
        best = cards[winning_place(cards[:place], trump, pack)] if must_beat else None
        for code, legal in obligations(held, led, best, trump, pack, duties):
            if card not in legal:
                yield breach(trick, place, code, legal[0], held, led)
                break


def _must_beat(duties: Duties, led: str, trump: str | None) -> bool:
    return duties.must_beat == "always" or (duties.must_beat == "trump_lead" and led == trump)
