import io
import json

import msgspec
import pytest
from django.core.management import call_command

from scorekeeper.games.models import Event, Game, Text
from scorekeeper.rules.registry import KIND_NAMES
from tests.fixtures.api import PlayedGame, event, hand, problem
from tests.games.exporting import eventful, rehashed
from tests.rules.random_play import random_game


def moved(api, game, export):
    """Purging first makes this server a stranger to the game."""
    api.delete(game.path, game.tokens["owner"])
    answer = api.post("/imports", export)
    assert answer.status_code == 201, answer.content
    return PlayedGame(api, answer.json() | {"head": export["head"]})


def test_an_export_imports_with_the_same_hashes_sheet_and_history(api, game):
    export = eventful(game)
    sheet, history = game.read(), game.read("/events")
    imported = moved(api, game, export)
    assert (imported.read(), imported.read("/events")) == (sheet, history)
    assert imported.read("/export") == export


@pytest.mark.parametrize("kind", KIND_NAMES)
def test_every_kind_gives_the_same_sheet_after_export_and_import(api, kind):
    table, _ = random_game(kind, seed=2, most_hands=3)
    game = api.start(kind, table.phrasebooks()[0].names, rules=table.start.rules)
    events = [event("", **msgspec.to_builtins(each)) for _, each in table.log]
    for start in range(0, len(events), 200):
        sheet = game.record(*events[start : start + 200])
    rows = [f"/rows/{row['id']}" for row in sheet["rows"]]
    workings = [game.read(path)["workings"] for path in rows]
    assert all(workings), "Every hand explains its arithmetic: define Kind.workings"
    imported = moved(api, game, game.read("/export"))
    assert (imported.read(), tuple(sheet["totals"])) == (sheet, table.totals)
    assert [imported.read(path)["workings"] for path in rows] == workings


def test_a_second_import_adds_nothing_and_grants_no_access(api, game):
    answer = api.post("/imports", eventful(game))
    assert answer.status_code == 200
    assert answer.json() == {"id": game.id, "added": 0, "readable": False}


def test_only_the_owner_can_bring_a_known_game_up_to_a_longer_export(api, game):
    shorter = game.read("/export")
    longer = eventful(game)
    imported = moved(api, game, shorter)
    for token in (None, imported.tokens["scorer"]):
        assert problem(api.post("/imports", longer, token)) == (403, "forbidden")
    assert api.post("/imports", longer, imported.tokens["owner"]).json()["added"] == 12
    assert imported.read("/export") == longer


def test_a_differing_history_is_refused(api, game):
    game.record(*hand())
    export = game.read("/export")
    export["events"][1]["at"] = "2020-01-01T00:00:00.000000Z"
    answer = api.post("/imports", rehashed(export), game.tokens["owner"])
    assert problem(answer) == (409, "conflict")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: b"\x89PNG\r\n\x1a\n\0\0", "no export"),
        (lambda text: b"[" * 100_000, "export"),
        (lambda text: b"[1, 2]", "not a Scorekeeper export"),
        (lambda text: b'{"name": "a package"}', "not a Scorekeeper export"),
        (lambda text: text.replace(b'"version":1', b'"version":2'), "format version"),
        (lambda text: text.replace(b'"events"', b'"evens"'), "damaged"),
        (lambda text: text.replace(b"Anna", b"Hanna"), "Event 1"),
    ],
)
def test_a_truncated_or_foreign_file_is_explained_and_stores_nothing(api, game, spoil, cause):
    text = game.get("/export").content
    api.delete(game.path, game.tokens["owner"])
    answer = api.post("/imports", spoil(text))
    assert problem(answer) == (422, "unverified")
    assert cause in answer.json()["detail"]
    assert [model.objects.count() for model in (Game, Event, Text)] == [0, 0, 0]


def test_an_upload_is_at_most_10_mb(api):
    assert problem(api.post("/imports", b" " * (10 * 1024 * 1024 + 1))) == (413, "too_large")


def test_an_export_can_come_from_a_form_or_the_command_line(api, game, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(eventful(game), indent=2))
    api.delete(game.path, game.tokens["owner"])
    call_command("import_game", path, stdout=(out := io.StringIO()))
    assert "Added 13 events" in out.getvalue()
    with path.open("rb") as file:
        assert api.client.post("/api/v1/imports", {"file": file}).json()["added"] == 0
    assert problem(api.client.post("/api/v1/imports", {"other": "1"})) == (400, "malformed")
