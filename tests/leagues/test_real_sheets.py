"""Sheets shaped as clubs keep them, from the upload to the standings of a season in 2025."""

import datetime as dt
import json

import pytest

from tests.leagues.league import League, answered
from tests.leagues.spreadsheets.files import xlsx

DAY, NEXT = dt.date(2025, 3, 7), dt.date(2025, 3, 14)
THREE = ["Date", "Olga", "Piotr", "Rita"]


def hiding_zeros(sheet):
    for cell in (*sheet[2][1:], *sheet[3][1:]):
        cell.number_format = '0;-0;""'


def bg_stats():
    def play(game, scores, **more):
        results = [{"playerRefId": at, "score": score} for at, score in enumerate(scores, 1)]
        return {
            "playDate": "2025-03-07 20:15:00",
            "gameRefId": game,
            "playerScores": results,
        } | more

    export = {
        "players": [{"id": 1, "name": "Olga"}, {"id": 2, "name": "Piotr"}],
        "games": [{"id": 7, "name": "Azul"}, {"id": 9, "name": "Tysiąc"}],
        "plays": [
            *[play(9, ["600+410", "700"])] * 3,
            play(9, [5, 1000], ignored=True),
            *[play(7, ["40", "71"])] * 4,
        ],
        "locations": [],
    }
    return json.dumps(export)


# Each with its league points, and perhaps its warnings, its kind of game and the choices made.
SHEETS = {
    "a round has several tables": (
        "Date,Round,Table no.,Name,Points\n7.3.2025,1,1,Olga,1010\n7.3.2025,1,2,Rita,1000\n"
        "7.3.2025,1,1,Piotr,480\n7.3.2025,1,2,Sandro,990",
        {"Olga": 3, "Rita": 3, "Piotr": -3, "Sandro": -3},
    ),
    "a dated subtotal": (
        xlsx(
            [
                ["Date", "Game", *THREE[1:]],
                [DAY, 1, 1010, 480, -60],
                [DAY, 2, 220, 1000, 700],
                [DAY, "Total", "=C2+C3", "=D2+D3", "=E2+E3"],
            ]
        ),
        {"Piotr": 3, "Olga": 0, "Rita": -3},
    ),
    "partners share a merged cell": (
        xlsx([[*THREE, "Sandro"], [DAY, 5230, None, 2975]], merged="B2:C2 D2:E2"),
        {"Olga": 3, "Piotr": 3, "Rita": -3, "Sandro": -3},
        {"kind": "canasta"},
    ),
    "pairs in the header": (
        "Date,Olga & Piotr,Rita / Sandro,Olga & Rita,Piotr and Sandro\n"
        "7.3.2025,5230,2975,,\n14.3.2025,,,5005,1800",
        {"Olga": 6, "Piotr": 0, "Rita": 0, "Sandro": -6},
        {"kind": "canasta"},
    ),
    "Windows-1250": (
        "Data;Łucja;Paweł;Stanisław\n7.03.2025;1010;480;-60".encode("cp1250"),
        {"Łucja": 3, "Paweł": 0, "Stanisław": -3},
        {"warnings": ["encoding_guessed"]},
    ),
    "one row of a game is ignored": (
        "date,game,player,total\n"
        + "".join(
            f"7.3.2025,1,{name},{len(name)}0\n" for name in "Al Bea Cleo Denis Edward".split()
        )
        + "7.3.2025,2,Olga,1010\n7.3.2025,2,Piotr,480",
        {"Olga": 3, "Piotr": -3},
        {"choices": {"ignore_rows": [6]}},
    ),
    "zeros are hidden": (
        xlsx([THREE, [DAY, 1010, 0, -60], [NEXT, 0, -120, 1000]], then=hiding_zeros),
        {"Olga": 3, "Rita": 0, "Piotr": -3},
        {"warnings": ["hidden_zero"] * 2},
    ),
    "weeks are numbered": (
        "Week,Date,Olga,Piotr\n11,7.3.2025,1010,480\n12,14.3.2025,1000,5",
        {"Olga": 6, "Piotr": -6},
    ),
    "initials spell a header": (
        "Date,OK,ID,RS\n7.3.2025,480,1010,-60",
        {"ID": 3, "OK": 0, "RS": -3},
        {"warnings": ["role_guessed"]},
    ),
    "the winner is named": (
        "Date,Olga,Piotr,Rita,Won by\n7.3.2025,1000,1020,60,olga",
        {"Olga": 3, "Piotr": 0, "Rita": -3},
    ),
    "other games are in it": (
        "Date,Game,Player,Score\n7.3.2025,Azul,Olga,40\n7.3.2025,Azul,Piotr,71\n"
        "7.3.2025,Тысяча,Olga,1010\n7.3.2025,Тысяча,Piotr,480",
        {"Olga": 3, "Piotr": -3},
        {"warnings": ["other_games"]},
    ),
    "a date is written once": (
        xlsx([THREE, [DAY, 1010, 480, 5], [None, 1000, 5, 480], [NEXT, 1, 2, 3]], merged="A2:A3"),
        {"Olga": 3, "Piotr": -3, "Rita": 0},
    ),
    "absence is marked": (
        "Date,Olga,Piotr,Rita,Sandro\n7.3.2025,1010,480,NA,x\n14.3.2025,–,1000,700,n/a",
        {"Olga": 3, "Piotr": 0, "Rita": -3},
    ),
    "dates have no year": (
        "Spring 2025,,,\n\nDate,Olga,Piotr,Total\n7-Mar,1010,480,1490\n14-Mar,1000,5,1005\n"
        "Total,2010,485,",
        {"Olga": 6, "Piotr": -6},
    ),
    "Polish headers": (
        "Data;Gra;Zawodnik;Punkty\n7 marca 2025;1;Ola;1010\n7 III 2025;1;Piotr;480",
        {"Ola": 3, "Piotr": -3},
    ),
    "Georgian headers": (
        "თარიღი,თამაში,მოთამაშე,ქულა\n7 მარტი 2025,1,ნინო,1010\n7 მარ. 2025,1,გიორგი,480",
        {"ნინო": 3, "გიორგი": -3},
    ),
    "a column for each seat": (
        "Date,Player 1,Score 1,Player 2,Score 2\n7.3.2025,Olga,1010,Piotr,480\n"
        "14.3.2025,Rita,5,Olga,1000",
        {"Olga": 6, "Piotr": -3, "Rita": -3},
    ),
    "two header rows": (
        xlsx(
            [
                ["Date", "Olga", None, "Piotr"],
                [None, "Points", "Rank", "Points", "Rank"],
                [DAY, 1010, 1, 480, 2],
            ],
            merged="A1:A2 B1:C1 D1:E1",
        ),
        {"Olga": 3, "Piotr": -3},
    ),
    "no dates": (
        "Game,Olga,Piotr\n1,1010,480\n2,1000,5",
        {"Olga": 6, "Piotr": -6},
        {"choices": {"date": "2025-03-07"}},
    ),
    "BG Stats": (bg_stats(), {"Olga": 9, "Piotr": -9}, {"warnings": ["other_games"]}),
}


@pytest.mark.parametrize("shape", SHEETS)
def test_a_clubs_sheet_gives_the_right_standings(api, shape):
    sheet, points, more = (*SHEETS[shape], {})[:3]
    league = League(api, ends="2025-12-31", kind=more.get("kind", "thousand"))
    report = answered(league.upload(sheet, more.get("choices")), 201)
    assert [each["rule"] for each in report["warnings"]] == more.get("warnings", [])
    assert league.points() == points
    assert answered(league.upload(sheet, more.get("choices")), 201)["added"] == 0


def test_a_timestamp_is_dated_in_the_clubs_zone(api):
    league = League(api, time_zone="Asia/Tbilisi")
    report = answered(league.upload("date,Olga,Piotr\n2025-03-07T21:10:00Z,1010,480"), 201)
    assert report["games"][0]["date"] == "2025-03-08"


def test_another_game_of_a_bg_stats_export_can_be_chosen(api):
    league = League(api, kind="banker")
    refused = answered(league.upload(bg_stats()), 422)
    assert (refused["rule"], refused["sheets"]) == ("no_such_sheet", ["Azul", "Tysiąc"])
    league.open_season()
    assert answered(league.upload(bg_stats(), {"sheet": "Azul"}), 201)["added"] == 4
