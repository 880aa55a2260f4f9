"""The longest that other tables wait while an organiser does something large.

A scenario is a generator. Given a `League` on a real server and a size, it sets things up and
yields each deed to measure, with its name. It runs at two sizes, to show that the cost is linear.
`python -m benchmarks.stalls [sqlite | postgresql] [SCENARIO ...]` runs a part.
"""

import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from functools import partial
from itertools import count
from uuid import UUID, uuid5

import django

from benchmarks.measuring import milliseconds, report, side_by_side
from benchmarks.over_http import Phone, installed

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from scorekeeper.leagues.seating import MAX_PLAYERS, MAX_ROUNDS  # noqa: E402
from tests.fixtures.api import Api, event  # noqa: E402 (they need Django)
from tests.fixtures.postgresql import PostgreSQL  # noqa: E402
from tests.fixtures.programs import eventually  # noqa: E402
from tests.leagues.league import League, answered, fragment  # noqa: E402

LONGEST_WAIT_MS = 500
# How much dearer each player or game may be at the larger size.
LINEAR = 1.5
UNCHANGED_MS = 50
PHONES_SCANNING = 10
# At one table in so many, a phone joins and scores. Setting up all of them would take minutes.
JOINED = 5


def scan(api, table):
    answered(api.post("/tables/open", {"secret": fragment(table["url"])}), 200)


def enrol(league, players):
    """The names of so many new members. Adding them through the API would take half a minute."""
    names = [f"Player {number}" for number in range(players)]
    members = f"(Member(club_id={league.club_id!r}, name=name) for name in {names})"
    league.api.server.installation.manage(
        "shell", "--command", f"Member.objects.bulk_create({members})", check=True
    )
    league.ids |= {
        each["name"]: each["id"] for each in league.get(f"{league.club}/members")["results"]
    }
    return names


def night(league, players):
    names = enrol(league, players)
    late, twin, typo = league.members(["Late", "Twin", "Typo"])
    present, seated = league.members(names), {}
    yield "Seating a night", lambda: seated.update(league.night(names, rounds=3))
    path = f"/nights/{seated['id']}"
    first, second, third = (f"{path}/rounds/{number}" for number in range(3))
    tables = [each["tables"] for each in seated["rounds"]]

    def begin_while_phones_scan():
        with ThreadPoolExecutor(PHONES_SCANNING + 1) as pool:
            begun = pool.submit(league.post, f"{second}/games")
            last = tables[1][: -10 * PHONES_SCANNING : -1]
            list(pool.map(lambda table: scan(Api(league.api.server), table), last))
            begun.result()

    yield "Beginning a round", lambda: league.post(f"{first}/games")
    two = {"members": [table["members"][0] for table in tables[0][:2]]}
    yield "A swap", lambda: league.post(f"{first}/swap", two, 200)
    for table in tables[0][::JOINED]:
        league.scan(table).record(event("ruling", adjust=[10, 0, 0, 0]))
    yield "Replacing the codes", lambda: league.delete(f"{path}/links", 200)
    league.appoint("referee", f"referee-{league.club_id}")
    for table in league.get(path)["rounds"][0]["tables"][::JOINED]:
        league.scan(table)
    dismissal = league.office(f"referee-{league.club_id}") + "?replace_codes=true"
    yield "Dismissing a referee, with new codes", lambda: league.delete(dismissal)
    yield "Calling time", lambda: league.post(f"{first}/finish", None, 200)
    tables = [each["tables"] for each in league.get(path)["rounds"]]
    yield "Beginning a round while ten phones scan", begin_while_phones_scan
    slips = {"tables": [{"table": table["table"], "totals": [4, 3, 2, 1]} for table in tables[1]]}
    yield "Entering a round from paper", lambda: league.post(f"{second}/results", slips, 200)
    yield "Reseating", lambda: league.patch(path, {"members": [*present[1:], late]})
    yield "Drawing the night's page", lambda: read(league, f"/clubs{path}")
    yield "Drawing QR codes", lambda: read(league, f"/clubs{path}/cards?round=all")
    league.post(f"{third}/games")
    yield "Taking a round back", lambda: league.delete(f"{third}/games", 200)
    yield "Merging members", lambda: league.post(f"/members/{late}/merge", {"into": twin}, 200)
    yield "Removing a member", lambda: league.delete(f"/members/{typo}")
    spare = league.night(names, rounds=3)
    yield "Deleting a night", lambda: league.delete(f"/nights/{spare['id']}")
    yield "Closing a season", lambda: close_season(league)
    league.open_season()
    league.night(names, rounds=3)
    league.rows()
    yield "Deleting a season", lambda: league.delete(league.season)


def long_season(league, games):
    """Everyone plays often, and one member is in every game."""
    names = [f"Player {number}" for number in range(30)]
    regular, twin, typo = league.members(["Regular", "Twin", "Typo", *names])[:3]
    lines = [",".join(["date", "Regular", *names])]
    for game in range(games):
        totals = {game % 30: game % 900, (game + 1 + game // 30 % 29) % 30: 0}
        day = date(2025, 1, 1) + timedelta(game // 10)
        lines.append(",".join([str(day), "1000", *(str(totals.get(at, "")) for at in range(30))]))
    league.await_import(league.upload("\n".join(lines), background="true"))
    league.rows()
    merge = f"/members/{regular}/merge"
    yield "Merging in a long season", lambda: league.post(merge, {"into": twin}, 200)
    yield "Removing in a long season", lambda: league.delete(f"/members/{typo}")
    yield "Closing a long season", lambda: close_season(league)


def imports(league, games):
    names = [f"Player {number}" for number in range(40)]
    made = []

    def bring(count, winning, **choices):
        lines = ["date,player,total,player,total,player,total"]
        for game in range(count):
            day, first = date(2025, 1, 1) + timedelta(game // 10), game % 38
            totals = zip(names[first:], (winning, game % 900, 0), strict=False)
            lines.append(",".join([str(day), *(f"{name},{total}" for name, total in totals)]))
        answer = league.upload("\n".join(lines), choices, background="true")
        made.append(league.await_import(answer))

    def replace():
        bring(games // 2, 1005, replace_rows=list(range(2, games // 2 + 2)))
        assert made[-1]["replaced"] == games // 2
        await_purge(games, made[0], games // 2 - 1)

    def take_back(left):
        job = made.pop()
        path = f"{league.season}/imports/{job['id']}"
        # It is refused until the purge before it has quite ended.
        eventually(lambda: league.call("DELETE", path).status_code != 409, "its turn", 600)
        await_purge(left, job, job["total"] - 1)

    def await_purge(left, last, number):
        """Games that have left the season are purged afterwards, in the order of their rows."""
        assert league.get(f"{league.season}/games")["count"] == left + 1
        path = f"/games/{uuid5(UUID(last['id']), str(number))}"
        eventually(lambda: league.call("GET", path).status_code == 404, "the purge", 600)

    yield "Importing", lambda: bring(games, 1000)
    yield "Replacing half", replace
    yield "Taking the replacement back", lambda: take_back(games)
    yield "Taking the import back", lambda: take_back(0)


def close_season(league):
    league.patch(league.season, {"closed": True})
    league.rows()


def read(league, address, status=200, **headers):
    headers["Authorization"] = f"Bearer {league.token}"
    answer = league.api.client.get(league.api.server.url + address, headers=headers, timeout=120)
    assert answer.status_code == status, answer.content
    return answer


def polling(league, database):
    """The largest night that can be seated, with one round in play."""
    names = enrol(league, MAX_PLAYERS)
    path = f"/nights/{league.night(names, rounds=MAX_ROUNDS)['id']}"
    league.post(f"{path}/rounds/0/games")
    league.rows()
    for what, address in (("document", f"/api/v1{path}"), ("page", f"/clubs{path}")):
        seen = {"If-None-Match": read(league, address).headers["ETag"]}
        times = side_by_side(
            3,
            changed=partial(milliseconds, partial(read, league, address)),
            unchanged=partial(milliseconds, partial(read, league, address, 304, **seen)),
        )
        report(f"The largest night's {what}, {database}", times["changed"], "ms")
        report("  unchanged", times["unchanged"], "ms", at_most=UNCHANGED_MS)


# Each with its two sizes.
SCENARIOS = {night: (240, 2000), long_season: (1000, 10_000), imports: (1000, 10_000)}


class OtherTables:
    """A casual game, and one of the organiser's own season whose every entry changes its result."""

    def __init__(self, league):
        self.phone, self.game = Phone(league.api.server), league.start()
        self.game.api = Api(league.api.server)
        self.row = self.game.record(event("final", totals=[1000, 500, 0]))["rows"][0]["id"]
        self.scores = count(1001)

    def record_hand(self):
        if self.phone.hands >= 100:
            self.phone.start_game()
        return self.phone.record_hand()

    def change_result(self):
        def send():
            final = {"type": "final", "totals": [next(self.scores), 500, 0]}
            answer = self.game.send(event("revision", of=self.row, entries=[final]))
            # It is refused once the season has been closed.
            assert answer.status_code in (201, 403) or answer.json()["code"] == "closed", (
                answer.content
            )

        return milliseconds(send)

    def during(self, deed):
        """How long the deed took, and the longest append meanwhile."""
        done = threading.Event()

        def longest(append, pause):
            waits = [append()]
            while not done.wait(pause):
                waits.append(append())
            return max(waits)

        self.phone.start_game()
        with ThreadPoolExecutor() as pool:
            tables = [
                pool.submit(longest, self.record_hand, 0.02),
                pool.submit(longest, self.change_result, 0.1),
            ]
            try:
                took = milliseconds(deed)
            finally:
                done.set()
            return took, max(table.result() for table in tables)


def measure(server, database, scenarios):
    organisers = (f"organiser{number}" for number in count())

    def run(scenario, size):
        league = League(Api(server), next(organisers))
        others = OtherTables(league)
        return ((name, others.during(deed)) for name, deed in scenario(league, size))

    for scenario in scenarios:
        small, large = SCENARIOS[scenario]
        few = dict(run(scenario, small))
        for name, (took, wait) in run(scenario, large):
            report(f"{name}, {large:,}, {database}", took / 1000, "s")
            ratio = (took / large) / (few[name][0] / small)
            report(f"  cost of each, against {small:,}", ratio, "x", at_most=LINEAR)
            longest = max(wait, few[name][1])
            report("  another table's longest append", longest, "ms", at_most=LONGEST_WAIT_MS)
    if night in scenarios:
        polling(League(Api(server), next(organisers)), database)


if __name__ == "__main__":
    asked = set(sys.argv[1:])
    chosen = [each for each in SCENARIOS if each.__name__ in asked] or list(SCENARIOS)
    if "postgresql" not in asked:
        with installed() as installation:
            measure(installation.serve(), "SQLite", chosen)
    if "sqlite" not in asked:
        with (
            closing(PostgreSQL()) as postgresql,
            installed(DATABASE_URL=postgresql.url()) as installation,
        ):
            measure(installation.serve(), "PostgreSQL", chosen)
