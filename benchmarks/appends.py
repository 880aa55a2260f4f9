"""Durable appends over HTTP: one table alone, and fifty at once beside release 1.0.0."""

import statistics
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from benchmarks.measuring import milliseconds, report, side_by_side
from benchmarks.over_http import Phone, first_release, installed
from tests.fixtures.postgresql import PostgreSQL

TABLES = 50
HANDS = 30
# Short rounds, so that both releases meet the same moods of the machine.
HANDS_A_ROUND, ROUNDS = 3, 30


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


def fifty_tables(server):
    """A rival, whose round gives appends a second. A failed append fails the benchmark."""
    phones = [Phone(server) for _ in range(TABLES)]

    def play(phone):
        return [phone.record_hand() for _ in range(HANDS_A_ROUND)]

    def one_round():
        for phone in phones:
            if phone.hands == HANDS:
                phone.start_game()
        with ThreadPoolExecutor(TABLES) as pool:
            elapsed = milliseconds(lambda: list(pool.map(play, phones)))
        return TABLES * HANDS_A_ROUND / elapsed * 1000

    return one_round


def beside_the_release(database, at_least, new_database=dict):
    with installed(**new_database()) as new, first_release(**new_database()) as old:
        rates = side_by_side(
            ROUNDS, today=fifty_tables(new.serve()), released=fifty_tables(old.serve())
        )
    report(
        f"Fifty tables at once, {database}, none failed", rates["today"], "/s", at_least=at_least
    )
    report("  release 1.0.0", rates["released"], "/s")
    report("  ratio", rates["today"] / rates["released"], "x", at_least=1)


if __name__ == "__main__":
    with installed() as installation:
        one_table(installation.serve())
    beside_the_release("SQLite", 150)
    with closing(PostgreSQL()) as postgresql:
        beside_the_release("PostgreSQL", 100, lambda: {"DATABASE_URL": postgresql.new_database()})
