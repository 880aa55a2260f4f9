"""Who wins a trick and which cards may be played to it, for every trick-taking game."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from typing import Literal

from msgspec import Struct

from scorekeeper.rules.cards import Pack
from scorekeeper.rules.findings import Evidence, Finding, finding
from scorekeeper.rules.hand import Play, Step
from scorekeeper.rules.holdings import Gap, Holdings, can_fill

# As `Hand.extra_work` counts it, for a hand that has gaps.
WORK_OF_ELIMINATION = 30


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


class Doubt(Struct, frozen=True):
    """A card that broke the duty `code`, if its player then held any of `cards`."""

    trick: Trick
    place: int
    code: str
    cards: frozenset[str]

    @property
    def seat(self) -> int:
        return self.trick.seats[self.place]

    @property
    def play(self) -> tuple[int, int | None]:
        return self.trick.step, self.seat


def doubts_about(
    trick: Trick, place: int, led: str, unseen: Iterable[str], pack: Pack, duties: Duties
) -> Iterator[Doubt]:
    """Which of the `unseen` cards would show that the card at `place` broke which duty."""
    card, trump = trick.cards[place], trick.trump
    must_beat = _must_beat(duties, led, trump)
    if card[-1] == led and not must_beat:
        return
    best = trick.cards[winning_place(trick.cards[:place], trump, pack)] if must_beat else None
    proofs: dict[str, set[str]] = {"revoke": set(), "must_trump": set(), "must_beat": set()}
    for other in unseen:
        if other[-1] in (led, trump):
            for code, legal in obligations((card, other), led, best, trump, pack, duties):
                if card not in legal:
                    proofs[code].add(other)
                    break
    yield from (Doubt(trick, place, code, frozenset(by)) for code, by in proofs.items() if by)


def plain_doubts(
    tricks: Iterable[Trick], unseen: Collection[str], pack: Pack, duties: Duties
) -> Iterator[Doubt]:
    """Those about tricks with no joker."""
    for trick in tricks:
        for place in range(1, len(trick.cards)):
            yield from doubts_about(trick, place, trick.cards[0][-1], unseen, pack, duties)


def by_elimination(
    doubts: Iterable[Doubt],
    gaps: Sequence[Gap],
    copies: Mapping[str, int],
    found: Iterable[Finding],
) -> Iterator[Finding]:
    """The breaches, beyond those `found`, that stand however the unseen `copies` fill the `gaps`.

    Nobody is accused on the assumption that anyone else played by the rules.
    """
    if not gaps:
        return

    def may_be_innocent(of: Sequence[Doubt]) -> bool:
        return can_fill([_without_proofs(gap, of) for gap in gaps], copies)

    settled = {(each.evidence[0].step, each.seat) for each in found}
    doubts = [doubt for doubt in doubts if doubt.play not in settled]
    # Legal play ends at the first test. A record that no deal fits proves nothing.
    if not doubts or may_be_innocent(doubts) or not may_be_innocent(()):
        return
    for seat in sorted({doubt.seat for doubt in doubts}):
        own = [doubt for doubt in doubts if doubt.seat == seat]
        if may_be_innocent(own):
            continue
        for doubt in own:
            if doubt.play not in settled and not may_be_innocent([doubt]):
                settled.add(doubt.play)
                yield _eliminated([doubt], gaps, copies)
        # The rest may be innocent one by one, and still not all together.
        together = [doubt for doubt in own if doubt.play not in settled]
        if not may_be_innocent(together):
            for doubt in together[::-1]:
                if not may_be_innocent(fewer := [each for each in together if each is not doubt]):
                    together = fewer
            yield _eliminated(together, gaps, copies)


def _without_proofs(gap: Gap, doubts: Iterable[Doubt]) -> Set[str]:
    cards = gap.cards
    for doubt in doubts:
        if doubt.seat == gap.seat and (gap.until is None or doubt.trick.number < gap.until):
            cards = cards - doubt.cards
    return cards


def _eliminated(doubts: Sequence[Doubt], gaps: Sequence[Gap], unseen: Iterable[str]) -> Finding:
    """At least one of these cards, all of one seat, broke its duty."""
    first = doubts[0]
    possible = {card for gap in gaps if gap.seat == first.seat for card in gap.cards}
    proofs = possible & {card for doubt in doubts for card in doubt.cards}
    return finding(
        first.code if all(doubt.code == first.code for doubt in doubts) else "illegal_card",
        first.seat,
        Evidence(first.trick.step, first.trick.cards[first.place]),
        variant="eliminated",
        tricks=tuple(sorted({doubt.trick.number + 1 for doubt in doubts})),
        cards=tuple(card for card in unseen if card in proofs),
    )


def _must_beat(duties: Duties, led: str, trump: str | None) -> bool:
    return duties.must_beat == "always" or (duties.must_beat == "trump_lead" and led == trump)
