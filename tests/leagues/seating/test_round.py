import pytest

from scorekeeper.leagues.seating import (
    Round,
    SeatingError,
    plan_tables,
    repeated_pairs,
    swap_players,
)

ROUND = Round((tuple("abcd"), tuple("efgh")), ("i",))
PAIRS = [("a", "c"), ("b", "d"), ("e", "g"), ("f", "h")]


@pytest.mark.parametrize(
    ("players", "size", "others", "tables"),
    [
        (13, 4, (3, 4), (4, 3, 3, 3)),
        (13, 3, (3, 4), (4, 3, 3, 3)),
        (12, 4, (3, 4), (4, 4, 4)),
        (12, 3, (3, 4), (3, 3, 3, 3)),
        (6, 4, (3, 4), (3, 3)),
        (5, 3, (3, 4), (4,)),
        (10, 4, (), (4, 4)),
    ],
)
def test_table_sizes_are_mixed_before_anyone_gets_a_bye(players, size, others, tables):
    assert plan_tables(players, size, others) == tables


def test_a_player_swaps_with_one_who_had_a_bye():
    assert swap_players(ROUND, "b", "i") == Round((tuple("aicd"), tuple("efgh")), ("b",))


def test_fixed_partners_swap_together():
    assert swap_players(ROUND, "a", "f", PAIRS).tables == (tuple("fbhd"), tuple("eagc"))
    assert swap_players(ROUND, "a", "c", PAIRS).tables == (tuple("cbad"), tuple("efgh"))


def test_someone_absent_cannot_be_swapped():
    with pytest.raises(SeatingError, match="unknown_player: z"):
        swap_players(ROUND, "a", "z")


def test_repeats_leave_out_fixed_partners():
    assert (repeated_pairs([ROUND, ROUND]), repeated_pairs([ROUND, ROUND], PAIRS)) == (12, 8)
