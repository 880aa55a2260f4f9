"""The first draw, which settles byes and pins and leaves the rest to be improved."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, islice
from random import Random

from scorekeeper.leagues.seating.cyclic import Tables, cyclic_rounds
from scorekeeper.leagues.seating.request import Pin, Request, Round, SeatingCode, SeatingError

Meetings = Counter[tuple[int, int]]


class Field:
    """The units, and what each has had so far this season."""

    def __init__(self, request: Request) -> None:
        self.units = _units(request)
        self.unit_of = {member: unit for unit, of in enumerate(self.units) for member in of}
        self.width = 2 if request.pairs else 1
        self.met_tonight = self._meetings(request.begun)
        self.met_before = self._meetings(request.history)
        self.apart = self._apart(request.apart)
        self.byes: Counter[int] = Counter()
        self.small_tables: Counter[int] = Counter()
        self.first_deals: Counter[str] = Counter()
        for round_ in (*request.history, *request.begun):
            self.byes.update(self._among(round_.byes))
            largest = max(map(len, round_.tables), default=0)
            for table in round_.tables:
                self.first_deals.update(table[:1])
                if len(table) < largest:
                    self.small_tables.update(self._among(table))

    def _among(self, members: Iterable[str]) -> list[int]:
        return sorted({self.unit_of[member] for member in members if member in self.unit_of})

    def _meetings(self, rounds: Iterable[Round]) -> Meetings:
        tables = (self._among(table) for round_ in rounds for table in round_.tables)
        return Counter(two for table in tables for two in combinations(table, 2))

    def _apart(self, apart: Iterable[tuple[str, str]]) -> dict[tuple[int, int], tuple[str, str]]:
        units = {}
        for members in apart:
            if all(member in self.unit_of for member in members):
                one, other = sorted(self.unit_of[member] for member in members)
                if one == other:
                    raise SeatingError(SeatingCode.CANNOT_KEEP_APART, *members)
                units[one, other] = members
        return units


def _units(request: Request) -> list[tuple[str, ...]]:
    """Sorted, so that the order in which people were ticked changes nothing."""
    if not request.pairs:
        return [(member,) for member in sorted(request.members)]
    present = set(request.members)
    pairs = sorted(tuple(sorted(pair)) for pair in request.pairs if present.issuperset(pair))
    if alone := present.difference(*pairs):
        raise SeatingError(SeatingCode.UNPAIRED_PLAYER, *sorted(alone))
    return pairs


class Pins:
    def __init__(self, pins: Iterable[Pin], round_: int, sizes: Sequence[int], field: Field):
        self.table_of: dict[int, int] = {}
        """By unit."""
        self.seat_of: dict[str, int] = {}
        """By member."""
        self._sitting: dict[tuple[int, int], str] = {}
        self._field = field
        for pin in pins:
            if pin.member in field.unit_of and pin.round in (None, round_):
                self._add(pin, sizes)
        for table, units in Counter(self.table_of.values()).items():
            if units * field.width > sizes[table]:
                crowd = [field.units[unit] for unit, at in self.table_of.items() if at == table]
                raise SeatingError(SeatingCode.CONFLICTING_PINS, *(m for of in crowd for m in of))

    def _add(self, pin: Pin, sizes: Sequence[int]) -> None:
        if not 0 <= pin.table < len(sizes) or not 0 <= (pin.seat or 0) < sizes[pin.table]:
            raise SeatingError(SeatingCode.NO_SUCH_SEAT, pin.member)
        unit = self._field.unit_of[pin.member]
        if self.table_of.setdefault(unit, pin.table) != pin.table:
            raise SeatingError(SeatingCode.CONFLICTING_PINS, *self._field.units[unit])
        if pin.seat is None:
            return
        size = sizes[pin.table]
        for member in self._field.units[unit]:
            seat = pin.seat if member == pin.member else (pin.seat + size // 2) % size
            if self.seat_of.setdefault(member, seat) != seat:
                raise SeatingError(SeatingCode.CONFLICTING_PINS, *self._field.units[unit])
            if (sitting := self._sitting.setdefault((pin.table, seat), member)) != member:
                raise SeatingError(SeatingCode.CONFLICTING_PINS, sitting, member)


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
        move_to_pins(tables, pinned)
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
            queue = rivals_last(queue, field, pinned)
        playing = queue[: sum(sizes)]
        byes.update(queue[sum(sizes) :])
        random.shuffle(playing)
        line = iter(sorted(playing, key=lambda unit: -small_tables[unit]))
        tables = [list(islice(line, size)) for size in sizes]
        small_tables.update(unit for table in tables if len(table) < sizes[0] for unit in table)
        rounds.append(tables)
    return rounds


def rivals_last(queue: list[int], field: Field, pinned: Pins) -> list[int]:
    """With only one table, two players can be kept apart only by a bye."""
    first: list[int] = []
    last: list[int] = []
    for unit in queue:
        clash = any((min(unit, other), max(unit, other)) in field.apart for other in first)
        (last if clash and unit not in pinned.table_of else first).append(unit)
    return first + last


def move_to_pins(tables: Tables, pinned: Pins) -> None:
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
