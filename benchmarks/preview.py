"""A preview of the longest sheet, on a fresh server for each shape. Linux only."""

import os
import random
from datetime import date, timedelta
from pathlib import Path

import django

from benchmarks.measuring import processor_milliseconds, report
from benchmarks.over_http import installed

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.fixtures.api import Api  # noqa: E402 (they need Django)
from tests.leagues.league import League  # noqa: E402

ROWS = 200_000
NAMES = [f"Member {chr(ord('A') + number)}x" for number in range(12)]


def results(games):
    """Each game's date, and the totals of its four players."""
    chance = random.Random(1)
    for number in range(games):
        totals = {name: chance.randrange(-200, 1100, 5) for name in chance.sample(NAMES, 4)}
        yield date(2025, 1, 1) + timedelta(number // 100), totals


def wide():
    yield ",".join(["date", *NAMES])
    for day, totals in results(ROWS):
        yield ",".join([str(day), *(str(totals.get(name, "")) for name in NAMES)])


def long():
    yield "date,game,player,total"
    for number, (day, totals) in enumerate(results(ROWS // 4)):
        yield from (f"{day},{number},{name},{total}" for name, total in totals.items())


if __name__ == "__main__":
    for shape, games in ((wide, ROWS), (long, ROWS // 4)):
        with installed() as installation:
            server = installation.serve()
            league, pid = League(Api(server)), server.process.pid
            before = processor_milliseconds(pid)
            job = league.await_import(
                league.upload("\n".join(shape()), dry_run="1", background="1")
            )
            assert job["added"] == games
            seconds = (processor_milliseconds(pid) - before) / 1000
            peak = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]
            report(f"Previewing {ROWS:,} rows, {shape.__name__}", seconds, "s", at_most=18)
            report("  the server's peak memory", int(peak) / 1024, "MB", at_most=210)
