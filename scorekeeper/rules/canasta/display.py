"""What readers are shown of a hand: its details, and the arithmetic of its score."""

from collections.abc import Iterator

from msgspec import structs

from scorekeeper.rules.canasta.cards import RANK_POINTS, points_of
from scorekeeper.rules.canasta.melds import Meld
from scorekeeper.rules.canasta.options import Rules
from scorekeeper.rules.canasta.scoring import lines_of
from scorekeeper.rules.canasta.tally import HandSummary, Tally
from scorekeeper.rules.messages import Message, Values, message
from scorekeeper.rules.table import Table


def house_values(table: Table[Rules]) -> Values:
    """What an entry form needs of the house rules, worked out."""
    rules = table.rules
    return {
        "card_points": dict(RANK_POINTS),
        "hand_card_points": RANK_POINTS | {"3": rules.black_three_in_hand},
        "most_red_threes": rules.most_red_threes,
        "cards_dealt": rules.cards_dealt(table.seats),
        "cards_drawn": rules.draw,
        "canasta_types": [
            "natural",
            "mixed",
            *(["sequences"] if rules.sequences else []),
            *(["wild"] if rules.wild_canasta else []),
        ],
        "concealed_bonus": not rules.sequences,
        "may_ask_out": table.seats > len(table.sides),
    }


def sides_of(summary: HandSummary, rules: Rules) -> list[Values]:
    return [
        {
            **_tally(tally, rules),
            "opened_with": opening.points if opening and not opening.whole_hand else None,
        }
        for tally, opening in zip(summary.tallies, summary.openings, strict=True)
    ]


def open_hand_of(table: Table[Rules], summary: HandSummary) -> Values:
    sides, moment = sides_of(summary, table.rules), summary.moment
    if moment is None:
        return {"turn": None, "drew": None, "pile": None, "sides": sides}
    frozen_for = [moment.pile.frozen or not tally.melds for tally in summary.tallies]
    pile = structs.asdict(moment.pile) | {"frozen_for": frozen_for}
    return {"turn": moment.seat, "drew": moment.drew, "pile": pile, "sides": sides}


def _tally(tally: Tally, rules: Rules) -> Values:
    melded = tally.melded
    return {
        "melds": None if tally.melds is None else [_meld(meld, rules) for meld in tally.melds],
        "melded_points": melded.points,
        "natural": melded.natural,
        "mixed": melded.mixed,
        "sequences": melded.sequences,
        "wild": melded.wild,
        "red_threes": tally.red_threes,
        "hand_points": tally.hand_points,
        "may_go_out": melded.canastas >= rules.canastas_to_go_out(has_natural=melded.natural > 0),
    }


def _meld(meld: Meld, rules: Rules) -> Values:
    return {
        "rank": None if meld.is_sequence else meld.name,
        "suit": meld.name if meld.is_sequence else None,
        "cards": list(meld.cards),
        "points": points_of(meld.cards),
        "canasta": meld.canasta(rules),
    }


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
