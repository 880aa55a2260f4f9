import io
import uuid
import zipfile

import pytest
from django.utils import translation

from scorekeeper.games.models import Game
from scorekeeper.leagues.imports import steps, uploads
from scorekeeper.leagues.imports.wording import SENTENCES
from scorekeeper.leagues.models import Import, ImportContent, Member
from scorekeeper.leagues.spreadsheets import SpreadsheetCode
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
    monkeypatch.setattr(uploads, "GAMES_STORED_AT_ONCE", 1)
    monkeypatch.setattr(steps, "GAMES_A_STEP", 1)
    monkeypatch.setattr(steps, "GAMES_A_TRANSACTION", 1)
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


def test_every_refusal_has_a_sentence_in_both_languages():
    for code in SpreadsheetCode:
        with translation.override("en"):
            english = str(SENTENCES[code])
        with translation.override("ru"):
            assert str(SENTENCES[code]) != english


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
    monkeypatch.setattr("scorekeeper.leagues.imports.placing.mark_stale", None)
    run(long_import)
    assert Import.objects.get().error["code"] == "server_error"
    assert is_empty()


def test_a_step_that_another_worker_takes_first_is_not_stored_twice(
    league, long_import, monkeypatch
):
    draft_logs = steps.logs.draft_logs

    def overtaken(*arguments):
        monkeypatch.setattr(steps.logs, "draft_logs", draft_logs)
        run(long_import)
        return draft_logs(*arguments)

    monkeypatch.setattr(steps.logs, "draft_logs", overtaken)
    assert not steps.advance(long_import)
    assert (Game.objects.count(), league.points()) == (2, POINTS)


def test_a_large_file_is_read_by_a_task_and_refused_in_its_uploaders_language(league, monkeypatch):
    monkeypatch.setattr(uploads, "BYTES_READ_AT_ONCE", 10)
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
