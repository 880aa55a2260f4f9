"""Rows from XLSX. openpyxl parses with defusedxml when that is installed, as it is here."""

import datetime as dt
import io
import re
from collections.abc import Iterator
from contextlib import closing

from openpyxl import Workbook, load_workbook

from scorekeeper.leagues.spreadsheets.archive import unpack
from scorekeeper.leagues.spreadsheets.errors import SpreadsheetCode, SpreadsheetError
from scorekeeper.leagues.spreadsheets.grid import Value, check_size, rows_of
from scorekeeper.leagues.spreadsheets.header import find_header
from scorekeeper.leagues.spreadsheets.page import Page

MAX_SHEETS_TRIED = 20
_FORMULA_WITHOUT_VALUE = re.compile(rb"(?:</f>|<f [^<>]{0,200}/>)(?:<v ?/>|<v></v>)?</c>")


def read_workbook(data: bytes, sheet: str | None) -> Page:
    """The named sheet, or else the first visible one that has a header."""
    unpacked = unpack(data)
    try:
        with closing(_open(unpacked, values=True)) as book:
            name = _choose(book, sheet)
            formulas = _formulas(unpacked, name)
            rows = list(rows_of(_lines(book, name, formulas)))
            return Page(rows, name, _visible(book), book.epoch.date())
    except SpreadsheetError:
        raise
    except Exception as error:  # openpyxl lets a damaged file raise almost anything
        raise SpreadsheetError(SpreadsheetCode.DAMAGED_FILE) from error


def _open(unpacked: bytes, *, values: bool) -> Workbook:
    return load_workbook(io.BytesIO(unpacked), read_only=True, data_only=values, keep_links=False)


def _visible(book: Workbook) -> tuple[str, ...]:
    return tuple(sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible")


def _choose(book: Workbook, wanted: str | None) -> str:
    names = _visible(book)
    if wanted is not None:
        if wanted not in names:
            raise SpreadsheetError(SpreadsheetCode.NO_SUCH_SHEET, value=wanted)
        return wanted
    for name in names[:MAX_SHEETS_TRIED]:
        if find_header(rows_of(_lines(book, name, {}))):
            return name
    return names[0]


def _formulas(unpacked: bytes, name: str) -> dict[tuple[int, int], str]:
    """A formula saved without its value must not pass for an empty cell."""
    if not _FORMULA_WITHOUT_VALUE.search(unpacked):
        return {}
    with closing(_open(unpacked, values=False)) as book:
        return {
            (row.number, column): value
            for row in rows_of(_lines(book, name, {}))
            for column, value in row.cells.items()
            if isinstance(value, str) and value.startswith("=")
        }


def _lines(
    book: Workbook, name: str, formulas: dict[tuple[int, int], str]
) -> Iterator[list[Value | None]]:
    sheet = book[name]
    check_size(sheet.max_row or 0, sheet.max_column or 0)
    sheet.reset_dimensions()  # some programs declare too few rows, and the rest would be lost
    for row, cells in enumerate(sheet.iter_rows(), 1):
        line: list[Value | None] = []
        for column, cell in enumerate(cells, 1):
            if cell.value is not None:
                line.append(_value(cell.value))
            elif formulas and cell.data_type != "str":  # "str" is a formula that gave ""
                line.append(formulas.get((row, column)))
            else:
                line.append(None)
        yield line


def _value(value: object) -> Value:
    if isinstance(value, dt.datetime):
        return value.date()
    if isinstance(value, int | float | dt.date) and not isinstance(value, bool):
        return value
    return str(value)
