"""The cards that each entry moved, from which a replay is drawn."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from scorekeeper.rules.canasta.meld import Meld
from scorekeeper.rules.canasta.options import Rules
from scorekeeper.rules.canasta.pile import PileState
from scorekeeper.rules.hand import Play, Step
from scorekeeper.rules.messages import Message, message


class Trace(Struct, frozen=True):
    step: int
    seat: int
    from_hand: tuple[str, ...] = ()
    # The melds that the entry changed, as it left them.
    melds: tuple[Meld, ...] = ()
    # The pile that it took, and that pile's cards, bottom first.
    pile: PileState | None = None
    taken: tuple[str, ...] = ()
    # The turn may go on, and no card comes into the hand before it does.
    runs_on: bool = False


def draw_steps(trail: Sequence[Trace], seats: int, rules: Rules) -> dict[int, Step]:
    """A seat is known to hold what it took with the pile, and what it goes on to lay this turn."""
    kept: list[Counter[str]] = [Counter() for _ in range(seats)]
    held: list[tuple[str, ...]] = [()] * seats
    steps = {}
    for trace, to_play in zip(trail, _still_to_play(trail), strict=True):
        seat = trace.seat
        held[seat] = tuple((kept[seat] | Counter(to_play)).elements())
        plays = tuple(Play(seat, card) for card in (*trace.taken[-1:], *trace.from_hand))
        steps[trace.step] = Step(plays, held=tuple(held), remarks=tuple(_remarks(trace, rules)))
        kept[seat] -= Counter(trace.from_hand)
        kept[seat].update(trace.taken[:-1])
        held[seat] = tuple(kept[seat].elements())
    return steps


def _still_to_play(trail: Sequence[Trace]) -> list[tuple[str, ...]]:
    """For each entry, the cards that its seat plays from then on without drawing."""
    played: list[tuple[str, ...]] = []
    next_seat = None
    for trace in reversed(trail):
        later = played[-1] if trace.runs_on and trace.seat == next_seat else ()
        played.append(trace.from_hand + later)
        next_seat = trace.seat
    return played[::-1]


def _remarks(trace: Trace, rules: Rules) -> Iterator[Message]:
    if trace.pile:
        code = "frozen_pile_taken" if trace.pile.frozen else "pile_taken"
        yield message(code, size=trace.pile.size, cards=trace.taken)
    for meld in trace.melds:
        if canasta := meld.canasta(rules):
            yield message("canasta_now", cards=meld.cards, canasta=f"{canasta}_canasta")
        else:
            yield message("meld_now", cards=meld.cards)
