"""The table itself."""

from enum import StrEnum

from msgspec import Struct

from .match import Match
from .record import Record
from .season import TieBreak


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
