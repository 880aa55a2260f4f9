"""An append in a database of a million events, beside one in an empty database."""

import sqlite3
from contextlib import closing

from benchmarks.measuring import report, side_by_side
from benchmarks.over_http import Phone, installed

GAMES, EVENTS_EACH = 10_000, 100


def fill(path):
    """Copies of a real game and event under random ids: only their bulk matters."""
    with closing(sqlite3.connect(path)) as database, database:
        columns = [row[1] for row in database.execute("PRAGMA table_info(games_game)")]
        others = ", ".join(name for name in columns if name != "id")
        counting = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
        database.execute("PRAGMA cache_size = -500000")
        database.execute("CREATE TEMP TABLE model AS SELECT * FROM games_event WHERE seq = 4")
        database.execute(
            f"""{counting} INSERT INTO games_game (id, {others})
                SELECT lower(hex(randomblob(16))), {others} FROM n, games_game""",
            [GAMES],
        )
        database.execute(
            f"""{counting} INSERT INTO games_event
                    (game_id, seq, event_id, actor, actor_name, at, note, payload, hash)
                SELECT games_game.id, i, lower(hex(randomblob(18))), actor, actor_name, at, note,
                       payload, hash
                FROM games_game, n, model WHERE games_game.id != model.game_id""",
            [EVENTS_EACH],
        )
        return database.execute("SELECT count(*) FROM games_event").fetchone()[0]


def appending(server):
    phone = Phone(server)

    def append():
        if phone.hands == 20:
            phone.start_game()
        return phone.record_hand()

    return append


if __name__ == "__main__":
    with installed() as empty, installed() as full:
        full_server = full.serve()
        Phone(full_server).record_hand()
        events = fill(full.data_dir / "scorekeeper.sqlite3")
        empty_server = empty.serve()
        times = side_by_side(500, empty=appending(empty_server), full=appending(full_server))
    report("An append over HTTP in an empty database", times["empty"], "ms")
    report(f"  in one of {events:,} events", times["full"], "ms")
    report("  ratio", times["full"] / times["empty"], "x", at_most=1.5)
