"""Short ways to write a season's games."""

import datetime as dt
from itertools import count

from scorekeeper.leagues.standings import GameResult, Season, Side, compute_standings

STARTS, ENDS = dt.date(2025, 1, 1), dt.date(2025, 12, 31)
_numbers = count()


def game(text, *, winners=None, date=STARTS, **fields):
    """game("a+b 900, c+? 400"): "?" is a guest, and the highest total wins unless told."""
    sides = [(names.split("+"), int(total)) for names, total in map(str.split, text.split(","))]
    best = max(total for _, total in sides)
    number = next(_numbers)
    return GameResult(
        id=f"game-{number}",
        date=date,
        order=(number,),
        sides=tuple(
            Side(
                tuple(None if name == "?" else name for name in names),
                total,
                total == best if winners is None else names[0] in winners,
            )
            for names, total in sides
        ),
        **fields,
    )


def standings(*games, nights=(), penalties=(), **settings):
    results = [game(one) if isinstance(one, str) else one for one in games]
    season = Season(starts=STARTS, ends=ENDS, **settings)
    return compute_standings(season, results, nights, penalties)


def column(table, name):
    return {row.id: getattr(row, name) for row in table.rows}
