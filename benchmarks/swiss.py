"""A Swiss day of 200: how long each round takes to draw, once the last slip is in.

Run: python -m benchmarks.swiss
"""

import os
from random import Random

import django

from benchmarks.measuring import milliseconds, report
from benchmarks.over_http import installed

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.fixtures.api import Api  # noqa: E402 (they need Django)
from tests.leagues.league import League  # noqa: E402

PLAYERS, ROUNDS = 200, 8
MOST_SECONDS = 2


def day(league, size):
    """The time is that of the request with the last slip, whose answer holds the next round."""
    names, random = [f"Player {number}" for number in range(PLAYERS)], Random(size)
    night = league.night(names, ROUNDS, table_size=size, seating="swiss")
    path, times = f"/nights/{night['id']}", []
    for number in range(ROUNDS - 1):
        *others, last = (
            {"table": table["table"], "totals": random.sample(range(1000), size)}
            for table in night["rounds"][number]["tables"]
        )
        results = f"{path}/rounds/{number}/results"
        league.post(results, {"tables": others}, 200)
        league.rows()

        def send(results=results, last=last):
            night.update(league.post(results, {"tables": [last]}, 200))

        times.append(milliseconds(send))
        assert len(night["rounds"][number + 1]["tables"]) == PLAYERS // size
    what = f"A Swiss round for {PLAYERS} at tables of {size}"
    report(f"{what}, the slowest of {len(times)}", max(times) / 1000, "s", at_most=MOST_SECONDS)
    report("  pairs who met twice", night["repeated_pairs"], "", at_most=0)


if __name__ == "__main__":
    with installed() as installation:
        server = installation.serve()
        for size in (4, 2):
            day(League(Api(server), f"organiser{size}"), size)
