"""Those present, as numbered units: single players, or fixed pairs that move as one."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations

from .errors import SeatingCode, SeatingError
from .request import Request
from .round import Round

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
