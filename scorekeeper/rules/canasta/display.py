"""A hand as JSON values, for the sheet and the entry form."""

from msgspec import structs

from scorekeeper.rules.canasta.cards import RANK_POINTS, points_of
from scorekeeper.rules.canasta.meld import Meld
from scorekeeper.rules.canasta.options import Rules
from scorekeeper.rules.canasta.summary import HandSummary
from scorekeeper.rules.canasta.tally import Tally
from scorekeeper.rules.messages import Values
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
