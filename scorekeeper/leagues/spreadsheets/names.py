"""Players' names."""

import re
import unicodedata
from collections.abc import Iterable

from scorekeeper.leagues.spreadsheets.cell import Cell
from scorekeeper.leagues.spreadsheets.errors import SpreadsheetCode, SpreadsheetError

MAX_NAME = 60
_FORBIDDEN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|Н/Д|[A-ZА-Я/0]+[!?])")


def name_key(name: str) -> str:
    """Equal for two spellings of a name that differ only in case or spacing."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def read_names(cell: Cell) -> tuple[str, ...]:
    """One name, or partners written as Anna+Boris."""
    names = tuple(name.strip() for name in unicodedata.normalize("NFC", cell.text).split("+"))
    for name in names:
        if not name or _FORBIDDEN.search(name) or _SPREADSHEET_ERROR.fullmatch(name):
            raise cell.error(SpreadsheetCode.BAD_NAME)
        if len(name) > MAX_NAME:
            raise cell.error(SpreadsheetCode.NAME_TOO_LONG, maximum=MAX_NAME)
    return names


def check_distinct(players: Iterable[tuple[str, Cell]]) -> None:
    """Nobody plays twice in one game. Each name comes with the cell to blame."""
    seen = set()
    for name, cell in players:
        if (key := name_key(name)) in seen:
            code = SpreadsheetCode.REPEATED_PLAYER
            raise SpreadsheetError(code, cell.row, cell.column, value=name)
        seen.add(key)
