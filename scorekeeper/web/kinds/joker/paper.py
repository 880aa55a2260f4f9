"""The paper sheet of a game of exact bids: a bid and a score for each player in each deal."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.games.documents.game import GameDocument
from scorekeeper.scoresheet.rows import RowDocument

PULKA_NAMES = ("I", "II", "III", "IV")

# A player's deal, as a seat and a place in the schedule.
Deals = set[tuple[int, int]]


@dataclass(frozen=True)
class Column:
    """A player's column. Partners' columns are neighbours, and share their side's `number`."""

    seat: int
    number: int
    name: str


@dataclass(frozen=True)
class Cell:
    side: int
    bid: int | None
    tricks: int
    points: int | None
    khisht: bool
    doubled: bool
    erased: bool

    @property
    def shows_tricks(self) -> bool:
        """A made bid says how many were taken, and so does a blank while play has not begun."""
        return self.tricks > 0 if self.points is None else self.tricks != self.bid


@dataclass(frozen=True)
class Line:
    row: RowDocument
    # Empty unless the row is a deal that counts, or is in play.
    cells: Sequence[Cell] = ()
    # Each column's side, and what the pulka's premiums gave or took. Empty if there were none.
    awards: Sequence[tuple[int, int]] = ()
    # The name of the pulka that the row ends.
    pulka: str = ""


@dataclass(frozen=True)
class Paper:
    columns: Sequence[Column]
    span: int
    lines: Sequence[Line]

    @property
    def needs_total(self) -> bool:
        counted = [line for line in self.lines if line.row.counted]
        return bool(counted) and not counted[-1].pulka


def sheet(game: GameDocument) -> Paper:
    columns = [
        Column(seat, side, game.players[seat].name)
        for side, seats in enumerate(game.sides)
        for seat in seats
    ]
    doubled, erased = _marked(game, "premium"), _marked(game, "erased")
    lines = [_line(row, columns, doubled, erased) for row in game.rows]
    return Paper(columns, len(game.sides[0]), lines)


def _marked(game: GameDocument, code: str) -> Deals:
    marks = (mark for row in game.rows for mark in row.marks if mark.code == code)
    return {(mark.seat, mark.values["place"]) for mark in marks}


def _line(row: RowDocument, columns: Sequence[Column], doubled: Deals, erased: Deals) -> Line:
    deal = row.details
    if not deal or not (row.counted or row.state == "open"):
        return Line(row)
    khishts = {mark.seat for mark in row.marks if mark.code == "khisht"}
    cells = [
        Cell(
            side=column.number,
            bid=deal["bids"][column.seat],
            tricks=deal["tricks"][column.seat],
            points=deal["points"][column.seat] if row.counted else None,
            khisht=column.seat in khishts,
            doubled=(column.seat, deal["place"]) in doubled,
            erased=(column.seat, deal["place"]) in erased,
        )
        for column in columns
    ]
    if not (row.counted and deal.get("ends_pulka")):
        return Line(row, cells)
    given = {x.values["seat"]: x.points for x in row.lines if x.code in ("premium", "erased")}
    awards = [(column.number, given.get(column.seat, 0)) for column in columns] if given else []
    return Line(row, cells, awards, PULKA_NAMES[deal["pulka"] - 1])
