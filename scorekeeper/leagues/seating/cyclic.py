"""Nights in which each round is the one before, turned one step.

The tightest nights, such as 15 players who all meet once in 7 rounds, have too few solutions for
a local search to find reliably. But stand the players in equal circles, with at most one left
standing still, and turn the circles a step each round: then only the first round needs finding.
It repeats no pair if no two of its pairs are the same distance apart on the same circles.
"""

from random import Random

Tables = list[list[int]]
MAX_UNITS = 64
STEPS = 4000


def cyclic_rounds(units: int, size: int, rounds: int, random: Random) -> list[Tables] | None:
    """Rounds of equal tables without a repeated pair, if they can be found this way."""
    if units > MAX_UNITS or rounds * (size - 1) >= units:
        return None
    periods = [period for period in range(max(rounds, 2), units + 1) if units % period <= 1]
    for period in periods[:3]:
        circles = _Circles(units, size, period)
        if order := circles.first_round(random):
            tables = [order[start : start + size] for start in range(0, units, size)]
            return [
                [[circles.turn(unit, steps) for unit in table] for table in tables]
                for steps in range(rounds)
            ]
    return None


class _Circles:
    def __init__(self, units: int, size: int, period: int) -> None:
        self._units, self._size, self._period = units, size, period
        self._steps_left = STEPS

    def turn(self, unit: int, steps: int) -> int:
        start = unit - unit % self._period
        stands_still = start + self._period > self._units
        return unit if stands_still else start + (unit + steps) % self._period

    def first_round(self, random: Random) -> list[int] | None:
        # The one who stands still is the hardest to seat, so goes first.
        waiting = [self._units - 1, *random.sample(range(self._units - 1), self._units - 1)]
        return self._extend([], waiting, set())

    def _extend(
        self, seated: list[int], waiting: list[int], used: set[tuple[int, int]]
    ) -> list[int] | None:
        if not waiting:
            return seated
        table = seated[len(seated) - len(seated) % self._size :]
        for unit in waiting if table else waiting[:1]:
            if table and unit < table[-1] and len(table) > 1:
                continue  # the same table in another order
            if self._steps_left <= 0:
                return None
            gaps = {self._gap(*two) for mate in table for two in ((unit, mate), (mate, unit))}
            if len(gaps) == 2 * len(table) and gaps.isdisjoint(used):
                self._steps_left -= 1
                rest = [other for other in waiting if other != unit]
                if found := self._extend([*seated, unit], rest, used | gaps):
                    return found
        return None

    def _gap(self, one: int, other: int) -> tuple[int, int]:
        """The pair, turned until its first moving unit is at the start of its circle."""
        steps = -(other if self.turn(one, 1) == one else one)
        return self.turn(one, steps), self.turn(other, steps)
