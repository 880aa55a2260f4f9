"""What one cell says, however it was spelled: a word that we know, names, a total or a date."""

import datetime as dt
import math
import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import cache, lru_cache
from importlib import resources
from typing import Literal, NamedTuple

from scorekeeper.leagues.spreadsheets.errors import SpreadsheetCode, SpreadsheetError
from scorekeeper.rules.fields import LARGEST_NUMBER, LONGEST_NAME

Value = str | int | float | dt.date


class Cell(NamedTuple):
    """A value that knows where it is, so that a refusal can say."""

    row: int
    column: int
    header: str
    value: Value

    @property
    def text(self) -> str:
        return str(self.value)

    def plain(self) -> str:
        """The text of a number or date: lower case, ordinary digits, no leading apostrophe."""
        if self.text.startswith("="):
            raise self.error(SpreadsheetCode.FORMULA_WITHOUT_VALUE)
        return unicodedata.normalize("NFKC", self.text).lower().removeprefix("'")

    def error(self, code: SpreadsheetCode, **values: str | int) -> SpreadsheetError:
        quoted: dict[str, str | int] = {"value": self.text} if self.text else {}
        error = SpreadsheetError(code, self.row, self.header, **quoted | values)
        error.column_number = self.column
        return error


# Words


@lru_cache(maxsize=4096, typed=True)
def words_of(value: Value) -> str:
    """Lower-case words alone, without punctuation or a hint in brackets. "№" and "#" are "no"."""
    text = unicodedata.normalize("NFKC", str(value)).casefold()
    text = re.sub(r"\([^()]*\)", "", text).replace("ё", "е").replace("#", " no ")
    return " ".join(re.findall(r"\d+|[^\W\d_]+", text))


@cache
def _vocabulary() -> dict[str, frozenset[str]]:
    found: defaultdict[str, set[str]] = defaultdict(set)
    for file in resources.files(__package__).joinpath("vocabulary").iterdir():
        language = tomllib.loads(file.read_text("utf-8"))
        language["month"] = dict(enumerate(language.pop("months"), 1))
        for section, entries in language.items():
            for key, phrases in entries.items():
                found[f"{section}.{key}"].update(map(words_of, phrases.split(",")))
    return {key: frozenset(phrases) for key, phrases in found.items()}


def known(key: str) -> frozenset[str]:
    """The phrases under a key of the `vocabulary` files, such as `cell.absent`, in any language."""
    return _vocabulary().get(key, frozenset())


@lru_cache(maxsize=16384)
def is_a(key: str, value: Value | None) -> bool:
    return isinstance(value, str) and words_of(value) in known(key)


@lru_cache(maxsize=16384)
def is_absent(value: Value | None) -> bool:
    return value in ("", "×", "✗", "✕") or is_a("cell.absent", value)


@lru_cache(maxsize=16384)
def is_summary(value: Value | None) -> bool:
    """Whether this labels a totals row, as "Total", "Total for May" and "5 May total" do."""
    if not isinstance(value, str) or value.isdigit():
        return False
    return bool(_summary().search(words_of(value)))


@cache
def _summary() -> re.Pattern[str]:
    label = "|".join(known("cell.summary"))
    return re.compile(f"^({label})( |$)| ({label})$")


def title_in(label: Value) -> str:
    """The game that "Canasta" or "Canasta 2" names. Empty for "7", "B", "Game 7" or "Final"."""
    words = [word for word in words_of(label).split() if not word.isdecimal()]
    plain = known("header.game") | known("header.round") | known("header.numbering")
    if all(len(word) < 3 or word in plain or word in known("cell.stage") for word in words):
        return ""
    return "" if is_date(label) else " ".join(words)


def read_flag(value: Value | None) -> bool | None:
    """Whether a mark says that its player won. None if it is not a mark."""
    if value in (1, "1", "+", "*", "✓", "✔", "🏆") or is_a("cell.yes", value):
        return True
    return False if value in (None, "", 0, "0") or is_a("cell.no", value) else None


def read_place(value: Value | None) -> int | None:
    """From "2", "2nd", "2=" or "II"."""
    words = words_of(value or "").split()
    if not 0 < len(words) <= 2:
        return None
    if words[0].isdecimal() and len(words[0]) <= 2:
        return int(words[0]) or None
    return {"i": 1, "ii": 2, "iii": 3, "iv": 4}.get(words[0])


# Names

_FORBIDDEN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")
# The apostrophe with which a CSV file keeps a name from being taken for a formula.
_TEXT_MARK = re.compile("^'(?=[-=+@＝＋－＠])")
_LOOK_ALIKES = str.maketrans("авекмнорстухł", "abekmhopctyxl")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|Н/Д|[A-ZА-Я/0]+[!?])")


@lru_cache(maxsize=16384)
def name_key(name: str) -> str:
    """Equal for two spellings of a name that differ only in case or spacing."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def look_of(name: str) -> str:
    """Equal for names that differ only in accents, punctuation, or letters that look the same."""
    letters = filter(str.isalnum, unicodedata.normalize("NFKD", name_key(name)))
    return "".join(letters).translate(_LOOK_ALIKES) or name


def split_names(text: str, partners: bool) -> tuple[str, ...]:
    """One name, or Anna+Boris. Where a game has `partners`, Anna & Boris or Anna/Boris too."""
    joins = rf"[+&/]| (?:{'|'.join(known('cell.and'))}) " if partners else r"\+"
    return tuple(name.strip() for name in re.split(joins, unicodedata.normalize("NFC", text)))


def as_one_name(name: str) -> str:
    """Spelled so that it is read as one person's, with the same `name_key`."""
    whole = name.translate(str.maketrans("+&/#", "＋＆／＃"))
    if len(split_names(whole, partners=True)) > 1:
        whole = "".join(whole.split())
    return whole


def read_names(cell: Cell, partners: bool) -> tuple[str, ...]:
    names = split_names(_TEXT_MARK.sub("", cell.text), partners)
    for name in (cell.text, *names):
        if not name or _FORBIDDEN.search(name) or _SPREADSHEET_ERROR.fullmatch(name):
            raise cell.error(SpreadsheetCode.BAD_NAME)
    if max(map(len, names)) > LONGEST_NAME:
        raise cell.error(SpreadsheetCode.NAME_TOO_LONG, maximum=LONGEST_NAME)
    return names


# Totals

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
    if abs(total) > LARGEST_NUMBER:
        raise cell.error(SpreadsheetCode.NUMBER_TOO_LARGE, maximum=LARGEST_NUMBER)
    if abs(total - round(total)) > 1e-6:  # a formula's rounding error is no fraction
        raise cell.error(SpreadsheetCode.NOT_WHOLE)
    return round(total)


@lru_cache(maxsize=16384)
def number_in(value: Value | None) -> int | None:
    """The total that this value would be, if any."""
    try:
        return None if value is None else read_total(Cell(0, 0, "", value))
    except SpreadsheetError:
        return None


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


# Dates

DateOrder = Literal["dmy", "mdy"]
Readings = dict[DateOrder, dt.date]

YEARS = range(1900, 2200)
SERIALS = range(20_000, 80_000)  # 1954 to 2119; smaller numbers are likelier scores or years
EXCEL_EPOCH = dt.date(1899, 12, 30)
LONGEST_DATE = 80
_TIME = re.compile(
    r"[ t,]+(?P<hour>\d\d?):(?P<minute>\d\d)(:(?P<second>\d\d)([.,]\d+)?)? ?(?P<half>[ap]m)? ?"
    r"(?P<utc>z|utc|gmt)? ?((?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?"
    r"( [a-z]{3,4}| \(.*\))?$",
    re.ASCII,
)
_NUMERIC = re.compile(r"(\d{1,4}) ?([-./ ]) ?(\d\d?)(?: ?\2 ?(\d{1,4}))?", re.ASCII)
_PACKED = re.compile(r"(\d{4})(\d\d)(\d\d)", re.ASCII)
_SERIAL = re.compile(r"(\d{5})([.,]\d+)?", re.ASCII)
_UNIX = re.compile(r"(1\d{9})(\d{3})?", re.ASCII)


class Calendar(NamedTuple):
    """What settles a date that its cell leaves open."""

    order: DateOrder | None = None
    season: tuple[dt.date, dt.date] | None = None
    year: int | None = None
    zone: dt.tzinfo | None = None
    epoch: dt.date = EXCEL_EPOCH
    """The day that a date saved as the number 0 stands for."""

    def read(self, cells: Iterable[Cell]) -> dict[Value, dt.date]:
        """A whole column at once, because one date that reads only one way settles the others."""
        spellings = [(cell, self._readings(cell)) for cell in cells]
        order = self.order or _settle(spellings)
        for cell, readings in spellings:
            if order not in readings:
                raise cell.error(SpreadsheetCode.BAD_DATE)
        return {cell.value: readings[order] for cell, readings in spellings}

    def day_of(self, value: Value | None) -> Hashable:
        """Equal for two cells of one day, such as timestamps, even if the date cannot be read."""
        try:
            return value and tuple(self._readings(Cell(0, 0, "", value)).values())
        except SpreadsheetError:
            return value

    def _readings(self, cell: Cell) -> Readings:
        """What the cell means in a day-first file and in a month-first one."""
        text = cell.plain()[:LONGEST_DATE]
        time = _TIME.search(text)
        text = _filler().sub("", text[: time.start()] if time else text).strip(" .,()")
        # As a number, 14.1 may have been 14.10.
        numeric = _NUMERIC.fullmatch(text)
        if numeric and not (isinstance(cell.value, float) and len(numeric[3]) == 1):
            first, separator, second, third = numeric.groups()
            if len(first) == 4:
                dmy = mdy = _date(first, second, third or "")
            else:
                dmy = self._dated(cell, third, second, first)
                mdy = dmy if separator == "." else self._dated(cell, third, first, second)
        else:
            dmy = mdy = self._from_number(text) or self._with_month_name(cell, text)
        both: dict[DateOrder, dt.date | None] = {"dmy": dmy, "mdy": mdy}
        if not (dmy or mdy):
            raise cell.error(SpreadsheetCode.BAD_DATE)
        return {order: self._in_zone(date, time) for order, date in both.items() if date}

    def _from_number(self, text: str) -> dt.date | None:
        if packed := _PACKED.fullmatch(text):
            return _date(*packed.groups())
        if (serial := _SERIAL.fullmatch(text)) and int(serial[1]) in SERIALS:
            return self.epoch + dt.timedelta(days=int(serial[1]))
        if unix := _UNIX.fullmatch(text):
            return dt.datetime.fromtimestamp(int(unix[1]), self.zone or dt.UTC).date()
        return None

    def _with_month_name(self, cell: Cell, text: str) -> dt.date | None:
        words, numbers = re.findall(r"[^\W\d_]+", text), re.findall("[0-9]+", text)
        if len(words) != 1 or words[0] not in _months() or len(numbers) not in (1, 2):
            return None
        # A month may be a Roman numeral, but "V1" is likelier a table than the first of May.
        if len(words[0]) < 3 and len(numbers) == 1:
            return None
        day, *year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return self._dated(cell, year[0] if year else None, _months()[words[0]], day)

    def _dated(self, cell: Cell, year: str | None, month: str, day: str) -> dt.date | None:
        if year or self.year:
            return _date(year or str(self.year), month, day)
        if not _date("2000", month, day):
            return None
        if self.season is None:
            raise cell.error(SpreadsheetCode.NO_YEAR)
        starts, ends = self.season
        years = range(max(starts.year, YEARS.start), min(ends.year + 1, YEARS.stop))
        dates = [date for each in years if (date := _date(str(each), month, day))]
        within = [date for date in dates if starts <= date <= ends]
        if len(within) > 1:
            raise cell.error(SpreadsheetCode.NO_YEAR)
        # A day that the season lacks is outside it in any year.
        return next(iter(within or dates), None)

    def _in_zone(self, date: dt.date, time: re.Match[str] | None) -> dt.date:
        """A time that names no zone is the club's own. Midnight exactly stands for a bare date."""
        if not (time and self.zone and (time["utc"] or time["sign"])):
            return date
        hour = int(time["hour"])
        if time["half"]:
            hour = hour % 12 + 12 * (time["half"] == "pm")
        clock = dt.timedelta(0, int(time["second"] or 0), minutes=int(time["minute"]), hours=hour)
        if not clock:
            return date
        offset = dt.timedelta(hours=int(time["hours"] or 0), minutes=int(time["minutes"] or 0))
        midnight = dt.datetime.combine(date, dt.time(), dt.UTC)
        moment = midnight + clock + (offset if time["sign"] == "-" else -offset)
        return moment.astimezone(self.zone).date()


@lru_cache(maxsize=4096)
def is_date(value: Value | None) -> bool:
    """Whether this could be nothing but a date, as a number of days could."""
    if value is None or isinstance(value, int | float) or re.fullmatch(r"\d*[.,]?\d*", str(value)):
        return False
    return could_be_date(value)


def could_be_date(value: Value) -> bool:
    return isinstance(Calendar(year=2000).day_of(value), tuple)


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


@cache
def _months() -> dict[str, str]:
    names = {name: str(month) for month in range(1, 13) for name in known(f"month.{month}")}
    return {name[:length]: month for name, month in names.items() for length in (3, 4)} | names


@cache
def _filler() -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W\d_])({'|'.join(known('cell.filler'))})(?![^\W\d_])")


def _date(year: str, month: str, day: str) -> dt.date | None:
    century = 0 if len(year) != 2 else 2000 if int(year) < 70 else 1900
    try:
        date = dt.date(century + int(year), int(month), int(day))
    except (ValueError, OverflowError):
        return None
    return date if date.year in YEARS else None
