"""Improving a draw by swaps. Effort is counted in swaps weighed, never by the clock."""

from collections.abc import Container, Sequence
from random import Random

from .cyclic import Tables
from .field import Field
from .layout import REPEAT, Layout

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
