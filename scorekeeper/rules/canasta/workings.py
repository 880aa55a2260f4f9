"""The arithmetic from a side's cards to its score."""

from collections.abc import Iterator

from scorekeeper.rules.canasta.cards import points_of
from scorekeeper.rules.canasta.options import Rules
from scorekeeper.rules.canasta.scoring import lines_of
from scorekeeper.rules.canasta.summary import HandSummary
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.table import Table


def work_out(table: Table[Rules], summary: HandSummary, side: int, total: int) -> Iterator[Message]:
    """`total` is the side's before the hand."""
    tally, opening = summary.tallies[side], summary.openings[side]
    minimum = table.rules.opening_minimum(total)
    yield message("minimum", side=side, total=total, minimum=minimum)
    if opening and not opening.binding:
        yield message("opening_excused", seat=summary.out)
    elif opening and not opening.whole_hand:
        yield message("opening", seat=opening.seat, points=opening.points)
    for meld in tally.melds or ():
        values = {"side": side, "cards": meld.cards, "points": points_of(meld.cards)}
        if canasta := meld.canasta(table.rules):
            yield message("canasta", canasta=f"{canasta}_canasta", **values)
        else:
            yield message("meld", **values)
    if tally.hand_cards:
        yield message("hand", side=side, cards=tally.hand_cards, points=tally.hand_points)
    score = sum(line.points for line in lines_of(table, summary, side))
    melded, in_hand = tally.melded.points, tally.hand_points or 0
    bonuses = score - melded + in_hand
    yield message("sum", side=side, bonuses=bonuses, melded=melded, in_hand=in_hand, score=score)
