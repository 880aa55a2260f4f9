"""What a replay draws for each entry of a hand."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from scorekeeper.rules.entries import Entry
from scorekeeper.rules.hand import Play, Step
from scorekeeper.rules.messages import message
from scorekeeper.rules.thousand.audit import false_marriages, known_holdings
from scorekeeper.rules.thousand.cards import (
    MARRIAGE_CARDS,
    MARRIAGE_WORTH,
    PACK,
)
from scorekeeper.rules.thousand.entries import Discard, Gift, Talon
from scorekeeper.rules.thousand.play import TrickPlay
from scorekeeper.rules.thousand.whereabouts import Whereabouts

Held = tuple[tuple[str, ...], ...]


def replay_steps(
    last_step: int,
    cards: Whereabouts,
    declarer: int | None,
    exchange: Mapping[int, Entry],
    play: TrickPlay | None,
) -> dict[int, Step]:
    steps = _play_steps(play, last_step) if play else {}
    hands = [set(cards.dealing.piles.get(seat, ())) for seat in range(cards.seats.count)]
    if play:
        _add_hindsight(hands, play)
    for step in range(min(steps, default=last_step + 1)):
        held, entry = _in_order(hands), exchange.get(step)
        moved = _cards_of(entry)
        if isinstance(entry, Gift):
            hands[entry.to].add(entry.card)
        if declarer is None:
            steps[step] = Step(held=held)
            continue
        if isinstance(entry, Talon):
            hands[declarer].update(card for card in moved if not _left(card, exchange, step))
        else:
            hands[declarer].difference_update(moved)
        steps[step] = Step(tuple(Play(declarer, card) for card in moved), held=held)
    return dict(sorted(steps.items()))


def _add_hindsight(hands: list[set[str]], play: TrickPlay) -> None:
    """Add the cards that play shows to have been dealt: all but a gift, or the talon's."""
    cards = play.cards
    for card, seat in cards.holder.items():
        if card in cards.dealing.origin:
            continue
        if seat == play.declarer or card in (*cards.gifts.values(), *cards.discard):
            if cards.taken or cards.dealing.talon:
                hands[play.declarer].add(card)
        elif seat in cards.gifts or cards.seats.count == 2:
            hands[seat].add(card)


def _play_steps(play: TrickPlay, last_step: int) -> dict[int, Step]:
    holdings = known_holdings(play, false_marriages(play))
    steps = {}
    trump = None
    for claim in play.claims:
        if claim.trick is not None:
            trump = trump if claim.suit == "aces" else claim.suit
            code = "aces_declared" if claim.suit == "aces" else "marriage_declared"
            remark = message(code, suit=claim.suit, worth=MARRIAGE_WORTH[claim.suit])
            shown = tuple(Play(claim.seat, card) for card in MARRIAGE_CARDS[claim.suit])
            held = _in_order(holdings.everyone_before(claim.trick))
            steps[claim.step] = Step(shown, None, trump, held, (remark,))
    taken = [0] * len(play.points)
    for trick in play.tricks:
        points = PACK.points(trick.cards)
        taken[trick.winner] += points
        remark = message("trick_won", seat=trick.winner, points=points, total=taken[trick.winner])
        step = trick.replay(holdings)
        steps[trick.step] = replace(step, held=_in_order(step.held), remarks=(remark,))
    left = _in_order(holdings.everyone_before(len(play.tricks)))
    steps.setdefault(last_step, Step(trump=play.trump, held=left))
    return steps


def _cards_of(entry: Entry | None) -> tuple[str, ...]:
    if isinstance(entry, Gift):
        return (entry.card,)
    return entry.cards if isinstance(entry, Talon | Discard) else ()


def _left(card: str, exchange: Mapping[int, Entry], step: int) -> bool:
    """Whether a card of the talon was recorded as leaving before the talon itself was recorded."""
    return any(card in _cards_of(entry) for at, entry in exchange.items() if at < step)


def _in_order(hands: Iterable[Iterable[str]]) -> Held:
    return tuple(tuple(sorted(hand, key=PACK.cards.index)) for hand in hands)
