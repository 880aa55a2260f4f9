"""Durable appends over HTTP: one table alone, and fifty at once."""

import statistics
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from benchmarks.measuring import milliseconds, report
from benchmarks.over_http import Phone, installed
from tests.fixtures.postgresql import PostgreSQL

TABLES = 50
HANDS = 30


def one_table(server):
    phone, games = Phone(server), []
    for _ in range(21):
        phone.start_game()
        games.append([phone.record_hand() for _ in range(40)])
    first, fortieth = (statistics.median(game[at] for game in games) for at in (0, 39))
    every = statistics.median(time for game in games for time in game)
    report("A durable append over HTTP, SQLite, median", every, "ms", at_most=10)
    report("  hand 1", first, "ms")
    report("  hand 40", fortieth, "ms")
    report("  ratio", fortieth / first, "x", at_most=2)


def fifty_tables(server, database, at_least):
    """A failed append fails the benchmark."""
    phones = [Phone(server) for _ in range(TABLES)]

    def play(phone):
        return [phone.record_hand() for _ in range(HANDS)]

    with ThreadPoolExecutor(TABLES) as pool:
        elapsed = milliseconds(lambda: list(pool.map(play, phones)))
    rate = TABLES * HANDS / elapsed * 1000
    report(f"Fifty tables at once, {database}, none failed", rate, "/s", at_least=at_least)


if __name__ == "__main__":
    with installed() as installation:
        sqlite_server = installation.serve()
        one_table(sqlite_server)
        fifty_tables(sqlite_server, "SQLite", 150)
    with (
        closing(PostgreSQL()) as postgresql,
        installed(DATABASE_URL=postgresql.url()) as installation,
    ):
        fifty_tables(installation.serve(), "PostgreSQL", 100)
