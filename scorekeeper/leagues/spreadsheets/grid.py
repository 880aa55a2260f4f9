"""A file's cells, before they mean anything."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scorekeeper.leagues.spreadsheets.errors import SpreadsheetCode, SpreadsheetError

MEGABYTE = 1024 * 1024
MAX_BYTES = 10 * MEGABYTE
MAX_ROWS = 200_000
MAX_COLUMNS = 1024
MAX_CELLS = 12_000_000
MAX_TEXT = 500

Value = str | int | float | dt.date

_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\u00ad]")
_ONLY_DASHES = re.compile("[-–—−_= ]*")


class Row(NamedTuple):
    number: int
    cells: dict[int, Value]
    """By column number. Empty cells are left out."""


def rows_of(lines: Iterable[Sequence[Value | None]]) -> Iterator[Row]:
    """The rows that hold anything, numbered as a spreadsheet shows them."""
    seen = 0
    for number, line in enumerate(lines, 1):
        seen += len(line)
        check_size(number, len(line), seen)
        cells = {
            column: tidy
            for column, value in enumerate(line, 1)
            if value is not None and value != "" and (tidy := _tidy(value)) is not None
        }
        if cells:
            yield Row(number, cells)


def check_size(rows: int, columns: int, cells: int = 0) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or cells > MAX_CELLS:
        raise SpreadsheetError(SpreadsheetCode.SHEET_TOO_LARGE, rows=MAX_ROWS, columns=MAX_COLUMNS)


def _tidy(value: Value) -> Value | None:
    """People write a dash for "did not play", and rule lines with them."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str):
        return value
    if len(value) > MAX_TEXT:  # too long for a name or number, and a workbook can repeat it freely
        value = value[:MAX_TEXT] + "…"
    text = " ".join(_INVISIBLE.sub("", value).split())
    return None if _ONLY_DASHES.fullmatch(text) else text
