"""A night's tables and their cost, kept up to date as units change places."""

from collections.abc import Container, Iterator, Sequence

from .cyclic import Tables
from .field import Field

# Each weight outweighs any likely amount of those below it.
APART = 10**18
REPEAT = 10**12
SMALL_TABLE = 10**5
MET_BEFORE = 1


class Layout:
    """Each meeting or small table costs more than the last, which spreads them evenly.

    With `night_only`, the season and small tables cost nothing.
    """

    def __init__(
        self,
        field: Field,
        rounds: list[Tables],
        pinned: Sequence[Container[int]],
        *,
        night_only: bool = False,
    ) -> None:
        self.units = len(field.units)
        self.rounds = [[table[:] for table in tables] for tables in rounds]
        self.pinned = pinned
        self.table_of = [
            {unit: table for table in tables for unit in table} for tables in self.rounds
        ]
        self.cost = 0
        self._full = len(rounds[0][0])
        self._small_weight = 0 if night_only else SMALL_TABLE
        self._small = [field.small_tables[unit] for unit in range(self.units)]
        self._prices = _prices(field, night_only)
        for tables in self.rounds:
            for table in tables:
                seated: list[int] = []
                for unit in table:
                    self._join(unit, seated, small=len(table) < self._full)
                    seated.append(unit)

    def burden(self, round_: int, unit: int) -> int:
        """What the unit's company in this round costs."""
        prices, table = self._prices[unit], self.table_of[round_][unit]
        return sum(map(prices.__getitem__, table)) - REPEAT * (len(table) - 1)

    def overdue(self) -> set[int]:
        """Units that could give a small table to someone who has had fewer."""
        fair = min(self._small) + 1
        return {unit for unit, count in enumerate(self._small) if count > fair}

    def at_small_table(self, round_: int, unit: int) -> bool:
        return bool(self._small_weight) and len(self.table_of[round_][unit]) < self._full

    def swaps(self, round_: int, unit: int, tables: Tables) -> Iterator[tuple[int, int]]:
        """For each unit at `tables` that this one could swap with: (change in cost, that unit)."""
        home, pinned, small = self.table_of[round_][unit], self.pinned[round_], self._small
        mine = self._prices[unit]
        leaving = self.burden(round_, unit)
        for table in tables:
            if table is home:
                continue
            joining = sum(map(mine.__getitem__, table)) - leaving + REPEAT * (len(table) - 1)
            shift = (len(table) < self._full) - (len(home) < self._full)
            for other in table:
                if other in pinned:
                    continue
                theirs = self._prices[other]
                change = joining - 2 * mine[other]
                for mate in home:
                    change += theirs[mate]
                for mate in table:
                    change -= theirs[mate]
                if shift:
                    change += self._small_weight * (shift * (small[unit] - small[other]) + 1)
                yield change, other

    def swap(self, round_: int, one: int, other: int) -> None:
        table_of = self.table_of[round_]
        here, there = table_of[one], table_of[other]
        if here is there:
            return
        for unit, table in ((one, here), (other, there)):
            small = len(table) < self._full
            table.remove(unit)
            self._leave(unit, table, small=small)
        for unit, table in ((one, there), (other, here)):
            self._join(unit, table, small=len(table) + 1 < self._full)
            table.append(unit)
            table_of[unit] = table

    def _join(self, unit: int, mates: list[int], *, small: bool) -> None:
        prices = self._prices[unit]
        for mate in mates:
            self.cost += prices[mate]
            prices[mate] = self._prices[mate][unit] = prices[mate] + REPEAT
        if small:
            self.cost += self._small_weight * self._small[unit]
            self._small[unit] += 1

    def _leave(self, unit: int, mates: list[int], *, small: bool) -> None:
        prices = self._prices[unit]
        for mate in mates:
            prices[mate] = self._prices[mate][unit] = prices[mate] - REPEAT
            self.cost -= prices[mate]
        if small:
            self._small[unit] -= 1
            self.cost -= self._small_weight * self._small[unit]


def _prices(field: Field, night_only: bool) -> list[list[int]]:
    """What one more meeting of any two units would cost."""
    prices = [[0] * len(field.units) for _ in field.units]
    for meetings, weight in (
        (dict.fromkeys(field.apart, 1), APART),
        (field.met_tonight, REPEAT),
        (field.met_before, 0 if night_only else MET_BEFORE),
    ):
        for (one, other), times in meetings.items():
            prices[one][other] = prices[other][one] = prices[one][other] + weight * times
    return prices
