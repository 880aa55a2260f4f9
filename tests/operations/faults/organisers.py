"""League nights at which two organisers and three phones all act at once."""

import random
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from tests.fixtures.api import event
from tests.leagues.league import SEASON, fragment
from tests.operations.faults.phone import Phone

PLAYERS, PHONES = 18, 3
# What the loser of a race may be told.
REFUSALS = (403, 404, 409, 422)


@dataclass
class Evening:
    """A season of one night, and by game the ids of the events that phones were told are stored."""

    season: str
    night: str
    acknowledged: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    over: threading.Event = field(default_factory=threading.Event)


class Organisers:
    def __init__(self, servers, club, seed):
        self.servers, self.club, self.seed = servers, club, seed
        self.evenings, self.phones = [], []

    def play_until(self, closing_time):
        desk = self.new_phone()
        members = [self.new_member(desk) for _ in range(PLAYERS)]
        while not self.evenings or not closing_time.is_set():
            self.hold_evening(desk, members)

    def hold_evening(self, desk, members):
        of_threes = SEASON | {"table_sizes": [3]}
        season = self.ask(desk, "POST", f"/clubs/{self.club.id}/seasons", of_threes, 201)["id"]
        wanted = {"date": "2025-03-01", "members": members, "rounds": 2, "table_size": 3}
        night = self.ask(desk, "POST", f"/seasons/{season}/nights", wanted, 201)["id"]
        self.evenings.append(evening := Evening(f"/seasons/{season}", f"/nights/{night}"))
        with ThreadPoolExecutor(PHONES + 1) as pool:
            others = [pool.submit(self.score, self.new_phone(), evening) for _ in range(PHONES)]
            others.append(pool.submit(self.keep_the_door, self.new_phone(), evening, members))
            try:
                self.run_rounds(desk, evening, members)
            finally:
                evening.over.set()
            for other in others:
                other.result()

    def run_rounds(self, desk, evening, members):
        """Nobody else takes a round back, so what it begins stays begun."""
        for number in range(2):
            path = f"{evening.night}/rounds/{number}"
            self.ask(desk, "POST", f"{path}/games", None, 201)
            self.ask(desk, "DELETE", f"{path}/games", None, 200, 409)
            begun = self.ask(desk, "POST", f"{path}/games", None, 201)["rounds"][number]
            assert all(table["game"] for table in begun["tables"]), begun
            two = {"members": desk.network.sample(members, 2)}
            self.ask(desk, "POST", f"{path}/swap", two, 200, 409)
            self.ask(desk, "DELETE", f"{evening.night}/links", None, 200)
            ended = self.ask(desk, "POST", f"{path}/finish", None, 200)["rounds"][number]
            assert all(table["game"]["status"] != "playing" for table in ended["tables"]), ended
        self.ask(desk, "PATCH", evening.season, {"closed": True}, 200)

    def keep_the_door(self, desk, evening, members):
        """Seats a late arrival, while a third desk removes or merges them."""
        other_desk = self.new_phone()
        with ThreadPoolExecutor(1) as pool:
            while not evening.over.is_set():
                late, twin = self.new_member(desk), self.new_member(desk)
                present = {"members": [*members, late]}
                reseat = pool.submit(self.ask, desk, "PATCH", evening.night, present, 200, 400, 409)
                if other_desk.network.random() < 0.5:
                    self.ask(other_desk, "DELETE", f"/members/{late}", None, 204, 404, 409)
                else:
                    merger = {"into": twin}
                    self.ask(other_desk, "POST", f"/members/{late}/merge", merger, 200, 400, 404)
                reseat.result()

    def score(self, phone, evening):
        """Goes from table to table of the latest round begun, recording and correcting results."""
        rng = random.Random(phone.network.random())
        while not evening.over.is_set():
            rounds = self.ask(phone, "GET", evening.night, None, 200)["rounds"]
            tables = next((each for each in rounds[::-1] if each["begun"]), rounds[0])["tables"]
            code = {"secret": fragment(rng.choice(tables)["url"])}
            opened = self.attempt(phone, "POST", "/tables/open", code)
            joined = opened and self.attempt(phone, "POST", "/join", {"secret": opened["secret"]})
            if joined:
                self.record_results(phone, rng, evening, opened["game"], joined["token"])

    def record_results(self, phone, rng, evening, game_id, token):
        game = self.attempt(phone, "GET", f"/games/{game_id}", None, token)
        for _ in range(3):
            if not game:
                return
            final = {"type": "final", "totals": rng.sample([1000, 500, 0], 3)}
            if game["status"] == "playing":
                entry = event("final", totals=final["totals"])
            else:
                entry = event("revision", of=game["rows"][0]["id"], entries=[final])
            batch = {"after": game["head"]["id"], "events": [entry]}
            if game := self.attempt(phone, "POST", f"/games/{game_id}/events", batch, token):
                evening.acknowledged[game_id].append(entry["id"])
                phone.tally["results recorded at nights"] += 1

    def attempt(self, phone, method, path, body, token=None):
        """The reply, or None for a refusal."""
        status, reply = phone.call(method, path, body, token)
        assert status in (200, 201, *REFUSALS), (path, reply)
        phone.tally["races lost"] += status in REFUSALS
        return None if status in REFUSALS else reply

    def ask(self, desk, method, path, body, *expected):
        status, reply = desk.call(method, path, body, self.club.token)
        assert status in expected, (method, path, reply)
        desk.tally["races lost"] += status in REFUSALS
        return reply

    def new_member(self, desk):
        path = f"/clubs/{self.club.id}/members"
        return self.ask(desk, "POST", path, {"name": "Newcomer"}, 201)["id"]

    def new_phone(self):
        phone = Phone(self.servers, f"{self.seed} organisers {len(self.phones)}")
        self.phones.append(phone)
        return phone
