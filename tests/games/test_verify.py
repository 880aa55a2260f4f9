import copy
import hashlib
import io
import itertools
import json
import uuid

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scorekeeper.games import triggers
from scorekeeper.games.exports import verifying
from scorekeeper.games.exports.format import Flaw
from scorekeeper.games.exports.verifying import Receipt
from scorekeeper.games.models import Event, Game, Text
from scorekeeper.rules import RULES_VERSION
from tests.fixtures.api import hand
from tests.games.exporting import eventful, rehashed, verified


@pytest.fixture
def export(game):
    return eventful(game)


def flaw(export, receipt=None):
    with pytest.raises(Flaw) as raised:
        verified(export, receipt)
    return raised.value


def with_payload(export, seq, old, new):
    changed = copy.deepcopy(export)
    assert old in changed["events"][seq - 1]["payload"]
    changed["events"][seq - 1]["payload"] = changed["events"][seq - 1]["payload"].replace(old, new)
    return changed


def test_the_documented_hashes_are_the_real_ones(export):
    assert rehashed(export) == export
    for digest, sealed in export["texts"].items():
        assert hashlib.sha256((sealed["salt"] + sealed["text"]).encode()).hexdigest() == digest
    assert verified(export).state.totals == (-80, 130, 30)


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_changing_any_character_of_any_event_fails_at_that_event(export, data):
    changed = copy.deepcopy(export)
    place = data.draw(st.integers(0, len(export["events"]) - 1))
    each = changed["events"][place]
    field = data.draw(
        st.sampled_from(sorted(name for name in each if name != "seq" and each[name]))
    )
    at = data.draw(st.integers(0, len(each[field]) - 1))
    each[field] = (
        each[field][:at] + ("1" if each[field][at] == "0" else "0") + each[field][at + 1 :]
    )
    error = flaw(changed)
    assert error.seq == place + 1 or f"$.events[{place}]" in str(error)


def test_dropping_swapping_or_adding_any_event_fails(export):
    events = export["events"]
    for place in range(len(events)):
        assert flaw(export | {"events": events[:place] + events[place + 1 :]})
        added = events[place] | {"id": str(uuid.uuid4()), "seq": place + 2}
        longer = [*events[: place + 1], added, *events[place + 1 :]]
        assert flaw(export | {"events": longer}).seq == place + 2
    for one, other in itertools.combinations(range(len(events)), 2):
        swapped = list(events)
        swapped[one] = events[other] | {"seq": one + 1}
        swapped[other] = events[one] | {"seq": other + 1}
        assert flaw(export | {"events": swapped}).seq == one + 1


@pytest.mark.parametrize(
    "stated",
    [
        {"totals": [-80, 130, 35]},
        {"winners": [0]},
        {"status": "playing"},
        {"kind": "joker"},
        {"players": ["Boris", "Anna", "Dmitri"]},
        {"game": str(uuid.uuid4())},
        {"rules_version": RULES_VERSION + 1},
    ],
)
def test_changing_what_the_export_states_fails(export, stated):
    assert flaw(export | stated)


def test_swapping_dropping_or_adding_a_name_or_note_fails(export):
    texts = export["texts"]
    for one, other in itertools.combinations(texts, 2):
        assert flaw(export | {"texts": texts | {one: texts[other], other: texts[one]}}).seq
    for digest in texts:
        assert flaw(export | {"texts": {key: texts[key] for key in texts if key != digest}}).seq
    assert flaw(export | {"texts": texts | {"0" * 64: {"salt": "0" * 32, "text": "stray"}}})


def test_a_history_rewritten_with_fresh_hashes_fails_only_against_a_receipt(export):
    receipt = Receipt(7, export["events"][6]["hash"][:16])
    unsigned = export | {"events": export["events"][:-1]}
    forged = rehashed(with_payload(unsigned, 7, "[20,100,0]", "[15,105,0]"))
    forged["totals"] = [-85, 130, 30]
    assert verified(forged).state.totals == (-85, 130, 30)
    assert "rewritten" in str(flaw(forged, receipt))
    assert verified(export, receipt)


def test_a_history_cut_short_fails_only_against_a_receipt(export):
    cut = rehashed(export | {"events": export["events"][:-1]})
    assert verified(cut)
    assert "ends earlier" in str(flaw(cut, Receipt(export["head"]["seq"], export["head"]["hash"])))


@pytest.mark.parametrize(
    ("seq", "old", "new"),
    [
        (1, '"thousand"', '"bridge"'),
        (1, '"target":1000', '"target":7'),
        (1, '"type":"start",', ""),
        (1, f'"rules_version":{RULES_VERSION}', '"rules_version":999'),
        (2, '"dealer":2', '"dealer":7'),
        (2, '"talon":null', '"talon":["ah","9s","9c"]'),
        (2, "}", '},{"type":"finish"}'),
        (4, "[100,10,10]", "[100,20,10]"),
        (13, '"seen_seq":12', '"seen_seq":99'),
    ],
)
def test_fresh_hashes_do_not_excuse_an_event_that_no_server_would_store(export, seq, old, new):
    assert flaw(rehashed(with_payload(export, seq, old, new))).seq == seq


def test_totals_by_older_rules_are_told_from_damage(export, monkeypatch):
    monkeypatch.setattr(verifying, "RULES_VERSION", RULES_VERSION + 1)
    assert not verified(export).rescored
    assert verified(export | {"totals": [1, 2, 3]}).rescored
    assert flaw(with_payload(export, 4, "[100,10,10]", "[90,20,10]")).seq == 4


def test_a_file_verifies_with_no_server_and_no_database(install, tmp_path):
    installation = install(DATABASE_URL="postgresql://nobody@127.0.0.1:1/none")
    maker = install()
    maker.manage("demo")
    script = (
        "import sys, msgspec; from scorekeeper.games.exports.exporting import export_game;"
        "sys.stdout.write(msgspec.json.encode(export_game(Game.objects.get())).decode())"
    )
    path = tmp_path / "game.json"
    path.write_text(maker.manage("shell", "-v0", "-c", script).stdout, "utf-16")
    done = installation.manage("verify", path)
    assert (done.returncode, done.stderr) == (0, "")
    assert "totals [125, 1000, -60]" in done.stdout
    path.write_bytes(path.read_bytes()[:5000])
    cut = installation.manage("verify", path)
    assert (cut.returncode, "cut short" in cut.stderr, "Traceback" in cut.stderr) == (
        1,
        True,
        False,
    )


def test_the_command_takes_a_receipt_and_names_a_file_it_cannot_read(export, tmp_path):
    path, head = tmp_path / "game.json", export["head"]
    with pytest.raises(CommandError, match="cannot be read"):
        call_command("verify", path)
    path.write_text(json.dumps(export))
    out = io.StringIO()
    call_command("verify", path, f"--receipt={head['seq']}:{head['hash']}", stdout=out)
    assert "matches your receipt" in out.getvalue()
    with pytest.raises(CommandError, match="Event 2: it differs from the receipt"):
        call_command("verify", path, f"--receipt=2:{head['hash']}")
    with pytest.raises(CommandError, match="at least 16 digits"):
        call_command("verify", path, "--receipt=2:a")


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        (lambda game: Event.objects.filter(game=game, seq=3).update(payload="{"), "Event 3"),
        (lambda game: Event.objects.filter(game=game, seq=3).delete(), "Event 3"),
        (lambda game: Event.objects.filter(game=game, seq=4).delete(), "stated head"),
        (lambda game: Text.objects.filter(game=game, value="Anna").update(value="Eve"), "Event 1"),
        (lambda game: Game.objects.filter(id=game).update(totals=[1, 2, 3]), "totals"),
    ],
)
def test_verify_all_names_the_damaged_game(api, game, damage, told):
    game.record(*hand())
    api.start().record(*hand())
    call_command("verify", "--all", stdout=(out := io.StringIO()))
    assert out.getvalue() == "OK: 2 games.\n"
    for statement in triggers.REMOVE[connection.vendor]:
        connection.cursor().execute(statement)
    damage(game.id)
    with pytest.raises(CommandError, match="1 of 2"):
        call_command("verify", "--all", stderr=(errors := io.StringIO()))
    assert game.id in errors.getvalue()
    assert told in errors.getvalue()
