"""Rounds that follow from the standings: a Swiss round, and the rounds of a final.

`places` gives each member's place so far. Those who share one are put in order by lot.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice
from math import ceil
from random import Random

from scorekeeper.leagues.seating.cyclic import Tables
from scorekeeper.leagues.seating.draw import Field, Pins, move_to_pins, rivals_last
from scorekeeper.leagues.seating.night import check_apart, take_seats
from scorekeeper.leagues.seating.request import (
    Request,
    Round,
    SeatingCode,
    SeatingError,
    plan_tables,
)
from scorekeeper.leagues.seating.search import REPEAT, Layout, part

# How many tables up or down the room a swap is looked for, and how often the room is gone through.
REACH = 8
PASSES = 12
# So few units can run out of strangers, and are few enough to try table by table.
SMALL_FIELD = 32
SEARCH_STEPS = 100_000
# Added to how often two have met, so that fewer repeats always beat better spread ones.
ANY_REPEAT = 100


def seat_swiss(request: Request, places: Mapping[str, int]) -> Round:
    """The round after those begun: neighbours in the standings together, unless they have met.

    A bye goes to the lowest of those who have had fewest, and small tables are at the bottom.
    """
    request.check()
    field, random = Field(request), Random(request.seed)
    field.met_tonight.update(dict.fromkeys(field.met_tonight, ANY_REPEAT))
    seats = plan_tables(len(request.members), request.table_size, request.sizes())
    pins = Pins(request.pins, len(request.begun), seats, field)
    sizes = [size // field.width for size in seats]
    order = _best_first(field, places, random)
    queue = sorted(order, key=lambda unit: (unit not in pins.table_of, -field.byes[unit]))
    playing = set((rivals_last(queue, field, pins) if len(sizes) == 1 else queue)[: sum(sizes)])
    order = [unit for unit in order if unit in playing]
    ranks = {unit: rank for rank, unit in enumerate(order)}

    line = iter(order)
    tables = [list(islice(line, size)) for size in sizes]
    move_to_pins(tables, pins)
    layout = _gathered(field, tables, pins, ranks)
    if len(order) <= SMALL_FIELD and not pins.table_of:
        # With byes, who will play in the later rounds is not known yet.
        later = request.rounds - len(request.begun) - 1 if len(order) == len(field.units) else 0
        if better := _Strangers(field, order, sizes).instead_of(layout, later):
            layout = Layout(field, [better], [()], night_only=True)
    if layout.cost >= REPEAT:
        tables = part(field, layout.rounds[0], pins.table_of, random)
        layout = _gathered(field, tables, pins, ranks)
    [tables] = layout.rounds
    check_apart(field, [tables])
    if not pins.table_of:
        tables.sort(key=lambda table: (-len(table), min(ranks[unit] for unit in table)))
    return next(take_seats(field, [tables], [pins], random))


def final_fields(finalists: int, table_size: int, sides: int) -> list[int]:
    """How many play in each round of a final: the winners go on, until one table is left."""
    tables = [finalists // table_size]
    while tables[-1] > 1:
        tables.append(ceil(tables[-1] / sides))
    return [count * table_size for count in tables]


def seat_finalists(request: Request, places: Mapping[str, int], finalists: int) -> Round:
    """The best of those present, seeded so that the very best meet last: 1 and 8, 2 and 7."""
    if len(request.members) < finalists:
        raise SeatingError(
            SeatingCode.TOO_FEW_FINALISTS, players=len(request.members), finalists=finalists
        )
    field, random = Field(request), Random(request.seed)
    tables: Tables = [[] for _ in range(finalists // request.table_size)]
    for seed, unit in enumerate(_best_first(field, places, random)[: finalists // field.width]):
        lap, table = divmod(seed, len(tables))
        tables[-1 - table if lap % 2 else table].append(unit)
    return Round(next(take_seats(field, [tables], [Pins((), 0, (), field)], random)).tables)


def _best_first(field: Field, places: Mapping[str, int], random: Random) -> list[int]:
    by_lot = random.sample(range(len(field.units)), len(field.units))
    return sorted(by_lot, key=lambda unit: min(places[member] for member in field.units[unit]))


def _gathered(field: Field, tables: Tables, pins: Pins, ranks: Mapping[int, int]) -> Layout:
    """Make every swap that parts two who have met, or else brings neighbours closer."""
    layout = Layout(field, [tables], [pins.table_of], night_only=True, ranks=ranks)
    [room] = layout.rounds
    for _ in range(PASSES):
        before = layout.cost
        for at, table in enumerate(room):
            near = room[max(0, at - REACH) : at + REACH + 1]
            for unit in [unit for unit in table if unit not in pins.table_of]:
                change, other = min(layout.swaps(0, unit, near), default=(0, unit))
                if change < 0:
                    layout.swap(0, unit, other)
        if layout.cost == before:
            break
    return layout


class _Strangers:
    """Tries the rounds in which nobody meets again, from the top of the standings down."""

    def __init__(self, field: Field, order: Sequence[int], sizes: Sequence[int]) -> None:
        self._order, self._sizes, self._steps = list(order), list(sizes), 0
        self._met = frozenset(field.met_tonight) | frozenset(field.apart)

    def instead_of(self, layout: Layout, later: int) -> Tables | None:
        """A round to prefer, if this one has a repeat or would force one in the `later` rounds."""
        [tables], repeats = layout.rounds, layout.cost >= REPEAT
        unmet = sum(two not in self._met for two in combinations(sorted(self._order), 2))
        later = max(0, min(later, unmet // len(_meetings(tables)) - 1))
        if not repeats and self._first(self._met | _meetings(tables), later) is not None:
            return None
        self._steps = 0
        if (found := self._first(self._met, later + 1)) or not repeats:
            return found
        self._steps = 0
        return self._first(self._met, 1)

    def _first(self, met: frozenset[tuple[int, int]], rounds: int) -> Tables | None:
        """The first of so many rounds with no repeat among them."""
        if not rounds:
            return []
        for tables in self._rounds(self._order, self._sizes, met):
            if self._first(met | _meetings(tables), rounds - 1) is not None:
                return sorted(tables, key=len, reverse=True)
        return None

    def _rounds(
        self, waiting: list[int], sizes: list[int], met: frozenset[tuple[int, int]]
    ) -> Iterator[Tables]:
        if not waiting:
            yield []
        for size in dict.fromkeys(sizes):
            others = sizes.copy()
            others.remove(size)
            for table in self._tables(waiting[:1], waiting[1:], size, met):
                rest = [unit for unit in waiting if unit not in table]
                yield from ([table, *below] for below in self._rounds(rest, others, met))

    def _tables(
        self, table: list[int], waiting: list[int], size: int, met: frozenset[tuple[int, int]]
    ) -> Iterator[list[int]]:
        if len(table) == size:
            yield table
            return
        last = table[-1]
        strangers = [one for one in waiting if (min(one, last), max(one, last)) not in met]
        for at, unit in enumerate(strangers):
            self._steps += 1
            if self._steps > SEARCH_STEPS:
                return
            yield from self._tables([*table, unit], strangers[at + 1 :], size, met)


def _meetings(tables: Tables) -> set[tuple[int, int]]:
    return {two for table in tables for two in combinations(sorted(table), 2)}
