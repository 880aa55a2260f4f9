"""A phone among friends who have no club."""

import re

from scorekeeper.plumbing.callers import DEVICE_COOKIE
from scorekeeper.scoresheet.chain import sha256
from tests.fixtures.api import Api, PlayedGame
from tests.leagues.league import PASSWORD, answered

CLUB = {"name": "Fridays", "time_zone": "UTC"}


class Phone(Api):
    """A browser with its cookies."""

    def __init__(self):
        super().__init__()
        self.client.get("/join")
        self.holder = sha256(self.client.cookies[DEVICE_COOKIE].value)

    def call(self, method, path, body=None, token=None, headers=None):
        csrf = {"X-CSRFToken": self.client.cookies["csrftoken"].value}
        return super().call(method, path, body, token, csrf | (headers or {}))

    def play(self, kind="thousand", **totals):
        body = {"kind": kind, "players": list(totals), "totals": list(totals.values())}
        return PlayedGame(self, answered(self.post("/games/finished", body), 201))

    def record(self, game, query=""):
        return answered(self.get(f"/circles/{game.id}{query}"), 200)

    def wins(self, game, query=""):
        return [(each["name"], each["wins"]) for each in self.record(game, query)["players"]]

    def circles(self):
        return [(each["name"], each["games"]) for each in self.get("/circles").json()["results"]]

    def lead(self, game):
        return answered(self.get(f"{game.path}/lead"), 200)["text"]

    def join(self, game, role):
        secret = game.post("/links", {"role": role}).json()["secret"]
        answered(self.post("/join", {"secret": secret}), 201)

    def share(self, game):
        return answered(self.post(f"/circles/{game.id}/link", None), 201)["secret"]

    def sign_up(self):
        account = {"username": "anna", "password": PASSWORD, "session": True}
        answered(self.post("/accounts", account), 201)

    def page(self, path):
        answer = self.client.get(path)
        assert answer.status_code == 200
        return answer.text


def erase(game, seat):
    player = game.read()["players"][seat]["id"]
    answered(game.post("/erasures", {"players": [player]}, "owner"), 200)


def shown_on(page):
    return re.findall(r'data-game="([^"]+)"', page)
