"""The geometry of a line chart, which a template draws as SVG."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor

# The drawing area, inside the template's view box of 360 by 200.
LEFT, RIGHT, TOP, BOTTOM = 44, 352, 10, 190
MOST_BANDS = 6


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float]


@dataclass(frozen=True)
class Curve:
    name: str
    points: str
    end: tuple[int, int]


@dataclass(frozen=True)
class Chart:
    curves: list[Curve]
    # Each value on the axis, with its height.
    ticks: list[tuple[int, int]]
    goal: int | None


def plot(series: Sequence[Series], goal: int | None = None) -> Chart | None:
    """None until there is a line to draw."""
    steps = max((len(each.values) for each in series), default=0) - 1
    if steps < 1:
        return None
    values = [value for each in series for value in each.values] + ([goal] if goal else [])
    band = _band(max(values) - min(values))
    low = floor(min(values) / band) * band
    high = max(ceil(max(values) / band) * band, low + band)

    def height(value: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low))

    curves = []
    for each in series:
        spots = [
            (round(LEFT + (RIGHT - LEFT) * step / steps), height(value))
            for step, value in enumerate(each.values)
        ]
        if spots:
            curves.append(Curve(each.name, " ".join(f"{x},{y}" for x, y in spots), spots[-1]))
    ticks = [(value, height(value)) for value in range(low, high + 1, band)]
    return Chart(curves, ticks, height(goal) if goal else None)


def _band(spread: float) -> int:
    """The smallest round distance between grid lines that keeps them few."""
    rounds: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(band for band in rounds if spread <= band * MOST_BANDS)
