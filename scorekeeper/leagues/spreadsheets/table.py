"""The header and the rows under it, as both shapes need them."""

import datetime as dt
from collections.abc import Collection, Iterable, Sequence

from scorekeeper.leagues.spreadsheets.cell import Cell
from scorekeeper.leagues.spreadsheets.dates import DateOrder, read_dates
from scorekeeper.leagues.spreadsheets.errors import SpreadsheetCode, SpreadsheetError
from scorekeeper.leagues.spreadsheets.grid import MAX_COLUMNS, Row
from scorekeeper.leagues.spreadsheets.header import Role, find_header, is_summary, role_of
from scorekeeper.leagues.spreadsheets.names import name_key
from scorekeeper.leagues.spreadsheets.page import Page, column_letter

_LETTERS = {column_letter(column): {column} for column in range(1, MAX_COLUMNS + 1)}


class Table:
    def __init__(
        self,
        page: Page,
        date_order: DateOrder | None,
        ignore_columns: Collection[int | str],
        ignore_rows: Collection[int],
    ) -> None:
        if not page.rows:
            raise SpreadsheetError(SpreadsheetCode.EMPTY_FILE)
        unwanted = set(ignore_rows)
        rows = [row for row in page.rows if row.number not in unwanted]
        if (header := find_header(rows)) is None:
            raise SpreadsheetError(SpreadsheetCode.NO_HEADER)
        self.header = header
        self._date_order, self._epoch = date_order, page.epoch
        self._ignored = _column_numbers(header, ignore_columns)
        self.roles = {
            column: role_of(value)
            for column, value in header.cells.items()
            if column not in self._ignored
        }
        self.date_column = self.require(Role.DATE)
        self.body = [row for row in rows if row.number > header.number]

    def column(self, role: Role) -> int | None:
        columns = [column for column, found in self.roles.items() if found is role]
        if len(columns) > 1:
            code = SpreadsheetCode.REPEATED_COLUMN
            raise SpreadsheetError(code, self.header.number, self.title(columns[1]))
        return columns[0] if columns else None

    def require(self, role: Role) -> int:
        if (column := self.column(role)) is None:
            raise self.missing(role)
        return column

    def missing(self, role: Role) -> SpreadsheetError:
        return SpreadsheetError(SpreadsheetCode.MISSING_COLUMN, self.header.number, name=role.value)

    def title(self, column: int) -> str:
        return str(self.header.cells.get(column) or column_letter(column))

    def cell(self, row: Row, column: int) -> Cell:
        if column not in row.cells:
            raise SpreadsheetError(SpreadsheetCode.MISSING_VALUE, row.number, self.title(column))
        return Cell(row.number, self.title(column), row.cells[column])

    def results(self, columns: Collection[int]) -> list[Row]:
        """The rows with something in `columns`, other than totals and the header again."""
        rows = [
            row
            for row in self.body
            if any(column in columns for column in row.cells) and not self._is_decoration(row)
        ]
        # A value under no header may be a nameless player, or half of an unquoted "1,005".
        for row in rows:
            for column in row.cells:
                if column not in self.header.cells and column not in self._ignored:
                    raise self.cell(row, column).error(SpreadsheetCode.UNNAMED_COLUMN)
        return rows

    def dates(self, rows: Sequence[Row]) -> list[dt.date]:
        cells = [self.cell(row, self.date_column) for row in rows]
        return read_dates(cells, self._date_order, self._epoch)

    def _is_decoration(self, row: Row) -> bool:
        date = row.cells.get(self.date_column)
        if date is None:
            return any(map(is_summary, row.cells.values()))
        return is_summary(date) or row.cells == self.header.cells


def _column_numbers(header: Row, columns: Iterable[int | str]) -> set[int]:
    """Columns given by number, by header, or by letter as an error names one with no header."""
    numbers = set()
    for wanted in columns:
        if isinstance(wanted, int):
            numbers.add(wanted)
            continue
        key = name_key(wanted)
        named = {column for column, value in header.cells.items() if name_key(str(value)) == key}
        numbers |= named or _LETTERS.get(wanted, set()) - header.cells.keys()
    return numbers
