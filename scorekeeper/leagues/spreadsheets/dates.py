"""Dates, however they were spelled."""

import datetime as dt
import re
from collections.abc import Sequence
from typing import Literal

from scorekeeper.leagues.spreadsheets.cell import Cell
from scorekeeper.leagues.spreadsheets.errors import SpreadsheetCode

DateOrder = Literal["dmy", "mdy"]
Readings = dict[DateOrder, dt.date]

YEARS = range(1900, 2200)
SERIALS = range(20_000, 80_000)  # 1954 to 2119; smaller numbers are likelier scores or years
MAX_LENGTH = 80
_MONTHS = (
    "january январь января, february февраль февраля, march март марта, april апрель апреля, "
    "may май мая, june июнь июня, july июль июля, august август августа, "
    "september сентябрь сентября, october октябрь октября, november ноябрь ноября, "
    "december декабрь декабря"
)
_MONTH_OF = {
    name[:length]: month
    for month, names in enumerate(_MONTHS.split(", "), 1)
    for name in names.split()
    for length in (3, 4, len(name))
}
_TIME = re.compile(r"[ t,]+\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(z|utc|gmt)? ?([+-][\d:]+)?$")
_FILLER = re.compile(
    r"\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b|\bof\b|(?<=\d)(st|nd|rd|th)\b"
    r"|\b(понедельник|вторник|среда|четверг|пятница|суббота|воскресенье|пн|вт|ср|чт|пт|сб|вс)\b"
    r"|(?<![а-я])(года?|г)\b"
)
_NUMERIC = re.compile(r"(\d{1,4}) ?([-./ ]) ?(\d\d?) ?\2 ?(\d{1,4})", re.ASCII)
_PACKED = re.compile(r"(\d{4})(\d\d)(\d\d)", re.ASCII)
_SERIAL = re.compile(r"(\d{5})([.,]\d+)?", re.ASCII)


def read_dates(cells: Sequence[Cell], order: DateOrder | None, epoch: dt.date) -> list[dt.date]:
    """A whole column at once, because one date that reads only one way settles the others."""
    spellings: dict[str, tuple[Cell, Readings]] = {}
    for cell in cells:
        if cell.text not in spellings:
            spellings[cell.text] = cell, _readings(cell, epoch)
    order = order or _settle(list(spellings.values()))
    for cell, readings in spellings.values():
        if order not in readings:
            raise cell.error(SpreadsheetCode.BAD_DATE)
    return [spellings[cell.text][1][order] for cell in cells]


def _settle(spellings: list[tuple[Cell, Readings]]) -> DateOrder:
    witnesses: dict[DateOrder, Cell] = {}
    for cell, readings in spellings:
        if len(readings) == 1:
            witnesses.setdefault(next(iter(readings)), cell)
    if len(witnesses) == 2:
        first, second = witnesses.values()
        raise second.error(SpreadsheetCode.MIXED_DATE_ORDER, other_row=first.row)
    if witnesses:
        return next(iter(witnesses))
    for cell, readings in spellings:
        if readings["dmy"] != readings["mdy"]:
            raise cell.error(SpreadsheetCode.AMBIGUOUS_DATE)
    return "dmy"


def _readings(cell: Cell, epoch: dt.date) -> Readings:
    """What the cell means in a day-first file and in a month-first one, where it means a date."""
    text = _FILLER.sub("", _TIME.sub("", cell.plain()[:MAX_LENGTH])).strip(" .,()")
    if numeric := _NUMERIC.fullmatch(text):
        first, separator, second, third = numeric.groups()
        if len(first) == 4:
            dmy = mdy = _date(first, second, third)
        else:
            dmy = _date(third, second, first)
            mdy = dmy if separator == "." else _date(third, first, second)
    elif packed := _PACKED.fullmatch(text):
        dmy = mdy = _date(*packed.groups())
    elif (serial := _SERIAL.fullmatch(text)) and int(serial[1]) in SERIALS:
        dmy = mdy = epoch + dt.timedelta(days=int(serial[1]))
    else:
        dmy = mdy = _with_month_name(text)
    both: dict[DateOrder, dt.date | None] = {"dmy": dmy, "mdy": mdy}
    if not (readings := {order: date for order, date in both.items() if date}):
        raise cell.error(SpreadsheetCode.BAD_DATE)
    return readings


def _with_month_name(text: str) -> dt.date | None:
    words, numbers = re.findall(r"[^\W\d_]+", text), re.findall("[0-9]+", text)
    if len(words) != 1 or words[0] not in _MONTH_OF or len(numbers) != 2:
        return None
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return _date(year, str(_MONTH_OF[words[0]]), day)


def _date(year: str, month: str, day: str) -> dt.date | None:
    century = 0 if len(year) != 2 else 2000 if int(year) < 70 else 1900
    try:
        date = dt.date(century + int(year), int(month), int(day))
    except (ValueError, OverflowError):
        return None
    return date if date.year in YEARS else None
