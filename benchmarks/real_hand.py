"""What one hand at a real table costs the server, beside release 1.0.0 in the same run."""

from benchmarks.games import hand_number
from benchmarks.measuring import processor_milliseconds, report, side_by_side
from benchmarks.over_http import first_release, installed
from tests.fixtures.api import NAMES, entries
from tests.fixtures.server import http_session

HAND = 20
PREVIEWS = 3
PHONES = 4
# The kernel counts in steps of 10 ms, so a round takes in many tables.
TABLES = 12
ROUNDS = 7


class Browser:
    """A phone's cookies and connection. Like a browser, it asks for compressed answers."""

    def __init__(self, server):
        self.url, self.session = server.url, http_session()
        self.get("/join")

    def get(self, path):
        self.session.get(self.url + path, timeout=60).raise_for_status()

    def post(self, path, body):
        csrf = {"X-CSRFToken": self.session.cookies["csrftoken"]}
        answer = self.session.post(self.url + path, json=body, headers=csrf, timeout=60)
        answer.raise_for_status()
        return answer.json()


class Table:
    """A game of Thousand, one hand short of `HAND`, as today's pages play it with no engine."""

    def __init__(self, phones):
        self.phones, self.scorer = phones, phones[0]
        game = self.scorer.post("/api/v1/games", {"kind": "thousand", "players": NAMES})
        self.id, self.head = game["id"], game["head"]["id"]
        self.path = f"/api/v1/games/{self.id}"
        secret = self.scorer.post(f"{self.path}/links", {"role": "viewer"})["secret"]
        for phone in phones[1:]:
            phone.post("/api/v1/join", {"secret": secret})
        self.append([each for number in range(1, HAND) for each in hand_number(number)])
        self.refresh(self.scorer)

    def play(self):
        for _ in range(PREVIEWS):
            self.preview(hand_number(HAND))
        game = self.append(hand_number(HAND))
        assert len(game["rows"]) == HAND
        # As on the page, a scorer whose answer brought the sheet does not ask for it again.
        for phone in self.phones[1:] if "sheet" in game else self.phones:
            self.refresh(phone)

    def send(self, events, **more):
        return self.scorer.post(
            f"{self.path}/events", {"after": self.head, "events": events, **more}
        )

    def preview(self, events):
        assert self.scorer.post(f"{self.path}/outlook", {"entries": entries(events)})["totals"]

    def append(self, events):
        game = self.send(events, with_sheet=True)
        self.head = game["head"]["id"]
        return game

    def refresh(self, phone):
        phone.get(f"{self.path}?with_sheet=true")


class EngineTable(Table):
    """A scorer's phone with the engine previews by itself, and asks for the log instead."""

    held = "0:"

    def preview(self, events):
        pass

    def append(self, events):
        game = self.send(events, with_sheet=True, log_after=self.held)
        self.head, self.held = game["head"]["id"], "{seq}:{hash}".format(**game["head"])
        return game


class ReleasedTable(Table):
    """The same, as the pages of release 1.0.0 did it."""

    def preview(self, events):
        assert self.send(events, dry_run=True)["consequences"]

    def append(self, events):
        game = self.send(events)
        self.head = game["head"]["id"]
        return game

    def refresh(self, phone):
        phone.get(f"/games/{self.id}/parts")


def rival(server, kind_of_table):
    phones = [Browser(server) for _ in range(PHONES)]
    # The first hand also loads code and templates.
    kind_of_table(phones).play()

    def one_round():
        tables = [kind_of_table(phones) for _ in range(TABLES)]
        before = processor_milliseconds(server.process.pid)
        for table in tables:
            table.play()
        return (processor_milliseconds(server.process.pid) - before) / TABLES

    return one_round


if __name__ == "__main__":
    with first_release() as old, installed() as new:
        server = new.serve()
        costs = side_by_side(
            ROUNDS,
            today=rival(server, EngineTable),
            plain=rival(server, Table),
            released=rival(old.serve(), ReleasedTable),
        )
    report(f"A real hand at hand {HAND}, in server CPU", costs["today"], "ms")
    report("  from a phone with no engine", costs["plain"], "ms")
    report("  release 1.0.0", costs["released"], "ms")
    report("  share", 100 * costs["today"] / costs["released"], "%", at_most=33.3)
    report("  with no engine", 100 * costs["plain"] / costs["released"], "%", at_most=33.3)
