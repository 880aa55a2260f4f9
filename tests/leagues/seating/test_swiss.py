from itertools import combinations
from random import Random

import pytest

from scorekeeper.leagues.seating import (
    Pin,
    Request,
    Round,
    SeatingError,
    final_fields,
    repeated_pairs,
    seat_finalists,
    seat_swiss,
)


def ranked(names):
    return {name: place for place, name in enumerate(names, 1)}


def drawn(names, size, *begun, **more):
    """The next round's tables, for one-letter players who are given best first."""
    rounds = tuple(Round(tuple(map(tuple, each.split()))) for each in begun)
    request = Request(
        members=tuple(names), rounds=len(begun) + 1, table_size=size, begun=rounds, **more
    )
    return letters(seat_swiss(request, ranked(names)))


def letters(round_):
    return " ".join("".join(sorted(table)) for table in round_.tables)


def play_day(players, rounds, size, seed):
    """The standings are shuffled before each round. Yields each with the rounds before it."""
    names, begun, random = [str(one) for one in range(players)], (), Random(seed)
    for _ in range(rounds):
        random.shuffle(names)
        request = Request(members=tuple(names), rounds=rounds, table_size=size, begun=begun)
        begun += (seat_swiss(request, ranked(names)),)
        yield begun


def test_neighbours_sit_together_with_the_leaders_at_the_first_table():
    assert drawn("abcdefghi", 3, "adg beh cfi") == "abc def ghi"


def test_those_who_have_met_take_the_nearest_strangers():
    assert drawn("abcdefgh", 2, "ab ce dg fh") == "ac bd ef gh"


def test_the_leaders_give_way_rather_than_force_a_repeat_at_the_bottom():
    # F has met everyone but A.
    assert drawn("abcdef", 2, "ef", "df", "cf", "bf") == "af bc de"


def test_the_bye_goes_to_the_lowest_who_has_not_had_one():
    begun = (Round((("a", "c"), ("b", "d")), ("e",)),)
    request = Request(members=tuple("abcde"), rounds=2, table_size=2, begun=begun)
    assert seat_swiss(request, ranked("abcde")).byes == ("d",)


def test_small_tables_are_at_the_bottom():
    assert drawn("abcdefg", 4, table_sizes=(3,)) == "abcd efg"


def test_pins_pairs_and_those_kept_apart_hold():
    assert drawn("abcd", 2, pins=(Pin("a", 1),)) == "cd ab"
    assert drawn("abcd", 2, apart=(("a", "b"),)) == "ac bd"
    pairs = (("a", "h"), ("b", "g"), ("c", "f"), ("d", "e"))
    assert drawn("abcdefgh", 4, pairs=pairs) == "abgh cdef"


@pytest.mark.parametrize(
    ("players", "rounds", "size"), [(16, 5, 4), (9, 4, 3), (8, 7, 2), (7, 7, 2), (60, 5, 4)]
)
def test_nobody_meets_twice_in_a_day_that_allows_it(players, rounds, size):
    for seed in range(3):
        *_, day = play_day(players, rounds, size, seed)
        if players % size == 0:
            assert repeated_pairs(day) == 0
        else:
            assert sorted(one for each in day for one in each.byes) == sorted(map(str, range(7)))


def test_where_some_must_meet_again_no_seating_has_fewer_repeats():
    for *before, last in play_day(8, 3, 4, seed=1):
        everyone = {one for table in last.tables for one in table}
        others = (Round((four, tuple(everyone - set(four)))) for four in combinations(everyone, 4))
        fewest = min(repeated_pairs([*before, other]) for other in others)
        assert repeated_pairs([*before, last]) == fewest


@pytest.mark.parametrize(
    ("finalists", "size", "sides", "fields"),
    [(4, 4, 4, [4]), (8, 2, 2, [8, 4, 2]), (16, 4, 4, [16, 4]), (16, 4, 2, [16, 8, 4])],
)
def test_a_knockout_narrows_to_one_table(finalists, size, sides, fields):
    assert final_fields(finalists, size, sides) == fields


def test_finalists_are_seeded_so_that_the_best_meet_last():
    request = Request(members=tuple("abcdefghij"), rounds=1, table_size=2)
    assert letters(seat_finalists(request, ranked("abcdefghij"), 8)) == "ah bg cf de"
    with pytest.raises(SeatingError, match="too_few_finalists"):
        seat_finalists(request, ranked("abcdefghij"), 12)
