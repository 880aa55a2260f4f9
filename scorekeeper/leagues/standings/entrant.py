"""A row of the table while it is being worked out, in exact arithmetic."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from msgspec.structs import replace

from .points import exact
from .record import Line, NightLine, PenaltyLine, Record
from .result import Night, Penalty


@dataclass(eq=False)
class Entrant:
    id: str
    members: tuple[str, ...]
    lines: list[Line] = field(default_factory=list)
    line_points: list[Fraction] = field(default_factory=list)
    nights: list[NightLine] = field(default_factory=list)
    penalties: list[PenaltyLine] = field(default_factory=list)
    # Numerators by denominator: adding fractions one at a time is slow, and few denominators occur.
    _sums: Counter[int] = field(default_factory=Counter)

    @property
    def points(self) -> Fraction:
        return Fraction(sum(Fraction(above, below) for below, above in self._sums.items()))

    def play(self, line: Line, points: Fraction) -> None:
        self.lines.append(line)
        self.line_points.append(points)
        self._add(points)

    def attend(self, night: Night, points: Fraction) -> None:
        self.nights.append(NightLine(night.id, night.date, float(points)))
        self._add(points)

    def penalise(self, penalty: Penalty) -> None:
        points = -exact(penalty.points)
        self.penalties.append(
            PenaltyLine(penalty.id, penalty.member, float(points), penalty.reason)
        )
        self._add(points)

    def keep_best(self, games: int) -> None:
        """Of games worth the same, keep the better place, the higher total, then the earlier."""
        merits = [(-line.points, line.place, -line.total) for line in self.lines]
        for index in sorted(range(len(merits)), key=merits.__getitem__)[games:]:
            self.lines[index] = replace(self.lines[index], counted=False)
            self._add(-self.line_points[index])

    def counted(self) -> list[Line]:
        return [line for line in self.lines if line.counted]

    def record(self) -> Record:
        return Record(tuple(self.lines), tuple(self.nights), tuple(self.penalties))

    def _add(self, points: Fraction) -> None:
        self._sums[points.denominator] += points.numerator
