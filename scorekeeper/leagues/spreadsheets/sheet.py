"""What a spreadsheet says."""

import datetime as dt
from typing import Literal

from msgspec import Struct

from scorekeeper.leagues.spreadsheets.errors import SpreadsheetCode, SpreadsheetError


class SheetSide(Struct, frozen=True):
    names: tuple[str, ...]
    total: int


class SheetGame(Struct, frozen=True):
    row: int
    """In the long shape, the first of its rows."""
    date: dt.date
    sides: tuple[SheetSide, ...]

    def __post_init__(self) -> None:
        if len(self.sides) < 2:
            raise SpreadsheetError(SpreadsheetCode.TOO_FEW_SIDES, self.row)


class Column(Struct, frozen=True):
    number: int
    header: str
    used: bool
    """False if it was ignored: on request, or because it holds notes and the like."""


class Sheet(Struct, frozen=True, kw_only=True):
    shape: Literal["wide", "long"]
    games: tuple[SheetGame, ...]
    columns: tuple[Column, ...]
    skipped_rows: tuple[int, ...]
    """Rows under the header that hold something but no result: totals, notes, a bare date."""
    name: str | None
    """The workbook's sheet that was read; None for CSV."""
    names: tuple[str, ...]
    """All the workbook's visible sheets, so that a preview can offer the others."""
