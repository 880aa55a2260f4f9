import pytest

from scorekeeper.leagues.standings import RankBy, TieBreak
from tests.leagues.standings.games import column, game, standings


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


DAY = ("a 900, b 800, c 100", "a 300, b 200, c 2000", "a 500, b 400, c 0")


def test_a_season_ranks_by_points_total_or_wins():
    def scores(rank_by):
        return [(row.id, row.score) for row in standings(*DAY, rank_by=rank_by).rows]

    assert scores(RankBy.POINTS) == [("a", 6), ("c", -3), ("b", -3)]
    assert scores(RankBy.TOTAL) == [("c", 2100), ("a", 1700), ("b", 1400)]
    assert scores(RankBy.WINS) == [("a", 2), ("c", 1), ("b", 0)]


def test_the_best_games_are_the_best_by_what_the_season_ranks_by():
    table = standings("a 100, b 50", "a 700, b 800", rank_by=RankBy.TOTAL, best_games=1)
    assert column(table, "score") == {"a": 700, "b": 800}


def test_a_final_places_those_who_reached_it_whatever_their_scores():
    heats = [game("a 9, b 1"), game("a 9, c 1"), game("a 9, d 1"), game("e 9, d 1")]
    semis, final = [game("a 1, d 2"), game("b 2, c 1")], game("b 1, d 2")
    finals = {semis[0].id: 1, semis[1].id: 1, final.id: 2}
    table = standings(*heats, *semis, final, finals=finals)
    assert [(row.id, row.finalist) for row in table.rows] == [
        *((name, True) for name in "dbac"),
        ("e", False),
    ]
