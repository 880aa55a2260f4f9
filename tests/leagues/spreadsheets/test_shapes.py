"""Roles, guessed and chosen, and the doubts that go with them. "|" ends a row."""

import datetime as dt
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.leagues.spreadsheets import Choices, SpreadsheetError, lay_out, page, read_games
from tests.leagues.spreadsheets.files import CANASTA, THOUSAND, read, refusal, told

ONE = ["03-07 Olga 1010, Piotr 480"]
TWO = [*ONE, "03-07 Olga 220, Piotr 1000"]
PAIRS = ["03-07 Olga+Piotr 5230, Rita+Sandro 2975"]
LONG = "Date,Game,Player,Total"


def tell(text, setting=THOUSAND, **choices):
    return told(text.replace("|", "\n").replace("@", "2025-03-07"), setting, **choices)


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("Wann,Olga,Piotr|@,1010,480", ONE),
        (",Olga,Piotr|@,1010,480", ONE),
        (",Date,Olga,Piotr|0,@,1010,480|1,@,220,1000", TWO),
        ("Timestamp,Date,Olga,Piotr|2025-03-09 10:00,@,1010,480", ONE),
        ("Date,Olga,Piotr|@|,1010,480|,220,1000|,0,0", TWO),
        ("Date,Olga,Piotr|@,1010,480|,220,1000|,1230,1480|@ Total,1230,1480", TWO),
        ("Date,Olga,Piotr,Notes|@,1010,480,total war|,220,1000,Piotr wins", TWO),
        ("Date,Olga score,Olga bolts,Piotr score,Piotr bolts|@,1010,2,480,1", ONE),
        (",Olga,,Piotr,|Date,Score,Bolts,Score,Bolts|@,1010,2,480,1", ONE),
        ("Date,Players,|,Olga,Piotr|@,1010,480", ONE),
        ("Date,Score,,Place,|,Olga,Piotr,Olga,Piotr|@,1010,480,1,2", ONE),
        ("date,player1,player2,score1,score2,total|@,Olga,Piotr,1010,480,1490", ONE),
        ("Date,P1,P1 Score,P2,P2 Score,P3,P3 Score|@,Olga,1010,Piotr,480,NA,NA", ONE),
        ("Date,Winner,Winner score,Loser,Loser score|@,Olga,1010,Piotr,480", ONE),
        (f"{LONG}|@,1,Olga,1010|,,Piotr,480|,2,Olga,220|,,Piotr,1000|,,Rita,-", TWO),
        (f"{LONG}|@,1,Olga,1010|@,1,Piotr,480|@,1,Rita,x|@,1,Total,1490", ONE),
        (f"{LONG},Place|@,1,Olga,1010,Club|@,1,Piotr,480,Club", ONE),
        (f"{LONG},Result|@,1,Olga,1010,W|@,1,Piotr,480,L", ONE),
        (f"{LONG},Won|@,1,Olga,1010,|@,1,Piotr,480,x", ["03-07 Olga 1010, Piotr* 480"]),
        (f"{LONG},Winner|@,1,Olga,9,Piotr|@,1,Piotr,9,Piotr", ["03-07 Olga 9, Piotr* 9"]),
        ("Date,Olga K.,Piotr N.,Winner|@,9,8,Piotr", ["03-07 Olga K. 9, Piotr N.* 8"]),
        ("Date,Day,Para,Player 3|@,1010,480,", ["03-07 Day 1010, Para 480"]),
        ("Date,Olga,Piotr,Olga total,Piotr total|@,1010,480,1010,480|@,220,1000,1230,1480", TWO),
        ("Date,Mary Place,R&D|@,9,8", ["03-07 Mary Place 9, R&D 8"]),
        ("Date,Player 1,Player 2|@,900,80", ["03-07 Player 1 900, Player 2 80"]),
    ],
)
def test_a_sheet_is_read_without_help_or_doubt(text, games):
    assert tell(text) == (games, [])


@pytest.mark.parametrize(
    "text",
    [
        "Date,Team A,Team B,Score A,Score B|@,Olga/Piotr,Rita & Sandro,5230,2975",
        "Date,Player 1,Player 2,Score,Player 3,Player 4,Score|@,Olga,Piotr,5230,Rita,Sandro,2975",
        "Date,Olga,Rita,Piotr,Sandro|@,5230,2975,5230,2975",
        f"{LONG}|@,1,Olga и Piotr,5230|@,1,Rita/Sandro,2975",
    ],
)
def test_partners_are_read_however_they_are_joined(text):
    assert tell(text, CANASTA) == (PAIRS, [])


@pytest.mark.parametrize(
    ("text", "games", "doubts"),
    [
        ("Date,Olga,Piotr,No|@,1010,480,700", ONE, [("column_dropped", None, 4)]),
        (
            "Date,Olga,Piotr,Weather|@,1010,480,rain|@,220,1000,fog",
            TWO,
            [("column_of_text", None, 4)],
        ),
        (
            "Date,Abend,Olga|@,1,1010|@,2,220",
            ["03-07 Abend 1, Olga 1010", "03-07 Abend 2, Olga 220"],
            [("looks_like_counter", None, 2)],
        ),
        (
            "Wann,Spiel,Wer,Punkte|@,1,Olga,1010|@,1,Piotr,480|@,2,Olga,220|@,2,Piotr,1000",
            TWO,
            [("role_guessed", None, 3), ("role_guessed", None, 4), ("role_guessed", None, 2)],
        ),
        ("Date,Name,Score|@,Olga,1010|@,Piotr,480", ONE, [("game_by_date", 2, None)]),
        ("Date,Olga,Piotr|@,1010,480||,220,1000", TWO, [("date_assumed", 4, None)]),
        ("Date,Olga,Piotr|@,1010,480|,1010,480", ONE * 2, [("looks_like_sum", 3, None)]),
        (f"{LONG}|@,1,Olga,1010|@,1,Piotr,480|,,,1490|@", ONE, [("taken_for_sum", 4, None)]),
        ("Date,Game,Olga,Piotr|@,Azul,1010,480", ONE, [("other_games_counted", 2, 2)]),
        ("Date,Game,Olga,Piotr|@,1000,1010,480|@,Azul,4,7", ONE, [("other_games", 3, 2)]),
        ("Date,Olga,Piotr,Winner|@,1010,480,Pete", ONE, [("unknown_winner", 2, 4)]),
        (
            f"{LONG},Place|@,1,A,9,1st|@,1,B,20,3rd|@,1,C,10,2nd",
            ["03-07 A* 9, B 20, C 10"],
            [("place_decides", 2, 5), ("places_differ", 2, 5)],
        ),
        (
            "Date,Game,Player,Rank|@,1,A,2|@,1,B,1|@,1,C,3",
            ["03-07 A 1, B 2, C 0"],
            [("no_totals", 2, None)],
        ),
        (
            "Date,Olga,Piotr|@,1010,480|@,220,1000|,615,740",
            [*TWO, "03-07 Olga 615, Piotr 740"],
            [("date_assumed", 4, None)],
        ),
        (
            "Date,A,B,Gesamt|@,10,30,40|@,50,20,70",
            ["03-07 A 10, B 30, Gesamt 40", "03-07 A 50, B 20, Gesamt 70"],
            [("looks_like_counter", None, 4)],
        ),
        (
            f"{LONG},Tisch|@,1,A,9,1|@,1,B,8,1|@,1,C,7,2|@,1,D,6,2",
            ["03-07 A 9, B 8, C 7, D 6"],
            [("column_splits_games", None, 5)],
        ),
        ("Date,Typ,Olga,Piotr|@,Thousand,1010,480|@,Azul,4,7", ONE, [("other_games", 3, 2)]),
        ("Date,Winner,Loser|@,A,B", ["03-07 A 1, B 0"], [("no_totals", 2, None)]),
    ],
)
def test_what_is_assumed_is_said(text, games, doubts):
    assert tell(text) == (games, doubts)


def test_partners_who_may_be_misread_are_doubted():
    apart = "Date,P1,P2,P3,P4,Score 1,Score 2|@,Olga,Piotr,Rita,Sandro,5230,2975"
    assert tell(apart, CANASTA) == (PAIRS, [("partners_assumed", None, 3)])
    unmerged = "Date,Olga,Piotr,Rita,Sandro|@,5230,,2975,"
    assert tell(unmerged, CANASTA)[1] == [("partners_missing", None, 3)]


def test_a_member_may_be_called_as_a_header_is():
    club = replace(THOUSAND, members=["Venue"])
    assert tell("Date,Olga,Venue|@,1010,480", club) == (["03-07 Olga 1010, Venue 480"], [])


def test_the_organiser_says_what_each_column_is_and_nothing_is_then_doubted():
    roles = dict(enumerate(["game", "game", "total", "player", "ignore"], 1))
    text = "1,1,1010,Olga,7|1,2,220,Olga,7|1,1,480,Piotr,7|1,2,1000,Piotr,7"
    assert tell(text, columns=roles, date=dt.date(2025, 3, 7)) == (TWO, [])
    assert tell("Date,Olga,No|@,9,700", columns={3: "scores"}) == (["03-07 Olga 9, No 700"], [])
    both = f"{LONG},Points|@,1,Olga,3,1010|@,1,Piotr,0,480"
    assert tell(both, columns={5: "total"}) == (ONE, [])
    assert tell("Date,a,b|When,Olga,Piotr|@,1010,480", header_row=2) == (ONE, [])
    titled = "Date,Game,Olga,Piotr|@,Thousand,4,7|@,Tisyacha,1010,480"
    assert tell(titled, title="tisyacha") == (ONE, [])


@pytest.mark.parametrize(
    "first",
    [
        "@,1,Rita,oops",
        "@ 19:00,1,Rita,5",
        "77.3.2025,1,Rita,5",
        "@,,Rita,5",
    ],
)
def test_ignoring_a_row_leaves_out_its_game_whatever_is_wrong_with_the_row(first):
    text = f"{LONG}|{first}|@,1,Olga,1|@,1,Piotr,2|@,2,Olga,1010|@,2,Piotr,480"
    assert tell(text, ignore_rows=[2]) == (ONE, [])


def test_a_row_with_a_broken_quote_can_be_ignored():
    assert tell('Date,Olga,Piotr|@,"1,2|@,1010,480', ignore_rows=[2]) == (ONE, [])


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("14 Nov", "2024-11-14"),
        ("Fri 7 March", "2025-03-07"),
        ("7.03", "2025-03-07"),
        ("3/14", "2025-03-14"),
        ("pt. 7 października 2024 r.", "2024-10-07"),
        ("2025 წლის 7 ივნისი", "2025-06-07"),
        ("2025-03-07T23:30:00Z", "2025-03-08"),
        ("2025-03-07 23:30", "2025-03-07"),
        ("2025-03-07T01:30:00+04:00", "2025-03-06"),
        ("2025/03/07 6:30:00 PM GMT-5", "2025-03-08"),
        ("2025-03-07T00:00:00+04:00", "2025-03-07"),
        ("1741390200", "2025-03-08"),
    ],
)
def test_the_season_and_the_clubs_zone_settle_a_date(written, date):
    layout = lay_out(f"Date;A;B\n{written};5;10".encode(), Choices(), THOUSAND)
    assert str(read_games(layout).games[0].date) == date


def test_a_season_that_has_the_day_twice_asks_for_the_year():
    long = replace(THOUSAND, dates=(dt.date(2024, 1, 1), dt.date(2025, 12, 31)))
    with pytest.raises(SpreadsheetError, match="no_year"):
        tell("Date,Olga,Piotr|7 Mar,1010,480", long)
    assert tell("Date,Olga,Piotr|7 Mar,1010,480", long, year=2025) == (ONE, [])


def test_the_row_limit_counts_neither_the_header_nor_a_last_line_break(monkeypatch):
    monkeypatch.setattr(page, "MAX_ROWS", 3)
    full = "date,a,b\n" + "2025-03-07,5,10\n" * 3
    assert len(read(full).games) == 3
    assert refusal(full + "2025-03-07,5,10")[0] == "sheet_too_large"


CELLS = "|Date|Game|Player|Score|Team|Place|Winner|Total|A|B|A+B|x|-|0|1|2|70|@|7.3|Azul|Thousand"
ROLES = "date game player total side place winner scores ignore".split()


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.lists(st.sampled_from(CELLS.split("|")), min_size=3, max_size=6), max_size=5),
    st.dictionaries(st.integers(1, 5), st.sampled_from(ROLES)),
    st.lists(st.integers(1, 5), max_size=1),
)
def test_any_sheet_under_any_roles_is_read_or_refused(rows, roles, ignored):
    text = "|".join(map(",".join, rows))
    with suppress(SpreadsheetError):
        games, _ = tell(text, CANASTA, columns=roles, ignore_rows=ignored, date=dt.date(2025, 3, 7))
        assert games


@pytest.mark.parametrize(
    "text",
    [
        "Player,Game 1,Game 2,Total|Olga,1010,220,1230|Piotr,480,1000,1480",
        "Игрок,07.03.2025,07.03.2025,Итого|Olga,1010,220,1230|Piotr,480,1000,1480",
        "Spring league||Name,R1,R2|Olga,1010,220|Piotr,480,1000|Rita,-,x",
        ",@,@|Olga,1010,220|Piotr,480,1000",
        ",First,Second|Olga,1010,220|Piotr,480,1000",
        "No,Player,1,2|1,Olga,1010,220|2,Piotr,480,1000",
    ],
)
def test_a_sheet_with_a_row_for_each_player_is_read_transposed(text):
    assert tell(text, transposed=True, date=dt.date(2025, 3, 7)) == (TWO, [])


@pytest.mark.parametrize(
    ("rows", "rule"),
    [
        ("1,2,3|@,2,,1", "looks_like_places"),
        ("900,600,300|@,1400,1650,500|@,2100,1950,1500|@,3100,2300,1900", "running_totals"),
        ("900,600,0|@,0,1000,500|@,400,0,1000", "many_zeros"),
        ("900,600,900|@,400,1000,1000", "looks_like_counter"),
        ("900,600,200|@,400,1000,200|@,300,700,200", "looks_like_counter"),
    ],
)
def test_numbers_that_may_be_no_totals_are_doubted(rows, rule):
    assert [each[0] for each in tell(f"Date,Olga,Piotr,Rita|@,{rows}")[1]] == [rule]


def test_places_may_stand_under_the_players_names():
    text, places = "Date,Olga,Piotr,Rita|@,1,2,3|@,2,,1", dict.fromkeys((2, 3, 4), "place")
    games = ["03-07 Olga 2, Piotr 1, Rita 0", "03-07 Olga 0, Rita 1"]
    assert tell(text, columns=places) == (games, [("no_totals", 2, None)])
    with pytest.raises(SpreadsheetError, match="bad_number"):
        tell(f"{text}|@,1,won,2", columns=places)


def test_a_game_of_zeros_is_one_still_to_be_played():
    assert tell("Date,Olga,Piotr|@,1010,480|@,0,0|@,0,0") == (ONE, [("only_zeros", 3, None)])


def test_leaving_out_a_second_header_does_not_silently_give_its_games_to_others():
    text = "Date,Olga,Piotr|@,1010,480|{}|@,220,1000"
    assert tell(text.format("Date,Piotr,Olga"), ignore_rows=[3])[1] == [("header_changes", 3, None)]
    assert tell(text.format("@,off,off"), ignore_rows=[3]) == (TWO, [])


@pytest.mark.parametrize("header", ["Фамилия,Имя", "Last name,First name"])
def test_a_surname_and_a_first_name_are_not_partners(header):
    text = f"Date,Game,{header},Total|@,1,Orlova,Olga,5200|@,1,Nowak,Piotr,480"
    assert tell(text, CANASTA) == (["03-07 Orlova Olga 5200, Nowak Piotr 480"], [])


def test_a_score_belongs_to_the_column_of_names_that_its_header_names():
    assert tell("Date,Home,Away,Home score,Away score|@,Olga,Piotr,1010,480") == (ONE, [])
