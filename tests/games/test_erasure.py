import io
import uuid

import pytest
from django.core.management import call_command

from scorekeeper.games.exports.format import read_export
from scorekeeper.games.exports.verifying import verify
from scorekeeper.games.models import Event, Game, Grant, Link, Purge, Text
from tests.fixtures.api import Api, event, hand, problem


def whole_database():
    call_command("dumpdata", stdout=(dump := io.StringIO()))
    return dump.getvalue()


@pytest.fixture
def boris(game):
    """His id. He has had two names, and a phone; he wrote one note, and another mentions him."""
    player = game.read()["players"][1]["id"]
    game.post("/access", {"name": "Bob's Nokia", "seat": 1}, role="viewer")
    row = game.record(*hand(note="boris was late"))["rows"][0]["id"]
    game.record(event("rename", player=player, name="Borya", note="a kept note"))
    game.record(event("dispute", row=row, note="my own words"), role="viewer")
    return player


def test_erasing_a_player_leaves_no_name_or_note_of_theirs_anywhere(game, boris):
    hashes = [each["hash"] for each in game.read("/events")["results"]]
    after = game.post("/erasures", {"players": [boris]}, "owner").json()
    assert [player["name"] for player in after["players"]] == ["Anna", "(erased)", "Clara"]
    paths = ("", "?at=4", "/events", "/export", "/sheet.csv", "/grants")
    seen = whole_database() + "".join(game.get(path).content.decode() for path in paths)
    assert [
        word for word in ("Boris", "boris", "Borya", "Nokia", "own words") if word in seen
    ] == []
    assert "a kept note" in seen
    assert [each["hash"] for each in game.read("/events")["results"]][:-1] == hashes
    assert verify(read_export(game.get("/export").content)).state.totals == (100, 10, 10)


def test_an_erasure_makes_nobody_stale_and_a_second_one_adds_nothing(game, boris):
    first = game.post("/erasures", {"players": [boris]}, "owner").json()["head"]
    assert game.post("/erasures", {"players": [boris]}, "owner").json()["head"] == first
    assert game.send(*hand(dealer=0)).status_code == 201


def test_an_export_from_before_restores_no_erased_text(api, game, boris):
    before = game.get("/export").content
    game.post("/erasures", {"players": [boris]}, "owner")
    assert api.post("/imports", before, game.tokens["owner"]).json()["added"] == 0
    assert "Borya" not in whole_database()


def test_a_person_who_was_never_there(game):
    answer = game.post("/erasures", {"players": [str(uuid.uuid4())]}, "owner")
    assert problem(answer) == (404, "not_found")


def test_a_purge_takes_the_whole_game_and_no_other(api, game, boris):
    game.post("/links", {"role": "viewer"})
    other = api.start(players=["Dmitri", "Elena"])
    assert api.delete(game.path, game.tokens["owner"]).status_code == 204
    assert problem(game.get(role="owner")) == (404, "not_found")
    assert game.id not in whole_database()
    counts = [model.objects.count() for model in (Game, Event, Text, Grant, Link, Purge)]
    assert counts == [1, 1, 3, 3, 0, 0]
    assert other.read()["head"] == other.head


def test_a_phone_that_went_by_two_players_names_erases_only_the_one_asked_for(game):
    anna = game.read()["players"][0]["id"]
    for name, dealer in (("Anna", 2), ("Boris", 0)):
        game.post("/access", {"name": name})
        game.record(*hand(dealer=dealer))
    after = game.post("/erasures", {"players": [anna]}, "owner").json()
    assert [each["erased"] for each in after["players"]] == [True, False, False]
    assert after["erased_seq"] == after["head"]["seq"]


def test_no_file_of_sqlite_holds_an_erased_or_a_purged_name(install):
    installation = install()
    api = Api(installation.serve())
    game = api.start(players=["Anna Karenina", "Boris Godunov", "Clara"])

    def stored():
        files = b"".join(each.read_bytes() for each in installation.data_dir.glob("*.sqlite3*"))
        return [name for name in ("Karenina", "Godunov") if name.encode() in files]

    assert stored() == ["Karenina", "Godunov"]
    game.post("/erasures", {"players": [game.read()["players"][1]["id"]]}, "owner")
    assert stored() == ["Karenina"]
    api.delete(game.path, game.tokens["owner"])
    assert stored() == []


def test_only_an_import_of_a_game_that_one_can_open_says_so(api, game):
    export = game.get("/export").content
    tokens = (None, game.tokens["viewer"])
    assert [api.post("/imports", export, each).json()["readable"] for each in tokens] == [
        False,
        True,
    ]
