"""Who sits where on a league night.

    rounds = seat_night(Request(members=ids, rounds=4, table_size=4, table_sizes=(3, 4)))
    rounds[0].tables[0]               # member ids by seat; seat 0 deals first

When someone arrives late or leaves early, ask again with those now present and the rounds
already `begun`. The same request always gives the same seating; change `seed` for another.

In order of importance: pins and keep-apart pairs; byes for those who have had fewest; nobody
meets twice in a night; small tables for those who have had fewest; few meetings repeated from
the season. Rounds, tables and seats count from 0. Refusals are `SeatingError`s with a `code`.

`seat_swiss` and `seat_finalists` draw one round at a time, by the standings so far.
"""

from scorekeeper.leagues.seating.night import seat_night
from scorekeeper.leagues.seating.request import (
    MAX_PLAYERS,
    MAX_ROUNDS,
    Pin,
    Request,
    Round,
    SeatingCode,
    SeatingError,
    add_latecomers,
    plan_tables,
    repeated_pairs,
    swap_players,
)
from scorekeeper.leagues.seating.swiss import final_fields, seat_finalists, seat_swiss

__all__ = [
    "MAX_PLAYERS",
    "MAX_ROUNDS",
    "Pin",
    "Request",
    "Round",
    "SeatingCode",
    "SeatingError",
    "add_latecomers",
    "final_fields",
    "plan_tables",
    "repeated_pairs",
    "seat_finalists",
    "seat_night",
    "seat_swiss",
    "swap_players",
]
