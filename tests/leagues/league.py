"""A club driven through the REST API by its organiser."""

import json
import time
import uuid

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from scorekeeper.leagues.clubs import all_time
from scorekeeper.leagues.models import AllTimeBuild
from scorekeeper.leagues.seasons import rebuilding
from tests.fixtures.api import PlayedGame, event
from tests.fixtures.programs import eventually

PASSWORD = "seven of hearts"
NAMES = ("Anna", "Boris", "Clara", "Dmitri")
SEASON = {"name": "Winter", "kind": "thousand", "starts": "2025-01-01", "ends": "2099-12-31"}


def answered(answer, status):
    assert answer.status_code == status, answer.content
    return answer.json() if answer.content else None


def sign_up(api, username, **more):
    account = {"username": username, "password": PASSWORD, **more}
    return answered(api.post("/accounts", account), 201)["token"]


def fragment(url):
    return url.partition("#")[2]


class League:
    """A club with one season. Members are known by name, and added when first named."""

    def __init__(self, api, organiser="olga", time_zone="UTC", **season):
        self.api, self.token, self.ids = api, sign_up(api, organiser), {}
        self.club_id = self.post("/clubs", {"name": "Club", "time_zone": time_zone})["id"]
        self.club = f"/clubs/{self.club_id}"
        self.open_season(**season)

    def open_season(self, **settings):
        self.season_id = self.post(f"{self.club}/seasons", SEASON | settings)["id"]
        self.season = f"/seasons/{self.season_id}"

    def call(self, method, path, body=None):
        return self.api.call(method, path, body, self.token)

    def get(self, path):
        return answered(self.call("GET", path), 200)

    def post(self, path, body=None, status=201):
        return answered(self.call("POST", path, body), status)

    def patch(self, path, body):
        return answered(self.call("PATCH", path, body), 200)

    def delete(self, path, status=204):
        return answered(self.call("DELETE", path), status)

    def member(self, name, **more):
        if name not in self.ids:
            self.ids[name] = self.post(f"{self.club}/members", {"name": name, **more})["id"]
        return self.ids[name]

    def members(self, names):
        return [self.member(name) for name in names]

    def appoint(self, role, username):
        """The token of a new official."""
        invitation = self.post(f"{self.club}/invitations", {"role": role})
        return sign_up(self.api, username, invitation=invitation["secret"])

    def office(self, username):
        """The path of an official."""
        officials = self.get(f"{self.club}/officials")["results"]
        [office] = [each["id"] for each in officials if each["username"] == username]
        return f"{self.club}/officials/{office}"

    def start(self, names=NAMES[:3], **more):
        body = {"members": self.members(names), **more}
        return self.follow(self.post(f"{self.season}/games", body))

    def follow(self, game):
        """A game in which the role "organiser" is this club's."""
        tokens = game.get("tokens", {"scorer": self.token}) | {"organiser": self.token}
        return PlayedGame(self.api, game | {"tokens": tokens})

    def play(self, totals, **more):
        """A finished game, from each player's total."""
        game = self.start(list(totals), **more)
        game.record(event("final", totals=list(totals.values())))
        return game

    def night(self, names, rounds=1, **more):
        body = {"date": "2025-03-01", "members": self.members(names), "rounds": rounds, **more}
        return self.post(f"{self.season}/nights", body)

    def scan(self, table):
        """The game that a phone gets from a table's QR code."""
        opened = answered(self.api.post("/tables/open", {"secret": fragment(table["url"])}), 200)
        token = answered(self.api.post("/join", {"secret": opened["secret"]}), 201)["token"]
        game = answered(self.api.get(f"/games/{opened['game']}", token), 200)
        return self.follow(game | {"tokens": {"scorer": token}})

    def upload(self, content, choices=None, **fields):
        content = content.encode() if isinstance(content, str) else content
        form = {"file": SimpleUploadedFile("results.csv", content), **fields}
        form |= {"choices": json.dumps(choices)} if choices else {}
        body, headers = encode_multipart(BOUNDARY, form), {"Content-Type": MULTIPART_CONTENT}
        return self.api.post(f"{self.season}/imports", body, self.token, headers)

    def await_import(self, answer):
        """The import of this answer, once a real server has done it."""
        assert answer.ok, answer.content
        job = answer.json()
        while job["status"] != "done":
            assert job["status"] != "failed", job["error"]
            time.sleep(0.5)
            job = self.get(f"{self.season}/imports/{job['id']}")
        return job

    def rows(self):
        """The standings, once they are fresh. Without a real server, the test is the worker."""
        path = f"{self.season}/standings"
        if self.api.server:
            eventually(lambda: not self.get(path)["stale"], "the standings to be rebuilt")
        else:
            rebuilding.rebuild(uuid.UUID(self.season_id))
        standings = self.get(path)
        assert standings["stale"] is False
        return standings["rows"]

    def all_time(self, kind="thousand"):
        """The all-time table, once it is fresh."""
        path = f"{self.club}/kinds/{kind}/standings"
        if self.api.server:
            eventually(lambda: not self.get(path)["stale"], "the all-time table to be rebuilt")
        else:
            for season_id in rebuilding.stale_builds().values_list("season", flat=True):
                rebuilding.rebuild(season_id)
            all_time.rebuild(AllTimeBuild.objects.get(club=self.club_id, kind=kind).id)
        table = self.get(path)
        assert table["stale"] is False
        return table

    def points(self):
        return {row["member"]["name"]: row["points"] for row in self.rows()}

    def is_stale(self):
        return self.get(f"{self.season}/standings")["stale"]


def revise(game, totals):
    """The event that corrects a game known by its final totals."""
    row = game.read()["rows"][0]["id"]
    return event("revision", of=row, entries=[{"type": "final", "totals": totals}])
