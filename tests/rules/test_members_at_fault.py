"""A refusal names the member of its entry that is at fault, for Fix it to open on."""

import pytest

from scorekeeper.rules.refusals import Impossible
from tests.rules.table import Table, event

DEAL = event("deal", dealer=1)
FINE = {"melded_points": 200, "hand_points": 20}


def count(**second):
    return [DEAL, event("result", out=None, sides=[FINE, FINE | second])]


def paper(*totals, **more):
    return [event("carry_over", totals=totals, **more)]


@pytest.mark.parametrize(
    ("kind", "seats", "events", "member"),
    [
        ("canasta", 4, count(natural=1, melded_points=15), ("sides", 1, "melded_points")),
        ("hand_and_foot", 4, count(clean=1, melded_points=15), ("sides", 1, "melded_points")),
        ("hand_and_foot", 4, count(exact_cuts=3), ("sides", 1, "exact_cuts")),
        ("hand_and_foot", 4, paper(0, 0, hands_played=4), ("hands_played",)),
        (
            "hand_and_foot",
            2,
            [DEAL, event("result", out=1, sides=[FINE, {"red_threes_left": 1}])],
            ("sides", 1, "red_threes_left"),
        ),
        ("american_canasta", 4, count(held_aces=1), ("sides", 1, "hand_points")),
        ("thousand", 3, paper(450, 0, 0, bolts=[0, 0, 3]), ("bolts", 2)),
        ("thousand", 3, paper(450, 1000, 0), ("totals", 1)),
        ("joker", 4, paper(0, 0, 0, 0, hands_played=24), ("hands_played",)),
        ("pinochle", 2, paper(0, 0, target=1100), ("target",)),
        (
            "pinochle",
            2,
            [DEAL, event("result", card_points=[100, 150], meld_points=[40, 45])],
            ("meld_points", 1),
        ),
        (
            "auction_pinochle",
            4,
            [DEAL, event("contract", seat=0, points=300), event("result", card_points=[None, 95])],
            ("card_points", 1),
        ),
        ("pinochle", 2, [DEAL, event("result", card_points=[200, 150])], None),
    ],
)
def test_a_refusal_names_the_member_only_where_one_is_at_fault(kind, seats, events, member):
    with pytest.raises(Impossible) as refusal:
        Table(kind, seats).record(*events)
    assert refusal.value.extras().get("member") == member
