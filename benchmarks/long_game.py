"""Reading 6,000 rows with a substitute, beside 3,000 and beside none; and previewing a hand."""

import uuid

from django.test import Client

from benchmarks.in_process import Scorer
from benchmarks.measuring import milliseconds, report, side_by_side
from scorekeeper.games import folds
from scorekeeper.games.access import access_to
from scorekeeper.games.appending import append
from scorekeeper.games.batches import Batch
from scorekeeper.plumbing.wording import reader_of
from scorekeeper.scoresheet.rows import consequences_of

ROWS = 6_000
PAGE = 1_000


def hand(number):
    """Every contract fails, so that the game never ends."""
    return [
        {"type": "deal", "dealer": (number + 2) % 3},
        {"type": "contract", "seat": number % 3, "points": 100},
        {"type": "result", "card_points": [40, 40, 40]},
    ]


def game_of(rows, *first):
    scorer = Scorer({})
    scorer.record([*first, *(entry for number in range(rows) for entry in hand(number))])
    scorer.game.refresh_from_db()
    return scorer


def cold_read(scorer, paths):
    """The fold and its words are forgotten first."""
    client = Client(headers={"Host": "localhost", "Authorization": f"Bearer {scorer.token}"})

    def read():
        for path in paths(scorer.game.head_seq):
            answer = client.get(f"/api/v1/games/{scorer.game.id}{path}")
            assert answer.status_code == 200, answer.content

    folds.forget(scorer.game.id)
    return milliseconds(read)


def preview(scorer, rows):
    events = tuple({"id": str(uuid.uuid4())} | entry for entry in hand(rows))
    access = access_to(scorer.caller, scorer.game.id)
    tried = append(access, Batch(events, access.game.head_id, dry_run=True))
    return milliseconds(lambda: consequences_of(reader_of(tried.before), reader_of(tried.after)))


def main():
    substitute = {"type": "substitute", "seat": 1, "name": "Dmitri"}
    long, half, plain = game_of(ROWS, substitute), game_of(ROWS // 2, substitute), game_of(ROWS)
    readings = {
        "The game": lambda last: [""],
        "Its whole history": lambda last: [
            f"/events?after_seq={after}&limit={PAGE}" for after in range(0, last, PAGE)
        ],
        "Its CSV": lambda last: ["/sheet.csv"],
        "Its export": lambda last: ["/export"],
    }
    for what, paths in readings.items():
        times = side_by_side(
            3,
            long=lambda paths=paths: cold_read(long, paths),
            half=lambda paths=paths: cold_read(half, paths),
            plain=lambda paths=paths: cold_read(plain, paths),
        )
        report(f"{what}: {ROWS:,} rows and a substitute, cold", times["long"], "ms")
        report("  against half as many rows", times["long"] / times["half"], "x", at_most=2.8)
        report("  against no substitute", times["long"] / times["plain"], "x", at_most=1.5)
    for name, scorer in (("", plain), (" and a substitute", long)):
        time = side_by_side(9, each=lambda scorer=scorer: preview(scorer, ROWS))["each"]
        report(f"A hand's consequences at {ROWS:,} rows{name}", time, "ms")


if __name__ == "__main__":
    main()
