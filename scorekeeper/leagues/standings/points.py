"""Places, and the league points they earn."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

Number = int | float | Decimal
FIRST_PLACE_POINTS = 3


def exact(number: Number) -> Fraction:
    """The number as it was written: 0.1 is a tenth, not the nearest float."""
    return Fraction(str(number))


def places_by(merits: Sequence[tuple[int, int]]) -> tuple[int, ...]:
    """The highest merit is first, and equal merits share a place: 1, 2, 2, 4."""
    best_first = sorted(merits, reverse=True)
    return tuple(best_first.index(merit) + 1 for merit in merits)


class Scale:
    """A season's league points for each place at a table of any size."""

    def __init__(self, points: Mapping[int, Sequence[Number]]) -> None:
        self._points = points
        self._shares: dict[tuple[int, int, int], Fraction] = {}

    def points(self, place: int, places: Sequence[int]) -> Fraction:
        """Sides that share places share the mean of those places' points."""
        sides, sharing = len(places), places.count(place)
        key = (sides, place, sharing)
        if key not in self._shares:
            shared = self._ladder(sides)[place - 1 : place - 1 + sharing]
            self._shares[key] = Fraction(sum(shared), sharing)
        return self._shares[key]

    def _ladder(self, sides: int) -> list[Fraction]:
        if sides in self._points:
            return [exact(points) for points in self._points[sides]]
        step = Fraction(2 * FIRST_PLACE_POINTS, sides - 1)
        return [FIRST_PLACE_POINTS - step * below for below in range(sides)]
