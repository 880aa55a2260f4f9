import pytest

from scorekeeper.leagues.standings import TieBreak
from tests.leagues.standings.games import column, standings


@pytest.mark.parametrize(
    ("tie_break", "games", "values"),
    [
        ("wins", ["b 2, ? 1", "b 1, ? 2", "? 3, a 2, ? 1"], (1, 0)),
        ("second_places", ["? 3, b 2, ? 1", "a 1, ? 1"], (1, 0)),
        ("games", ["b 1, ? 1", "b 1, ? 1", "a 1, ? 1"], (2, 1)),
        ("head_to_head", ["b 2, a 1", "a 2, ? 1", "b 1, ? 2"], (1, -1)),
        ("average_total", ["b 5, ? 5", "b 6, ? 6", "a 9, ? 9", "a 1, ? 1"], (5.5, 5)),
        ("best_total", ["a 5, ? 5", "a 6, ? 6", "b 9, ? 9", "b 1, ? 1"], (9, 6)),
        ("opponents_strength", ["b 1, c 1", "a 1, d 1", "c 2, d 1"], (1.5, -1.5)),
    ],
)
def test_each_tie_break_places_a_row_and_says_so(tie_break, games, values):
    table = standings(*games, tie_breaks=(TieBreak(tie_break),))
    b, a = (row for row in table.rows if row.id in "ab")
    assert (b.id, b.points, a.points, a.place - b.place) == ("b", 0, 0, 1)
    assert b.placed_by == a.placed_by == tie_break
    assert (b.tie_breaks[tie_break], a.tie_breaks[tie_break]) == values


def test_those_tied_to_the_end_share_the_place():
    table = standings("a 4, b 2, c 2, d 1")
    assert column(table, "place") == {"a": 1, "b": 2, "c": 2, "d": 4}
    assert column(table, "shared") == {"a": False, "b": True, "c": True, "d": False}
    assert set(column(table, "placed_by").values()) == {None}


def test_head_to_head_looks_only_at_those_still_tied():
    # All end on 0 points. c has two wins, one of them over b; a and b have one each.
    table = standings("b 2, a 1", "c 2, b 1", "a 2, ? 1", "c 2, ? 1", "c 1, ? 2", "c 1, ? 2")
    assert [(row.id, row.placed_by) for row in table.rows] == [
        ("c", "wins"),
        ("b", "head_to_head"),
        ("a", "head_to_head"),
    ]


def test_a_dropped_game_breaks_no_tie():
    table = standings("a 5, ? 1", "b 6, ? 1", "a 900, ? 999", best_games=1)
    assert column(table, "place") == {"b": 1, "a": 2}
