"""The table, and what stands behind each of its rows."""

import datetime as dt
from collections import Counter, defaultdict
from enum import StrEnum

from msgspec import Struct

from scorekeeper.leagues.standings.match import Match
from scorekeeper.leagues.standings.season import TieBreak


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
    """What it adds to the row, so negative, and for a bonus positive."""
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


class Row(Struct, frozen=True, kw_only=True):
    """A member, or a fixed pair. In a season of matches, read "match" for "game"."""

    id: str
    """The member's id; for a pair, both ids in order, joined by "+"."""
    members: tuple[str, ...]
    place: int | None
    """None below the season's `min_games`."""
    shared: bool
    points: float
    games: int
    counted_games: int
    """Fewer than `games` when `best_games` dropped some."""
    wins: int
    """In all of `games`."""
    rating: float
    provisional: bool
    placed_by: TieBreak | None
    """The last tie-break that separated it from another row."""
    tie_breaks: dict[TieBreak, float]
    """Its value in each tie-break that it went through."""
    score: float | None = None
    """What the season ranks by. Rows built by release 1.0.0 have none, and rank by `points`."""
    finalist: bool = False
    """It is placed by the final."""
    movement: int | None = None
    """Places gained on the season's last day of play. None without a place then and now."""
    form: tuple[int, ...] = ()
    """Its places in its last few games, the latest last."""


class Reason(StrEnum):
    PRACTICE = "practice"
    BEFORE_SEASON = "before_season"
    AFTER_SEASON = "after_season"
    NO_MATCH = "no_match"
    MATCH_UNDECIDED = "match_undecided"
    MATCH_ALREADY_DECIDED = "match_already_decided"


class Uncounted(Struct, frozen=True):
    game: str
    reason: Reason


class Standings(Struct, frozen=True, kw_only=True):
    rows: tuple[Row, ...]
    records: dict[str, Record]
    """By row id."""
    statistics: dict[str, dict[str, int]]
    """By member, summed over the season's games."""
    matches: dict[str, Match]
    uncounted: tuple[Uncounted, ...]
