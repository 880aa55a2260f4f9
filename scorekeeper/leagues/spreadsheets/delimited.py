"""Rows from CSV, whatever separates its cells."""

import csv
import io
import re
from collections.abc import Iterator

from scorekeeper.leagues.spreadsheets.encoding import decode
from scorekeeper.leagues.spreadsheets.errors import SpreadsheetCode, SpreadsheetError
from scorekeeper.leagues.spreadsheets.grid import Row, rows_of
from scorekeeper.leagues.spreadsheets.header import find_header

SEPARATORS = ",;\t|"
HEAD = 200_000
# Excel obeys this first line and does not show it, so it takes no row number.
_DECLARATION = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)


def read_delimited(data: bytes) -> list[Row]:
    text = decode(data)
    if not text.strip():
        raise SpreadsheetError(SpreadsheetCode.EMPTY_FILE)
    if declared := _DECLARATION.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        # Counting separators is fooled by titles and decimal commas; finding the header is not.
        separator = max(SEPARATORS, key=lambda candidate: _header_width(text[:HEAD], candidate))
    return list(rows_of(_lines(text, separator)))


def _header_width(text: str, separator: str) -> int:
    try:
        header = find_header(rows_of(_lines(text, separator)))
    except SpreadsheetError:
        return 0
    return len(header.cells) if header else 0


def _lines(text: str, separator: str) -> Iterator[list[str]]:
    # A quote left open swallows the rest of the file, this last line included. The csv module's
    # strict mode would notice too, but it also refuses a harmless space after a closing quote.
    source = io.StringIO(text + "\n\n", newline="")
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    row, line = 0, []
    try:
        for line in reader:
            row += 1
            yield line
    except csv.Error as error:
        raise SpreadsheetError(SpreadsheetCode.BROKEN_QUOTES, row + 1) from error
    if line:
        raise SpreadsheetError(SpreadsheetCode.BROKEN_QUOTES, row)
