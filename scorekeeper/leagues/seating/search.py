"""Improving a draw by swaps. Effort is counted in swaps weighed, never by the clock."""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import combinations
from random import Random

from scorekeeper.leagues.seating.cyclic import Tables
from scorekeeper.leagues.seating.draw import Field

# Each weight outweighs any likely amount of those below it.
APART = 10**18
REPEAT = 10**12
SMALL_TABLE = 10**5
MET_BEFORE = 1


class Layout:
    """Each meeting or small table costs more than the last, which spreads them evenly.

    With `night_only`, the season and small tables cost nothing. With `ranks`, a meeting costs the
    more, the further apart the two are in the standings.
    """

    def __init__(
        self,
        field: Field,
        rounds: list[Tables],
        pinned: Sequence[Container[int]],
        *,
        night_only: bool = False,
        ranks: Mapping[int, int] | None = None,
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
        self._prices = prices = _prices(field, night_only)
        for (one, above), (other, below) in combinations((ranks or {}).items(), 2):
            prices[one][other] = prices[other][one] = prices[one][other] + (above - below) ** 2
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


NIGHT_EFFORT = 500_000
SEASON_EFFORT = 200_000
PATIENCE = 50_000
EXCHANGE_EFFORT = 8_000
SWAPS_A_STEP = 200
TABLES_A_UNIT = 16
TABU_STEPS = (3, 10)


def improve(
    field: Field, rounds: list[Tables], pinned: Sequence[Container[int]], random: Random
) -> list[Tables]:
    """First part those who meet twice; then, without undoing that, be fair over the season."""
    if len(rounds[0]) == 1:
        return rounds
    night = Layout(field, rounds, pinned, night_only=True)
    hopeless = _must_repeat(night)
    rounds = _Tabu(night, random).run(NIGHT_EFFORT, PATIENCE if hopeless else NIGHT_EFFORT)
    mixed = len(rounds[0][0]) > len(rounds[0][-1])
    if not (mixed or field.met_before or field.apart):
        return rounds
    season = Layout(field, rounds, pinned)
    if field.met_before or field.small_tables or field.apart:
        _exchange_nights(season, random)
    return _Tabu(season, random).run(SEASON_EFFORT, PATIENCE)


def part(field: Field, tables: Tables, pinned: Container[int], random: Random) -> Tables:
    """One round, with as few repeats as a short search finds."""
    layout = Layout(field, [tables], [pinned], night_only=True)
    return _Tabu(layout, random).run(SEASON_EFFORT, PATIENCE)[0]


def _must_repeat(layout: Layout) -> bool:
    """True when counting alone shows that some pair meets twice, so a long search is wasted."""
    tables, rounds = layout.rounds[0], len(layout.rounds)
    meetings = rounds * sum(len(table) * (len(table) - 1) for table in tables)
    byes = layout.units - sum(map(len, tables))
    cannot_scatter = rounds > 1 and len(tables[0]) > len(tables) + byes
    return cannot_scatter or meetings > layout.units * (layout.units - 1)


def _exchange_nights(layout: Layout, random: Random) -> None:
    """Let two units trade all their seats. In a tight night no smaller move avoids a repeat."""
    rounds = range(len(layout.rounds))
    for _ in range(min(EXCHANGE_EFFORT // len(rounds), 3 * layout.units**2)):
        two = random.sample(range(layout.units), 2)
        if all(u in layout.table_of[r] and u not in layout.pinned[r] for r in rounds for u in two):
            before = layout.cost
            for round_ in rounds:
                layout.swap(round_, *two)
            if layout.cost > before:
                for round_ in rounds:
                    layout.swap(round_, *two)


class _Tabu:
    """Makes the best swap in sight even if it is for the worse, and will not soon undo it."""

    def __init__(self, layout: Layout, random: Random) -> None:
        self._layout, self._random = layout, random
        self._seats = [
            (round_, unit)
            for round_, seated in enumerate(layout.table_of)
            for unit in seated
            if unit not in layout.pinned[round_]
        ]
        random.shuffle(self._seats)
        self._cursor = self._effort = self._step = 0
        self._barred_until: dict[tuple[int, int], int] = {}
        self._best_cost = layout.cost

    def run(self, effort: int, patience: int) -> list[Tables]:
        """The best rounds seen. Stops after `effort`, or `patience` of it with no gain."""
        layout = self._layout
        since_best: list[tuple[int, int, int]] = []
        stop = patience
        while self._effort < min(effort, stop) and (seats := self._troubled_seats()):
            self._step += 1
            if (move := self._best_move(seats)) is None:
                continue
            round_, one, other = move
            layout.swap(*move)
            since_best.append(move)
            for unit in (one, other):
                self._barred_until[round_, unit] = self._step + self._random.randint(*TABU_STEPS)
            if layout.cost < self._best_cost:
                self._best_cost, stop = layout.cost, self._effort + patience
                since_best.clear()
        for move in reversed(since_best):
            layout.swap(*move)
        return layout.rounds

    def _troubled_seats(self) -> list[tuple[int, int]]:
        """The next few seats worth changing. Repeats come first, until there are none."""
        layout = self._layout
        repeats = layout.cost >= REPEAT
        overdue = set() if repeats else layout.overdue()
        wanted = max(1, SWAPS_A_STEP // layout.units)
        seats: list[tuple[int, int]] = []
        self._effort += layout.units // 16
        for _ in self._seats:
            self._cursor = (self._cursor + 1) % len(self._seats)
            self._effort += 1
            seat = self._seats[self._cursor]
            if layout.burden(*seat) >= (REPEAT if repeats else 1) or (
                seat[1] in overdue and layout.at_small_table(*seat)
            ):
                seats.append(seat)
                if len(seats) == wanted:
                    break
        return seats

    def _best_move(self, seats: list[tuple[int, int]]) -> tuple[int, int, int] | None:
        layout, barred = self._layout, self._barred_until
        record = self._best_cost - layout.cost
        least: int | None = None
        moves: list[tuple[int, int, int]] = []
        for round_, unit in seats:
            tables = layout.rounds[round_]
            if len(tables) > TABLES_A_UNIT:
                tables = self._random.sample(tables, TABLES_A_UNIT)
            self._effort += sum(map(len, tables)) * max(4, len(tables[0])) // 4 + 4
            for change, other in layout.swaps(round_, unit, tables):
                if least is not None and change > least:
                    continue
                until = max(barred.get((round_, unit), 0), barred.get((round_, other), 0))
                if until > self._step and change >= record:
                    continue
                if change != least:
                    least, moves = change, []
                moves.append((round_, unit, other))
        return self._random.choice(moves) if moves else None
