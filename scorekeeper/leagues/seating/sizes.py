"""How many tables of each size."""

from collections.abc import Iterable

from .errors import SeatingCode, SeatingError


def plan_tables(players: int, table_size: int, table_sizes: Iterable[int] = ()) -> tuple[int, ...]:
    """Each table's size, largest first: fewest byes, then most players at `table_size`."""
    sizes = sorted({table_size, *table_sizes})
    # For each number that can be seated exactly: (players at other sizes, tables, last table).
    best = {0: (0, 0, 0)}
    for seated in range(1, players + 1):
        ways = [
            (rest[0] + (size != table_size) * size, rest[1] + 1, size)
            for size in sizes
            if (rest := best.get(seated - size))
        ]
        if ways:
            best[seated] = min(ways)
    seated = max(best)
    if not seated:
        raise SeatingError(SeatingCode.TOO_FEW_PLAYERS, players=players, minimum=sizes[0])
    tables = []
    while seated:
        tables.append(best[seated][2])
        seated -= tables[-1]
    return tuple(sorted(tables, reverse=True))
