import io
import uuid
import zipfile
from contextlib import suppress
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import translation

from scorekeeper.games import log
from scorekeeper.games.models import Game
from scorekeeper.leagues.imports import api as imports_api
from scorekeeper.leagues.imports import steps
from scorekeeper.leagues.models import Import, ImportContent, Member, SeasonGame
from scorekeeper.leagues.spreadsheets import SpreadsheetCode
from scorekeeper.leagues.spreadsheets.errors import DoubtCode
from scorekeeper.scoresheet.phrasebook import words_file
from tests.fixtures.api import problem
from tests.leagues.league import League, answered, revise
from tests.leagues.spreadsheets.files import xlsx

SHEET = "date,Anna,Boris,Clara\n2025-02-01,1000,500,0\n2025-02-02,1000,0,500\n"
POINTS = {"Anna": 6, "Boris": -3, "Clara": -3}


def is_empty():
    return not any(model.objects.exists() for model in (Game, Member, ImportContent))


@pytest.fixture
def long_import(league, monkeypatch):
    """The id of an import of two games that is left to tasks, which store one game each."""
    monkeypatch.setattr(imports_api, "GAMES_STORED_AT_ONCE", 1)
    monkeypatch.setattr(steps, "GAMES_A_STEP", 1)
    return uuid.UUID(answered(league.upload(SHEET), 202)["id"])


def run(job_id):
    while steps.advance(job_id):
        pass


def test_each_row_becomes_a_log_with_one_final_event(league):
    anna = league.member("  ANNA ")
    report = answered(league.upload(SHEET + "2024-02-02,1,2,3\n"), 201)
    assert (report["added"], report["outside_season"]) == (2, [4])
    assert report["new_members"] == ["Boris", "Clara"]
    assert (league.rows()[0]["member"]["id"], league.rows()[0]["points"]) == (anna, 6)
    game = league.get(f"{league.season}/games")["results"][0]
    events = league.get(f"/games/{game['id']}/events")["results"]
    assert [each["type"] for each in events] == ["start", "final"]
    export = league.call("GET", f"/games/{game['id']}/export").content
    assert league.api.post("/imports", export).status_code == 200


def test_partners_are_seated_opposite(api):
    league = League(api, kind="canasta")
    answered(
        league.upload("дата;Анна+Борис;Вера+Глеб\n01.02.2025;5 010;−120".encode("utf-16")), 201
    )
    assert league.points() == {"Анна": 3, "Борис": 3, "Вера": -3, "Глеб": -3}


@pytest.mark.parametrize("flag", ["true", "True", "1"])
def test_a_preview_stores_nothing(league, flag):
    assert answered(league.upload(SHEET, dry_run=flag), 200)["added"] == 2
    assert is_empty()
    assert not Import.objects.exists()


def test_an_error_names_its_row_and_column_and_stores_nothing(league):
    answer = league.upload(SHEET + "2025-02-03,1000,many,0\n")
    assert problem(answer) == (422, "unreadable")
    assert answer.json()["detail"] == "Row 4, column “Boris”: “many” is not a number."
    assert is_empty()


def test_an_ambiguous_date_is_asked_about(league):
    sheet = "date,Anna,Boris\n02/03/2025,1000,0"
    assert "date_order" in answered(league.upload(sheet), 422)["detail"]
    assert answered(league.upload(sheet, date_order="ymd"), 400)["field"] == "date_order"
    assert answered(league.upload(sheet, date_order="mdy"), 201)["games"][0]["date"] == "2025-02-03"


def test_every_refusal_and_every_doubt_has_a_sentence():
    keys = {f"unreadable.{code}" for code in SpreadsheetCode}
    keys |= {f"doubt.{code}" for code in DoubtCode}
    assert keys <= words_file("scorekeeper.leagues.spreadsheets", "en").keys()


def test_a_workbook_that_unpacks_to_a_huge_size_is_refused(league):
    with zipfile.ZipFile(
        packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as book:
        book.writestr("xl/workbook.xml", b" " * 150 * 1024 * 1024)
    assert answered(league.upload(packed.getvalue()), 422)["rule"] == "file_too_large"


def test_a_grown_sheet_adds_only_its_new_rows_whatever_was_corrected_since(league):
    league.upload(SHEET)
    ids = {each["name"]: each["id"] for each in league.get(f"{league.club}/members")["results"]}
    league.patch(f"/members/{ids['Anna']}", {"name": "Anna K."})
    league.post(f"/members/{ids['Boris']}/merge", {"into": league.member("Borya")}, 200)
    game_id = league.get(f"{league.season}/games")["results"][0]["id"]
    game = league.follow(league.get(f"/games/{game_id}"))
    game.record(revise(game, [1000, 5, 500]))
    report = answered(league.upload(SHEET + "2025-02-02,1000,0,500\n"), 201)
    assert (report["added"], report["already_imported"], report["new_members"]) == (1, [2, 3], [])
    assert league.points() == {"Anna K.": 9, "Clara": -3, "Borya": -6}


def test_the_previews_choices_ignore_match_and_replace(league):
    league.upload(SHEET)
    anna = league.get(f"{league.club}/members")["results"][0]["id"]
    sheet = "date,Anya,Boris,Clara,Pot\n2025-02-01,0,500,1000,7\n2025-02-09,x,y,z,1\n"
    choices = {"matches": {"Anya": anna}, "ignore_columns": ["Pot"], "ignore_rows": [3]}
    assert league.upload(sheet, choices, dry_run="true").json()["games"][0]["resembles"]
    report = answered(league.upload(sheet, choices | {"replace_rows": [2]}), 201)
    assert (report["added"], report["replaced"]) == (0, 1)
    assert league.points() == {"Clara": 3, "Anna": 0, "Boris": -3}


def test_a_long_import_shows_progress_and_counts_only_when_it_is_whole(league, long_import):
    path = f"{league.season}/imports/{long_import}"
    assert steps.advance(long_import)
    progress = league.get(path)
    assert (progress["status"], progress["stored"], progress["total"]) == ("storing", 1, 2)
    assert (league.get(f"{league.season}/games")["count"], Member.objects.count()) == (0, 0)
    assert problem(league.upload(SHEET)) == (409, "conflict")
    run(long_import)
    assert not steps.advance(long_import)
    assert (league.get(path)["status"], league.points()) == ("done", POINTS)


def test_an_import_into_a_season_closed_meanwhile_leaves_nothing(league, long_import):
    steps.advance(long_import)
    league.patch(league.season, {"closed": True})
    run(long_import)
    failed = league.get(f"{league.season}/imports/{long_import}")
    assert (failed["status"], failed["added"], failed["error"]["code"]) == ("failed", 0, "closed")
    assert is_empty()


def test_a_fault_in_the_last_step_leaves_nothing(league, long_import, monkeypatch):
    monkeypatch.setattr("scorekeeper.leagues.imports.steps.mark_stale", None)
    run(long_import)
    assert Import.objects.get().error["code"] == "server_error"
    assert is_empty()


def test_a_step_that_another_worker_takes_first_is_not_stored_twice(
    league, long_import, monkeypatch
):
    draft_logs = steps.storing.draft_logs

    def overtaken(*arguments):
        monkeypatch.setattr(steps.storing, "draft_logs", draft_logs)
        run(long_import)
        return draft_logs(*arguments)

    monkeypatch.setattr(steps.storing, "draft_logs", overtaken)
    assert not steps.advance(long_import)
    assert (Game.objects.count(), league.points()) == (2, POINTS)


def test_a_large_file_is_read_by_a_task_and_refused_in_its_uploaders_language(league, monkeypatch):
    monkeypatch.setattr(imports_api, "BYTES_READ_AT_ONCE", 10)
    league.api.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "ru"
    job = answered(league.upload(SHEET + "2025-02-03,1000,many,0", background="true"), 202)
    assert job["status"] == "reading"
    with translation.override("en"):
        run(uuid.UUID(job["id"]))
    error = league.get(f"{league.season}/imports/{job['id']}")["error"]
    assert error["detail"] == "Строка 4, столбец «Boris»: «many» — не число."
    assert is_empty()


@pytest.mark.parametrize("row", [["2025-02-01", "lots", 1], ["2025-02-01", 1, 2, 3, 4, 5]])
def test_a_refused_worksheet_names_the_others(league, row):
    header = ["date", "Anna", "Boris", "Clara", "Dmitri", "Elena"]
    workbook = xlsx([header, row], [header, ["2025-02-01", 1000, 5]])
    refused = answered(league.upload(workbook), 422)
    assert (refused["sheet"], refused["sheets"]) == ("Sheet1", ["Sheet1", "Sheet2"])
    assert answered(league.upload(workbook, {"sheet": "Sheet2"}), 201)["added"] == 1


def test_a_preview_shows_the_sheet_even_when_it_cannot_be_read(league):
    sheet = "Spring\nwer;wieviel;Runde\nAnna;1000;r1\nBoris;-;r1\nClara;500;r1\n"
    refused = answered(league.upload(sheet, dry_run="true"), 422)
    assert [(line["row"], line["use"], line["cells"]) for line in refused["lines"][:4]] == [
        (1, "title", ["Spring", "", ""]),
        (2, "header", ["wer", "wieviel", "Runde"]),
        (3, "body", ["Anna", "1000", "r1"]),
        (4, "body", ["Boris", "–", "r1"]),
    ]
    assert (refused["rule"], refused["encoding"]) == ("no_header", "utf-8")
    choices = {"columns": {"1": "player", "2": "total", "3": "game"}, "date": "2025-02-01"}
    assert answered(league.upload(sheet, choices), 201)["warnings"] == []
    assert league.points() == {"Anna": 3, "Clara": -3}


def test_a_preview_of_a_long_sheet_shows_the_row_at_fault(league):
    sheet = SHEET + "2025-02-02,1,0,5\n" * 300 + "2025-02-02,1,O,5\n"
    refused = answered(league.upload(sheet, dry_run="true"), 422)
    assert (refused["row"], refused["column_number"], refused["last_row"]) == (304, 3, 304)
    assert [line["row"] for line in refused["lines"]] == [*range(1, 201), *range(300, 305)]


def test_a_club_remembers_roles_by_header_once_they_were_used(league):
    def roles(league, **choices):
        report = league.upload("Pot,Wann,Anna,Boris\n70,45700,1000,0", choices, dry_run="1").json()
        return [(each["role"], each["source"]) for each in report["columns"]][:2]

    sheet = "Wann,Anna,Pot,Boris\n45690,1000,70,0"
    choices = {"columns": {"1": "date"}, "ignore_columns": ["Pot"]}
    league.upload(sheet, choices, dry_run="true")
    assert roles(league)[0] == ("scores", "guess")
    answered(league.upload(sheet, choices), 201)
    league.open_season()
    assert roles(league) == [("ignore", "memory"), ("date", "memory")]
    assert roles(league, columns={"1": "scores"})[0] == ("scores", "choice")
    assert roles(League(league.api, "pavel"))[0] == ("scores", "guess")


@pytest.mark.parametrize(
    ("choices", "status"),
    [
        ({"columns": {"0": "date"}}, 400),
        ({"columns": {"A": "date"}}, 400),
        ({"columns": {"1": "when"}}, 400),
        ({"columns": {"9": "scores"}}, 422),
        ({"columns": {"2": "date", "1": "date"}}, 422),
        ({"date": "soon"}, 400),
        ({"encoding": "base64"}, 400),
        ({"encoding": "utf-32"}, 422),
    ],
)
def test_a_choice_that_makes_no_sense_is_refused(league, choices, status):
    answered(league.upload(SHEET, choices), status)


def test_games_that_cannot_count_are_warned_of(api):
    league = League(api, by_matches=True)
    warnings = answered(league.upload(SHEET + "2024-02-02,1,2,3\n"), 201)["warnings"]
    assert [(each["rule"], each["row"]) for each in warnings] == [
        ("cannot_count", 2),
        ("outside_season", 4),
    ]
    assert warnings[0]["text"].startswith("Row 2: This season counts only matches.")


def test_a_game_scored_at_the_table_is_not_counted_twice(league):
    league.play({"Clara": 0, "Anna": 1000, "Boris": 500}, played_on="2025-02-01")
    league.play({"Anna": 1000, "Boris": 5, "Clara": 500}, played_on="2025-02-02")
    report = answered(league.upload(SHEET), 201)
    assert (report["added"], report["already_live"]) == (1, [2])
    assert [(each["rule"], each["row"]) for each in report["warnings"]] == [
        ("already_live", 2),
        ("resembles_live", 3),
    ]


def test_a_members_name_settles_the_code_page(league):
    sheet = "date,Ян,Ия\n2025-02-01,1000,0".encode("cp1251")
    guessed = answered(league.upload(sheet, dry_run="true"), 200)
    assert [each["rule"] for each in guessed["warnings"]] == ["encoding_guessed"]
    chosen = answered(league.upload(sheet, {"encoding": "cp1251"}), 201)
    assert (chosen["new_members"], chosen["encoding"]) == (["Ян", "Ия"], "windows-1251")
    assert answered(league.upload(sheet), 201)["already_imported"] == [2]


def imported(league, sheet, **choices):
    """The import's path."""
    return f"{league.season}/imports/{answered(league.upload(sheet, choices), 201)['id']}"


def test_taking_an_import_back_leaves_the_club_as_it_was(league):
    league.play({"Anna": 0, "Dmitri": 1000}, played_on="2025-01-05")
    path = imported(league, SHEET)
    league.delete(path)
    assert league.points() == {"Dmitri": 3, "Anna": -3}
    assert {each.name for each in Member.objects.all()} == {"Anna", "Dmitri"}
    assert (Game.objects.count(), league.get(f"{league.season}/imports")["results"]) == (1, [])
    league.delete(path, 404)
    assert answered(league.upload(SHEET), 201)["added"] == 2


def test_taking_an_import_back_restores_what_it_replaced_unless_that_is_taken_back_too(league):
    def won_by(winner, **choices):
        sheet = f"date,Anna,Boris,Clara,Winner\n2025-02-01,{len(winner)}0,{ord(winner[0])},0,"
        return imported(league, sheet + winner, **choices)

    first = won_by("Clara")
    second, third = won_by("Anna", replace_rows=[2]), won_by("Boris", replace_rows=[2])
    league.delete(second)
    assert league.points()["Boris"] == 3
    league.delete(third)
    assert (league.points(), Game.objects.count()) == ({"Clara": 3, "Boris": 0, "Anna": -3}, 1)
    league.delete(first)
    assert is_empty()


def test_only_an_organiser_of_an_open_season_takes_an_ended_import_back(league, long_import):
    path = f"{league.season}/imports/{long_import}"
    assert problem(league.call("DELETE", path)) == (409, "conflict")
    run(long_import)
    referee = league.appoint("referee", "rita")
    assert problem(league.api.call("DELETE", path, None, referee)) == (403, "forbidden")
    league.patch(league.season, {"closed": True})
    assert problem(league.call("DELETE", path)) == (409, "closed")
    assert league.points() == POINTS


@pytest.mark.parametrize("deed", ["replace", "take back"])
def test_whenever_its_worker_dies_an_import_counts_whole_or_not_at_all(league, monkeypatch, deed):
    class Death(BaseException):
        pass

    imported(league, SHEET)
    swapped, choices = SHEET.replace("Anna,Boris", "Boris,Anna"), {"replace_rows": [2, 3]}
    before, after = POINTS, {"Boris": 6, "Anna": -3, "Clara": -3}
    if deed == "take back":
        before, after, path = after, before, imported(league, swapped, **choices)
    monkeypatch.setattr(imports_api, "_work", lambda *_: None)
    answer = league.upload(swapped, choices) if deed == "replace" else league.call("DELETE", path)
    job = uuid.UUID(answered(answer, 202)["id"])
    monkeypatch.setattr(log, "TURN_SECONDS", 0)
    monkeypatch.setattr(steps, "LOGS_AT_ONCE", 1)
    monkeypatch.setattr(steps, "PLACES_AT_ONCE", 1)
    moving, seen = steps._moving, []

    def dying(*arguments, **fields):
        if next(lives, None) is None:
            raise Death
        return moving(*arguments, **fields)

    monkeypatch.setattr(steps, "_moving", dying)
    while ImportContent.objects.exists():
        # Each worker lives for one transaction more than the last.
        lives = iter(range(len(seen)))
        with suppress(Death):
            run(job)
        seen.append(league.points())
    changed = seen.index(after)
    assert (seen, changed > 5) == ([before] * changed + [after] * (len(seen) - changed), True)
    assert (Game.objects.count(), SeasonGame.even_hidden.count()) == (2, 2)


def test_members_added_or_merged_during_an_import_get_its_games(league, monkeypatch):
    anna, kept = league.members(["Anna", "Anya"])
    monkeypatch.setattr(imports_api, "GAMES_STORED_AT_ONCE", 1)
    job = answered(league.upload(SHEET.replace("Anna", "A."), {"matches": {"A.": anna}}), 202)
    league.member("BORIS")
    league.post(f"/members/{anna}/merge", {"into": kept}, 200)
    run(uuid.UUID(job["id"]))
    assert league.points() == {"Anya": 6, "BORIS": -3, "Clara": -3}
    assert len(league.upload(SHEET.replace("Anna", "A.")).json()["already_imported"]) == 2


def test_an_import_from_before_games_named_theirs_can_be_taken_back(league):
    path = imported(league, SHEET)
    SeasonGame.objects.update(added_by=None)
    migration = import_module("scorekeeper.leagues.migrations.0003_imports_taken_back")
    migration.note_imports(apps, None)
    league.delete(path)
    assert is_empty()


def test_a_new_name_that_looks_like_another_is_doubted(league):
    league.member("Пётр")
    sheet = "date,Петр,Anna,Boris,\u0410nna*\n2025-03-07,1000,400,,\n2025-03-08,,,700,1000"
    warnings = league.upload(sheet, dry_run="true").json()["warnings"]
    assert [each["rule"] for each in warnings] == ["similar_name"] * 2
    assert "“Петр” would become a new member, though it looks much like “Пётр”" in str(warnings)


def test_taking_an_import_back_forgets_its_matches(league):
    sheet, wrong = "date,Anya,Boris\n2025-03-07,1000,400", {"Anya": league.member("Clara")}
    made = league.upload(sheet, {"matches": wrong}).json()
    league.delete(f"{league.season}/imports/{made['id']}")
    assert league.upload(sheet, dry_run="true").json()["new_members"] == ["Anya", "Boris"]
