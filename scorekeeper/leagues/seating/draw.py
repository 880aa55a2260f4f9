"""The first draw, which settles byes and pins and leaves the rest to be improved."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from .cyclic import Tables, cyclic_rounds
from .field import Field
from .pins import Pins


def draw(field: Field, sizes: Sequence[int], pins: Sequence[Pins], random: Random) -> list[Tables]:
    """A round for each of `pins`, with tables of `sizes` units. Units left out have a bye."""
    units = len(field.units)
    rounds = None
    if sizes[0] * len(sizes) == sum(sizes) == units and not field.met_tonight:
        rounds = cyclic_rounds(units, sizes[0], len(pins), random)
    if rounds is None:
        rounds = _by_lot(field, sizes, pins, random)
    else:
        names = random.sample(range(units), units)
        rounds = [[[names[unit] for unit in table] for table in tables] for tables in rounds]
    for tables, pinned in zip(rounds, pins, strict=True):
        _move_to_pins(tables, pinned)
    return rounds


def _by_lot(
    field: Field, sizes: Sequence[int], pins: Sequence[Pins], random: Random
) -> list[Tables]:
    units = range(len(field.units))
    byes, small_tables = field.byes.copy(), field.small_tables.copy()
    rounds = []
    for pinned in pins:
        queue = random.sample(units, len(units))
        queue.sort(key=lambda unit: (unit not in pinned.table_of, -byes[unit]))
        if len(sizes) == 1:
            queue = _rivals_last(queue, field, pinned)
        playing = queue[: sum(sizes)]
        byes.update(queue[sum(sizes) :])
        random.shuffle(playing)
        line = iter(sorted(playing, key=lambda unit: -small_tables[unit]))
        tables = [list(islice(line, size)) for size in sizes]
        small_tables.update(unit for table in tables if len(table) < sizes[0] for unit in table)
        rounds.append(tables)
    return rounds


def _rivals_last(queue: list[int], field: Field, pinned: Pins) -> list[int]:
    """With only one table, two players can be kept apart only by a bye."""
    first: list[int] = []
    last: list[int] = []
    for unit in queue:
        clash = any((min(unit, other), max(unit, other)) in field.apart for other in first)
        (last if clash and unit not in pinned.table_of else first).append(unit)
    return first + last


def _move_to_pins(tables: Tables, pinned: Pins) -> None:
    settled: set[int] = set()
    for unit, target in pinned.table_of.items():
        at = next(index for index, table in enumerate(tables) if unit in table)
        here, there = tables[at], tables[target]
        if len(here) == len(there) and settled.isdisjoint(here + there):
            tables[at], tables[target] = there, here  # moving the whole table parts nobody
        elif at != target:
            seat = next(seat for seat, other in enumerate(there) if other not in settled)
            here[here.index(unit)], there[seat] = there[seat], unit
        settled.add(unit)
