"""A club with one season of Thousand, made through the API."""

from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.fixtures.api import NAMES, PlayedGame, event, hand
from tests.fixtures.programs import eventually

USERNAME, PASSWORD = "olga", "a barrel and three bolts"


def sheet(day):
    return f"date,Anna,Boris,Clara\n{day},1000,500,300\n".encode()


class Club:
    def __init__(self, api, names=NAMES, **account):
        self.api, self.token = api, None
        account = {"username": USERNAME, "password": PASSWORD, **account}
        self.token = self.make("/accounts", account)["token"]
        self.id = self.make("/clubs", {"name": "Thursday club", "time_zone": "Europe/Riga"})["id"]
        self.members = [
            self.make(f"/clubs/{self.id}/members", {"name": name})["id"] for name in names
        ]
        season = {"name": "Ever", "kind": "thousand", "starts": "2020-01-01", "ends": "2099-12-31"}
        self.season = self.make(f"/clubs/{self.id}/seasons", season)["id"]

    def make(self, path, body, headers=None):
        answer = self.api.post(path, body, self.token, headers)
        assert answer.status_code == 201, answer.content
        return answer.json()

    def play_a_game(self):
        """The first member wins, and the next two share second place."""
        started = self.make(f"/seasons/{self.season}/games", {"members": self.members[:3]})
        game = PlayedGame(self.api, started)
        game.record(*hand(), event("finish"))
        return game

    def import_sheet(self, day):
        form = encode_multipart(BOUNDARY, {"file": ContentFile(sheet(day), "results.csv")})
        headers = {"Content-Type": MULTIPART_CONTENT}
        return self.make(f"/seasons/{self.season}/imports", form, headers)

    def fresh_standings(self):
        """The rows, once the worker has caught up."""

        def standings():
            answer = self.api.get(f"/seasons/{self.season}/standings", self.token)
            return answer.ok and not answer.json()["stale"] and answer.json()

        return eventually(standings, "the standings to be rebuilt", 120)["rows"]
