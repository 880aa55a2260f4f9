"""From a file's bytes to its games."""

from collections.abc import Collection

from scorekeeper.leagues.spreadsheets.dates import DateOrder
from scorekeeper.leagues.spreadsheets.delimited import read_delimited
from scorekeeper.leagues.spreadsheets.errors import (
    SpreadsheetCode,
    SpreadsheetError,
    on_sheet,
    quotable,
)
from scorekeeper.leagues.spreadsheets.grid import MAX_BYTES, MEGABYTE
from scorekeeper.leagues.spreadsheets.header import Role
from scorekeeper.leagues.spreadsheets.page import Page
from scorekeeper.leagues.spreadsheets.shapes import read_long, read_wide
from scorekeeper.leagues.spreadsheets.sheet import Column, Sheet
from scorekeeper.leagues.spreadsheets.table import Table

_OTHER_FORMATS = {b"\xd0\xcf\x11\xe0": "xls", b"%PDF-": "pdf", b"<?xml": "xml"}


def read_spreadsheet(
    data: bytes,
    *,
    date_order: DateOrder | None = None,
    ignore_columns: Collection[int | str] = (),
    ignore_rows: Collection[int] = (),
    sheet: str | None = None,
) -> Sheet:
    """Read CSV or XLSX, told apart by content, never by file name.

    `ignore_columns` takes a column's number, or its name as `SpreadsheetError.column` gives it.
    `sheet` picks a workbook's sheet; by default it is the first that has a header.
    """
    page = _page(data, sheet)
    with on_sheet(page.name, page.names):
        table = Table(page, date_order, ignore_columns, ignore_rows)
        long = Role.PLAYER in table.roles.values()
        found = read_long(table) if long else read_wide(table)
        if not found.games:
            raise SpreadsheetError(SpreadsheetCode.NO_GAMES)
    read = {row.number for row in found.rows}
    return Sheet(
        shape="long" if long else "wide",
        games=tuple(found.games),
        columns=tuple(
            Column(column, quotable(table.title(column)), column in found.columns)
            for column in table.header.cells
        ),
        skipped_rows=tuple(row.number for row in table.body if row.number not in read),
        name=page.name,
        names=page.names,
    )


def _page(data: bytes, sheet: str | None) -> Page:
    if len(data) > MAX_BYTES:
        raise SpreadsheetError(SpreadsheetCode.FILE_TOO_LARGE, megabytes=MAX_BYTES // MEGABYTE)
    for signature, format_ in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise SpreadsheetError(SpreadsheetCode.UNSUPPORTED_FORMAT, format=format_)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from scorekeeper.leagues.spreadsheets.workbook import (
            read_workbook,  # openpyxl would slow every start of the server
        )

        return read_workbook(data, sheet)
    return Page(read_delimited(data))
