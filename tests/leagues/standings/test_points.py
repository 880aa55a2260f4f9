import datetime as dt
from decimal import Decimal

import pytest

from scorekeeper.leagues.standings import Night, Penalty, Season
from tests.leagues.standings.games import ENDS, STARTS, column, game, standings

DAY = dt.timedelta(days=1)


@pytest.mark.parametrize(
    ("result", "points"),
    [
        ("a 2, b 1", [3, -3]),
        ("a 3, b 2, c 1", [3, 0, -3]),
        ("a 4, b 3, c 2, d 1", [3, 1, -1, -3]),
        ("a 5, b 4, c 3, d 2, e 1", [3, 1.5, 0, -1.5, -3]),
        ("a 4, b 4, c 2, d 1", [2, 2, -1, -3]),
        ("a 4, b 2, c 2, d 2", [3, -1, -1, -1]),
        ("a+b 900, c+d 400", [3, 3, -3, -3]),
    ],
)
def test_points_run_evenly_from_three_to_minus_three_and_are_shared(result, points):
    assert [row.points for row in standings(result).rows] == points


def test_winners_are_first_whatever_their_totals():
    table = standings(game("a 1000, b 1100, c 1200", winners="ab"))
    assert column(table, "points") == {"a": 1.5, "b": 1.5, "c": -3}
    assert column(table, "wins") == {"a": 1, "b": 1, "c": 0}


def test_a_season_sets_points_for_one_table_size_and_leaves_the_others():
    table = standings("a 4, b 3, c 3, d 1", "e 2, f 1", points={4: (4, 2, 1, 0)})
    assert column(table, "points") == {"a": 4, "e": 3, "b": 1.5, "c": 1.5, "d": 0, "f": -3}


def test_three_tenths_equal_a_tenth_and_two_tenths():
    ladders = {2: (0.1, 0), 3: (Decimal("0.3"), 0.2, 0)}
    table = standings("a 3, b 2, c 1", "b 2, c 1", points=ladders, tie_breaks=())
    assert column(table, "place") == {"a": 1, "b": 1, "c": 3}


def test_guests_take_places_but_no_rows():
    assert column(standings("? 4, a 3, ? 2, b 1"), "points") == {"a": 1, "b": -3}


def test_a_member_merged_with_an_opponent_keeps_the_better_place():
    [a, b] = standings("a 1, b 2, a 3").rows
    assert (a.points, a.games, b.points) == (3, 1, 0)


def test_games_that_do_not_count_say_why():
    early, late = game("a 2, b 1", date=STARTS - DAY), game("a 2, b 1", date=ENDS + DAY)
    practice = game("a 2, c 1", practice=True)
    table = standings(late, practice, early, "a 2, b 1", game("a 2, b 1", date=ENDS))
    assert column(table, "games") == {"a": 2, "b": 2}
    assert [(one.game, one.reason) for one in table.uncounted] == [
        (early.id, "before_season"),
        (practice.id, "practice"),
        (late.id, "after_season"),
    ]


def test_a_row_opens_into_its_best_games_nights_and_penalties():
    table = standings(
        "a 3, b 2, c 1",
        "a 1, b 2, c 3",
        "a 2, b 3, c 1",
        nights=[
            Night("with-a-bye", ENDS, ("a", "never-played")),
            Night("next-season", ENDS + DAY, ("a",)),
        ],
        penalties=[Penalty("p", "a", 2, "Late")],
        best_games=2,
        attendance_points=0.5,
    )
    record = table.records["a"]
    assert [(one.points, one.counted) for one in record.games] == [(3, 1), (-3, 0), (0, 1)]
    assert [(night.id, night.points) for night in record.nights] == [("with-a-bye", 0.5)]
    assert [(one.points, one.reason) for one in record.penalties] == [(-2, "Late")]
    assert column(table, "points") == {"b": 3, "a": 1.5, "c": 0}
    assert (table.rows[1].games, table.rows[1].counted_games) == (3, 2)


def test_members_below_the_minimum_come_last_without_a_place():
    table = standings("a 3, b 2, c 1", "b 2, c 1", "d 2, ? 1", min_games=2)
    assert list(column(table, "place").items()) == [("b", 1), ("c", 2), ("a", None), ("d", None)]


def test_a_disputed_game_counts_and_marks_its_players():
    table = standings(game("a 2, b 1", provisional=True), "c 2, b 1")
    assert column(table, "provisional") == {"a": True, "b": True, "c": False}
    assert column(table, "points")["b"] == -6


def test_a_fixed_pair_is_one_row_even_with_a_stand_in():
    table = standings(
        "b+a 9, c+d 1",
        "a+e 9, ?+d 1",
        nights=[Night("n", STARTS, ("a", "b", "d"))],
        penalties=[Penalty("p", "c", 1, "Revoke")],
        pairs=(("a", "b"), ("c", "d")),
        attendance_points=1,
    )
    assert column(table, "points") == {"a+b": 7, "c+d": -6}
    assert table.rows[0].members == ("a", "b")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"ends": STARTS - DAY}, "end before"),
        ({"points": {4: (3, 2, 1)}}, "4 numbers"),
        ({"attendance_points": float("nan")}, "attendance_points"),
        ({"best_games": 0}, "best_games"),
        ({"tie_breaks": ("wins", "wins")}, "once"),
        ({"pairs": (("a", "b"), ("b", "c"))}, "one pair"),
    ],
)
def test_senseless_settings_are_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        Season(**{"starts": STARTS, "ends": ENDS, **settings})
