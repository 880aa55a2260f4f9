"""What happened in a season: its games, its nights and its penalties."""

import datetime as dt

from msgspec import Struct

from .points import Number, places_by


class Side(Struct, frozen=True):
    """One player or partnership in a game. A guest is None."""

    members: tuple[str | None, ...]
    total: int
    won: bool = False


class GameResult(Struct, frozen=True, kw_only=True):
    """A finished game."""

    id: str
    date: dt.date
    sides: tuple[Side, ...]
    order: tuple[int, ...] = ()
    """Orders the games of one date: round and table, spreadsheet row, or the time it began."""
    provisional: bool = False
    """It has an open dispute. It counts, and its rows are marked."""
    practice: bool = False
    statistics: dict[str, dict[str, int]] = {}
    """Member, then code, then count: {"anna": {"bolts": 2}}."""
    match: str | None = None

    def __post_init__(self) -> None:
        if len(self.sides) < 2 or not all(side.members for side in self.sides):
            raise ValueError(f"game {self.id} needs two sides or more, each with a player")

    def places(self) -> tuple[int, ...]:
        """Winners share first place whatever their totals; the rest follow by total."""
        return places_by([(1, 0) if side.won else (0, side.total) for side in self.sides])

    def position(self) -> tuple[dt.date, tuple[int, ...], str]:
        """Sorts games as they were played. The id leaves nothing to the order of entry."""
        return self.date, self.order, self.id


class Night(Struct, frozen=True):
    """Who came to a night, including those who only had a bye."""

    id: str
    date: dt.date
    members: tuple[str, ...]


class Penalty(Struct, frozen=True):
    """League points taken away: 2 costs the member two points."""

    id: str
    member: str
    points: Number
    reason: str
