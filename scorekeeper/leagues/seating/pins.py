"""The pins that hold in one round, checked against each other."""

from collections import Counter
from collections.abc import Iterable, Sequence

from .errors import SeatingCode, SeatingError
from .field import Field
from .request import Pin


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
