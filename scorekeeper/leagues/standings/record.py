"""What stands behind one row of the table."""

import datetime as dt
from collections import Counter, defaultdict

from msgspec import Struct


# A large season has tens of thousands of lines, and none is in a cycle: spare the collector.
class Line(Struct, frozen=True, kw_only=True, gc=False):
    """One game in a record; in a season of matches, one match."""

    id: str
    date: dt.date
    place: int
    sides: int
    total: int
    points: float
    counted: bool
    """False when `best_games` dropped it."""
    provisional: bool
    rating: float
    """The rating once it was played."""
    opponents: dict[str, int]
    """The place of each opposing row. Guests have no row, so are not here."""


class NightLine(Struct, frozen=True, gc=False):
    id: str
    date: dt.date
    points: float


class PenaltyLine(Struct, frozen=True):
    id: str
    member: str
    points: float
    """What it adds to the row, so negative."""
    reason: str


class HeadToHead(Struct, frozen=True):
    """How often a row finished above, level with and below the row `opponent`."""

    opponent: str
    above: int
    level: int
    below: int


class Record(Struct, frozen=True):
    """The counted games, the nights and the penalties add up to the row's points."""

    games: tuple[Line, ...]
    nights: tuple[NightLine, ...]
    penalties: tuple[PenaltyLine, ...]

    def rating_history(self) -> list[tuple[dt.date, float]]:
        return [(line.date, line.rating) for line in self.games]

    def head_to_head(self) -> list[HeadToHead]:
        """Over every game played, the most frequent opponents first."""
        met: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for line in self.games:
            for opponent, place in line.opponents.items():
                met[opponent][(line.place < place) - (line.place > place)] += 1
        opponents = sorted(met, key=lambda opponent: (-met[opponent].total(), opponent))
        return [HeadToHead(one, met[one][1], met[one][0], met[one][-1]) for one in opponents]
