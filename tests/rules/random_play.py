"""Seeded random games of any kind.

Each kind has a `tests/rules/<kind>/player.py`, written from the rules, with:

    house_rules(rng, seats)     random overrides of the default preset
    hand(rng, game, dealer)     one legal hand, as two lists of events: finely and coarsely recorded
    spoken(entries, game, row)  optional: the same hand in the terms that the form asks for
"""

import random
from importlib import import_module

from scorekeeper.rules.registry import kind_named
from tests.rules.table import Table


def random_game(kind, seed, most_hands=12):
    """The same game at two tables: recorded finely, and recorded coarsely."""
    rng = random.Random(f"{kind} {seed}")
    player = import_module(f"tests.rules.{kind}.player")
    counts = kind_named(kind).seats
    seats = counts[seed % len(counts)]
    rules = player.house_rules(rng, seats)
    fine, coarse = Table(kind, seats, **rules), Table(kind, seats, **rules)
    for _ in range(most_hands):
        if fine.status != "playing":
            break
        dealer = fine.next["dealer"]
        dealer = rng.randrange(seats) if dealer is None else dealer
        finely, coarsely = player.hand(rng, fine.game, dealer)
        fine.record(*finely)
        coarse.record(*coarsely)
    return fine, coarse


def sheet_of(game):
    """All that a reader of the sheet sees, but for the rows' ids."""
    rows = [(row.counted, row.lines, row.marks, row.totals, row.findings) for row in game.rows]
    return rows, game.status, game.winners, game.upcoming()
