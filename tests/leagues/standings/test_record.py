import datetime as dt

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openskill.models import BradleyTerryFull

from scorekeeper.leagues.standings import GameResult, HeadToHead, Night, Side, Standings, TieBreak
from tests.leagues.standings.games import ENDS, STARTS, column, game, standings


def test_ratings_are_openskills_over_the_games_in_date_order():
    model = BradleyTerryFull()
    [[a, b], [c, _]] = model.rate([[model.rating() for _ in "12"] for _ in "12"], ranks=[1, 2])
    first = a.ordinal()
    [[a], [b], [c], _] = model.rate([[a], [b], [c], [model.rating()]], ranks=[4, 1, 1, 3])
    table = standings(game("a 1, b 5, c 5, ? 2", date=ENDS), "a+b 9, c+? 1")
    assert column(table, "rating") == {"a": a.ordinal(), "b": b.ordinal(), "c": c.ordinal()}
    assert table.records["a"].rating_history() == [(STARTS, first), (ENDS, a.ordinal())]


def test_head_to_head_counts_opponents_and_not_partners():
    table = standings("a+d 2, b+? 1", "a 1, b 1, c 2", "a 3, b 2")
    assert table.records["a"].head_to_head() == [HeadToHead("b", 2, 1, 0), HeadToHead("c", 0, 0, 1)]


def test_statistics_are_summed_over_the_seasons_games():
    table = standings(
        game("a 2, b 1", statistics={"a": {"bolts": 1}, "b": {"falls": 1}}),
        game("a 2, b 1", statistics={"a": {"bolts": 2, "falls": 1}}),
        game("a 2, b 1", statistics={"a": {"bolts": 9}}, practice=True),
    )
    assert table.statistics == {"a": {"bolts": 3, "falls": 1}, "b": {"falls": 1}}


@st.composite
def seasons(draw):
    random = draw(st.randoms(use_true_random=True))
    games = [
        GameResult(
            id=str(number),
            date=STARTS + dt.timedelta(days=random.randint(-1, 2)),
            order=(random.randint(0, 1),),
            sides=tuple(
                Side((member,), random.randint(0, 2), random.random() < 0.2)
                for member in random.sample([*"abcde", None], random.randint(2, 4))
            ),
            match=random.choice(["x", "y", None]),
        )
        for number in range(draw(st.integers(0, 15)))
    ]
    options = {
        "tie_breaks": tuple(draw(st.permutations(TieBreak))),
        "best_games": draw(st.none() | st.integers(1, 3)),
        "min_games": draw(st.integers(0, 3)),
        "pairs": draw(st.sampled_from([(), (("a", "b"),)])),
        "by_matches": draw(st.booleans()),
        "attendance_points": 0.1,
    }
    nights = [Night(name, STARTS, tuple(random.sample("abcde", 3))) for name in "mn"]
    return games, random.sample(games, len(games)), nights, options


@given(seasons())
@settings(max_examples=100, derandomize=True, deadline=None, database=None)
def test_any_order_of_entry_gives_one_table_that_adds_up_and_survives_json(season):
    games, shuffled, nights, options = season
    table = standings(*games, nights=nights, **options)
    assert standings(*shuffled, nights=nights[::-1], **options) == table
    assert msgspec.json.decode(msgspec.json.encode(table), type=Standings) == table
    for row in table.rows:
        record = table.records[row.id]
        lines = [*(line for line in record.games if line.counted), *record.nights]
        assert sum(line.points for line in lines) == pytest.approx(row.points)
