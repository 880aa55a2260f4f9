"""A game's total, however it was spelled."""

import datetime as dt
import math
import re

from scorekeeper.leagues.spreadsheets.cell import Cell
from scorekeeper.leagues.spreadsheets.errors import SpreadsheetCode

MAX_TOTAL = 1_000_000
_SIGNS = str.maketrans("−–—‐‑‒’", "------'")
_NEGATIVE = re.compile(r"- ?(.+)|\((.+)\)|(.+)-")
# Excel saves a cell as shown, so "1.01E+03" may be a rounded 1005. Every digit must be there.
_SCIENTIFIC = re.compile(r"[-+]?\d[.,](\d+)e\+?(\d\d?)", re.ASCII)
# Totals are whole, so a comma or point before exactly three digits groups thousands.
_NUMBER = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<group>[ ,.'])\d{3}(?:(?P=group)\d{3}){0,9}|\d{1,30})"
    r"(?:(?!(?P=group))[.,](?P<fraction>\d*))?",
    re.ASCII,
)


def read_total(cell: Cell) -> int:
    total = _spelled(cell) if isinstance(cell.value, str) else cell.value
    if isinstance(total, dt.date) or (isinstance(total, float) and math.isnan(total)):
        raise cell.error(SpreadsheetCode.BAD_NUMBER)
    if abs(total) > MAX_TOTAL:
        raise cell.error(SpreadsheetCode.NUMBER_TOO_LARGE, maximum=MAX_TOTAL)
    if abs(total - round(total)) > 1e-6:  # a formula's rounding error is no fraction
        raise cell.error(SpreadsheetCode.NOT_WHOLE)
    return round(total)


def _spelled(cell: Cell) -> int | float:
    text = cell.plain().translate(_SIGNS)
    if (scientific := _SCIENTIFIC.fullmatch(text)) and len(scientific[1]) >= int(scientific[2]):
        return float(text.replace(",", "."))
    negative = _NEGATIVE.fullmatch(text)
    digits = "".join(negative.groups("")) if negative else text.removeprefix("+")
    if not (number := _NUMBER.fullmatch(digits.strip())):
        raise cell.error(SpreadsheetCode.BAD_NUMBER)
    if (number["fraction"] or "").strip("0"):
        raise cell.error(SpreadsheetCode.NOT_WHOLE)
    whole = int(re.sub(r"\D", "", number["whole"]))
    return -whole if negative else whole
