"""One sheet of a file."""

import datetime as dt
from typing import NamedTuple

from scorekeeper.leagues.spreadsheets.grid import Row


class Page(NamedTuple):
    rows: list[Row]
    name: str | None = None
    names: tuple[str, ...] = ()
    epoch: dt.date = dt.date(1899, 12, 30)
    """The day that a date saved as the number 0 stands for."""


def column_letter(column: int) -> str:
    """A for 1, AA for 27."""
    rest, last = divmod(column - 1, 26)
    return (column_letter(rest) if rest else "") + chr(ord("A") + last)
