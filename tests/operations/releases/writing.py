"""Plays a little of everything on a real server, and keeps what the server stored."""

import gzip
import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.core.management import call_command
from django.test.utils import setup_test_environment

from scorekeeper.rules.registry import KIND_NAMES
from tests.fixtures.api import NAMES, Api, event
from tests.fixtures.server import ROOT, Installation
from tests.operations.club import PASSWORD, USERNAME, Club
from tests.operations.commands import output
from tests.operations.releases.interface import PLAYERS, write_interface

KEPT = ("id", "head", "status", "totals", "winners")


def write_release(folder):
    with tempfile.TemporaryDirectory() as name, closing(Installation(name)) as installation:
        api = Api(installation.serve())
        games, club = {kind: play(api, kind) for kind in KIND_NAMES}, run_club(api)
        facts = {
            "games": {kind: facts_of(game) for kind, game in games.items()},
            "link": games["thousand"].post("/links", {"role": "scorer"}).json()["secret"],
            "account": {"username": USERNAME, "password": PASSWORD},
            "token": club.token,
            "season": club.season,
            "standings": standings_of(club.fresh_standings()),
        }
        (folder / "exports").mkdir(parents=True)
        (folder / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")
        for kind, game in games.items():
            (folder / "exports" / f"{kind}.json").write_bytes(game.get("/export").content)
        output(installation.manage("backup", folder / "backup.jsonl.gz"))
        keep_database(Path(name), folder)
    setup_test_environment()
    call_command("migrate", verbosity=0)
    write_interface(folder)


def play(api, kind):
    """Three rows of the kind's transcript, then a correction, two disputes and an erasure."""
    transcript = json.loads((ROOT / "tests" / "rules" / kind / "transcript.json").read_text())
    game = api.start(kind, PLAYERS[: transcript["players"]], rules=transcript["rules"])
    rows = transcript["rows"][:3]
    for row in rows:
        sheet = game.record(*(event(each["type"]) | each for each in row["events"]))
    first, last = sheet["rows"][0]["id"], sheet["rows"][-1]["id"]
    game.record(event("revision", of=last, entries=[], note="Struck out by mistake"))
    game.record(event("revision", of=last, entries=rows[-1]["events"]))
    game.record(dispute := event("dispute", row=first, note="Boris miscounted"))
    game.record(event("decision", dispute=dispute["id"], outcome="upheld"))
    game.record(event("dispute", row=last, note="Ещё не решено"))
    boris = sheet["players"][1]["id"]
    assert game.post("/erasures", {"players": [boris]}, "owner").json()["totals"] == row["totals"]
    return game


def run_club(api):
    club = Club(api, [*NAMES, "Dmitri"])
    season = f"/seasons/{club.season}"
    club.play_a_game()
    club.import_sheet("2024-01-01")
    club.make(f"{season}/penalties", {"member": club.members[2], "points": 1, "reason": "Late"})
    club.make(f"{season}/matches", {"members": club.members[1:]})
    club.make(f"/clubs/{club.id}/invitations", {"role": "referee"})
    evening = {"date": "2024-02-29", "members": club.members, "rounds": 2, "table_size": 4}
    club.make(f"/nights/{club.make(f'{season}/nights', evening)['id']}/rounds/0/games", {})
    return club


def facts_of(game):
    sheet = game.read()
    return {"token": game.tokens["scorer"], "sheet": {name: sheet[name] for name in KEPT}}


def standings_of(rows):
    return [[row["place"], row["member"]["name"], row["points"], row["games"]] for row in rows]


def keep_database(data_dir, folder):
    with closing(sqlite3.connect(data_dir / "scorekeeper.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(data_dir / "copy")])
    packed = gzip.compress((data_dir / "copy").read_bytes(), mtime=0)
    (folder / "scorekeeper.sqlite3.gz").write_bytes(packed)
    shutil.copyfile(data_dir / "secret_key", folder / "secret_key")
