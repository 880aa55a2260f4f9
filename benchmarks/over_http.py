"""A real server, and a client light enough not to be what is measured."""

import http.client
import json
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.games import hand_number
from benchmarks.measuring import milliseconds
from tests.fixtures.api import NAMES
from tests.fixtures.server import ROOT, Installation

FIRST_RELEASE = "643bd04"


@contextmanager
def installed(**settings):
    with tempfile.TemporaryDirectory() as folder, closing(Installation(folder, **settings)) as made:
        yield made


@contextmanager
def first_release(**settings):
    """An installation of release 1.0.0, taken from git."""
    with tempfile.TemporaryDirectory() as folder:
        files = subprocess.run(
            ["git", "archive", FIRST_RELEASE], cwd=ROOT, check=True, capture_output=True
        )
        subprocess.run(["tar", "-x", "-C", folder], input=files.stdout, check=True)
        with installed(source=Path(folder), **settings) as made:
            yield made


class Phone:
    """Keeps one game at a time, over one connection."""

    def __init__(self, server):
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        self.start_game()

    def start_game(self):
        self.connection.close()
        self.headers = {"Content-Type": "application/json"}
        game = self._post("/api/v1/games", {"kind": "thousand", "players": NAMES})
        self.path, self.head, self.hands = f"/api/v1/games/{game['id']}", game["head"], 0
        self.headers["Authorization"] = f"Bearer {game['tokens']['scorer']}"

    def record_hand(self):
        """The milliseconds that one durable append took."""
        self.hands += 1
        batch = {"after": self.head["id"], "events": hand_number(self.hands)}
        return milliseconds(lambda: self._post(f"{self.path}/events", batch))

    def _post(self, path, body):
        self.connection.request("POST", path, json.dumps(body).encode(), self.headers)
        answer = self.connection.getresponse()
        game = json.load(answer)
        assert answer.status == 201, game
        self.head = game["head"]
        return game
