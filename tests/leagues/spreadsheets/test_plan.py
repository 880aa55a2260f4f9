import datetime as dt

import pytest

from scorekeeper.leagues.spreadsheets import ImportedGame, Player, SpreadsheetError, plan_import
from tests.leagues.spreadsheets.files import read

DAY = dt.date(2025, 1, 13)
OLD = ImportedGame("old", DAY, ((("b",), 2), (("a",), 1)))


def plan(*rows, header="anna  MARIA,Boris,Vera", **options):
    text = f"date,{header}\n" + "\n".join(row if "-" in row else f"{DAY},{row}" for row in rows)
    defaults = {"members": {"a": "Anna Maria", "b": "Boris"}, "imported": [], "sides": {2: 2}}
    ends = dt.date(2025, 1, 31)
    return plan_import(read(text).games, starts=DAY, ends=ends, **{**defaults, **options})


def test_names_match_members_whatever_their_case_and_the_rest_are_new():
    result = plan("1,2,", "1,,2", header="anna  MARIA,Vera,VERA")
    assert [game.seats() for game in result.add] == [
        (Player("Anna Maria", "a"), Player("Vera", None))
    ] * 2
    assert result.new_names == ("Vera",)


def test_an_organiser_matches_a_new_name_to_a_member():
    result = plan("1,,2", matches={"vera": "b"}, imported=[OLD])
    assert (result.add, result.new_names, result.already_imported) == ((), (), (2,))


def test_a_grown_sheet_adds_only_its_new_rows_even_identical_ones():
    result = plan("1,2", "1,2", "1,2", imported=[OLD])
    assert [(game.row, game.resembles) for game in result.add] == [(3, None), (4, None)]
    assert result.already_imported == (2,)


def test_other_totals_are_added_unless_the_offer_to_replace_is_taken():
    offered = plan("5,2", "6,2", imported=[OLD])
    assert [game.resembles for game in offered.add] == ["old", None]
    taken = plan("5,2", "6,2", imported=[OLD], replace_rows=[2])
    assert (taken.replace, taken.add) == (offered.add[:1], offered.add[1:])


def test_a_game_still_in_the_sheet_is_never_offered_for_replacement():
    assert [game.resembles for game in plan("5,2", "1,2", imported=[OLD]).add] == [None]


def test_rows_outside_the_season_are_reported_and_bring_no_members():
    result = plan("2025-01-12,1,2,3", "2025-01-31,1,2", "2025-02-01,1,,2")
    assert (result.outside_season, len(result.add), result.new_names) == ((2, 4), 1, ())


def test_partners_are_seated_opposite():
    [game] = plan("1,2", header="A+B,C+D", sides={4: 2}).add
    assert [player.name for player in game.seats()] == ["A", "C", "B", "D"]


@pytest.mark.parametrize(
    ("row", "options", "code"),
    [
        ("1,2,3", {}, "wrong_player_count"),
        ("1,2", {"header": "A+B+C,D", "sides": {4: 2}}, "wrong_sides"),
        ("1,2,3,4", {"header": "A,B,C,D", "sides": {4: 2}}, "wrong_sides"),
        (",1,2", {"matches": {"Vera": "b"}}, "repeated_player"),
        (",1,2", {"matches": {"Vera": "stranger"}}, "unknown_member"),
        (",1,2", {"members": {"1": "vera", "2": "VERA"}}, "ambiguous_name"),
        ("1,2", {"replace_rows": [2]}, "nothing_to_replace"),
    ],
)
def test_a_game_that_does_not_fit_the_season_is_refused_by_row(row, options, code):
    with pytest.raises(SpreadsheetError) as refusal:
        plan(row, **options)
    assert (refusal.value.code, refusal.value.row) == (code, 2)
