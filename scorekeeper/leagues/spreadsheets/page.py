"""One sheet's cells, before they mean anything, and what its header says."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice, pairwise
from typing import Literal

from msgspec import Struct

from scorekeeper.leagues.spreadsheets.cells import (
    EXCEL_EPOCH,
    Cell,
    Value,
    is_a,
    is_absent,
    is_date,
    known,
    name_key,
    number_in,
    words_of,
)
from scorekeeper.leagues.spreadsheets.errors import (
    Doubts,
    SpreadsheetCode,
    SpreadsheetError,
    quotable,
)

MEGABYTE = 1024 * 1024
MAX_BYTES = 10 * MEGABYTE
MAX_ROWS = 200_000  # and a header
MAX_COLUMNS = 1024
MAX_CELLS = 12_000_000
MAX_TEXT = 500
MAX_TITLE_ROWS = 50

_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\u00ad]")
_ONLY_DASHES = re.compile("[-–—−_= ]+")

# The keys under [header] in the vocabulary. A phrase under two of them counts as the first.
_WORDS = "date game round player total side place winner loser moment remark".split()

Role = Literal["date", "game", "player", "total", "side", "place", "winner", "scores", "ignore"]
Line = Sequence[Value | None]
# Its top row, left column, bottom row and right column.
Area = tuple[int, int, int, int]


class _HiddenZero(int):
    pass


# A zero that the workbook shows as an empty cell. Tell it from 0 with `is`.
HIDDEN_ZERO = _HiddenZero()
# People write a dash for "did not play", and rule lines with them.
DASH = ""


class Row(Struct, gc=False):
    number: int
    cells: tuple[Value | None, ...]

    def written(self, column: int | None) -> Value | None:
        """Columns count from 1."""
        return self.cells[column - 1] if column and column <= len(self.cells) else None

    def __getitem__(self, column: int | None) -> Value | None:
        """As `written`, but a dash is nothing."""
        value = self.cells[column - 1] if column and column <= len(self.cells) else None
        return None if value == DASH else value

    def filled(self) -> dict[int, Value]:
        return {
            column: value
            for column, value in enumerate(self.cells, 1)
            if value is not None and value != DASH
        }


@dataclass
class Page:
    rows: list[Row]
    name: str | None = None
    names: tuple[str, ...] = ()
    epoch: dt.date = EXCEL_EPOCH
    encoding: str | None = None
    # For each cell of a merged area, by row and column: the whole area.
    merged: dict[tuple[int, int], Area] = field(default_factory=dict)
    # Rows in which a quotation mark is never closed.
    broken: Sequence[int] = ()
    doubts: Doubts = field(default_factory=Doubts)

    def merge(self, areas: Iterable[Area]) -> None:
        """Repeat each area's value down its first column, and empty the cells that it covers."""
        rows = {row.number: row for row in self.rows}
        last, seen = max(rows, default=0), 0
        for area in areas:
            top, left, bottom, right = area
            value = rows[top].written(left) if top in rows else None
            if value is None:
                continue
            numbers, right = range(top, min(bottom, last) + 1), min(right, MAX_COLUMNS)
            seen += len(numbers) * (right - left + 1)
            if seen > MAX_CELLS // 10:
                raise too_large()
            for row in filter(None, map(rows.get, numbers)):
                before = (*row.cells, *[None] * left)[: left - 1]
                row.cells = (*before, value, *[None] * (right - left), *row.cells[right:])
                self.merged |= {(row.number, column): area for column in range(left, right + 1)}

    def transpose(self) -> None:
        """Rows become columns."""
        width = max((len(row.cells) for row in self.rows), default=0)
        last = self.rows[-1].number if self.rows else 0
        check_size(width, last)
        rows = {row.number: row for row in self.rows}
        every = [rows.get(number, Row(number, ())) for number in range(1, last + 1)]
        lines = ([row.written(column) for row in every] for column in range(1, width + 1))
        self.rows = list(rows_of(lines))
        self.merged = {
            (column, row): (left, top, right, bottom)
            for (row, column), (top, left, bottom, right) in self.merged.items()
        }


def rows_of(lines: Iterable[Line]) -> Iterator[Row]:
    """The rows that hold anything, numbered as a spreadsheet shows them."""
    seen = 0
    for number, line in enumerate(lines, 1):
        if (seen := seen + len(line) + 1) > MAX_CELLS:
            raise too_large()
        cells = [_tidy(value) if value or value == 0 else None for value in line]
        while cells and cells[-1] is None:
            cells.pop()
        if cells.count(None) + cells.count(DASH) < len(cells):
            check_size(number, len(cells))
            yield Row(number, tuple(cells))


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS + 1 or columns > MAX_COLUMNS:
        raise too_large()


def too_large() -> SpreadsheetError:
    return SpreadsheetError(SpreadsheetCode.SHEET_TOO_LARGE, rows=MAX_ROWS, columns=MAX_COLUMNS)


def _tidy(value: Value) -> Value | None:
    if isinstance(value, str):
        # Too long for a name or number, and a workbook can repeat it freely.
        return _tidy_text(value if len(value) <= MAX_TEXT else value[:MAX_TEXT] + "…")
    return int(value) if isinstance(value, float) and value.is_integer() else value


# A sheet repeats its names, dates and totals, and this keeps one copy of each.
@lru_cache(maxsize=8192)
def _tidy_text(value: str) -> str | None:
    text = " ".join(_INVISIBLE.sub("", value).split())
    return DASH if _ONLY_DASHES.fullmatch(text) else text or None


def column_letter(column: int) -> str:
    """A for 1, AA for 27."""
    rest, last = divmod(column - 1, 26)
    return (column_letter(rest) if rest else "") + chr(ord("A") + last)


def is_text(value: Value | None) -> bool:
    """Whether it has letters, and is neither a date nor a number."""
    return (
        isinstance(value, str)
        and any(map(str.isalpha, value))
        and not is_date(value)
        and number_in(value) is None
    )


def dated_header(rows: Iterable[Row]) -> Row | None:
    """The first row with a date column and two more, which "Date: | 5 May" in a title lacks."""
    for row in islice(rows, MAX_TITLE_ROWS):
        cells = row.filled().values()
        dates = [str(value) for value in cells if is_a("header.date", value)]
        if dates and sum(map(is_text, cells)) >= 3 and not dates[0].endswith(":"):
            return row
    return None


def find_header(rows: Sequence[Row]) -> Row | None:
    """Failing a date column, it is the row of words above the first full row with a number."""
    if header := dated_header(rows):
        return header
    top = rows[:MAX_TITLE_ROWS]
    widths = sorted(len(row.filled()) for row in top)
    usual = widths[len(widths) // 2] if widths else 0
    heading = [row for row in top if len(row.filled()) >= 2]
    for above, row in pairwise(heading):
        if _has_figures(row) and len(row.filled()) * 2 >= usual:
            if is_heading(above):
                return above
            if len(above.filled()) >= usual:
                return None
    return heading[0] if heading and is_heading(heading[0]) else None


def is_heading(row: Row) -> bool:
    return sum(map(is_text, row.cells)) >= 2 and not _has_figures(row)


def _has_figures(row: Row) -> bool:
    return any(number_in(value) is not None or is_date(value) for value in row.cells)


@dataclass(eq=False)
class Heading:
    """A column: its header, a sample of its values, and the role that it ends up with."""

    number: int
    # Empty if it has no header.
    header: str = ""
    # A key of `_WORDS`, and whether the header is that word and no more, unlike "Player 2".
    word: str | None = None
    exact: bool = False
    # Whose column it is: Anna's, under "Anna" or under "Anna score".
    owner: str = ""
    values: list[Value] = field(default_factory=list)
    # What the club remembers it by.
    key: str = ""
    role: Role | None = None
    source: Literal["choice", "memory", "guess"] = "guess"

    @property
    def title(self) -> str:
        return self.header or column_letter(self.number)

    def cell(self, row: Row) -> Cell:
        value = row[self.number]
        return Cell(row.number, self.number, self.title, "" if value is None else value)

    def mostly(self, test: Callable[[Value], object]) -> bool:
        return sum(bool(test(value)) for value in self.values) * 2 > len(self.values)

    @cached_property
    def numbers(self) -> list[int]:
        """Empty unless most of its values are whole numbers."""
        found = [number for value in self.values if (number := number_in(value)) is not None]
        return found if len(found) * 2 > len(self.values) else []

    @cached_property
    def counts(self) -> bool:
        """Whether it runs 1, 2, 3, perhaps with repeats and fresh starts."""
        steps = [(after - before, after) for before, after in pairwise(self.numbers)]
        return any(step == 1 for step, _ in steps) and all(
            step in (0, 1) or after == 1 for step, after in steps
        )

    @cached_property
    def holds_names(self) -> bool:
        """One word among numbers is likelier a slip, and "#REF!" or "1O5" is one."""
        return len(self.values) >= 2 and all(
            is_text(value) and str(value)[0].isalpha() for value in self.values
        )


def header_rows(rows: Sequence[Row], chosen: int | None) -> list[Row]:
    """None, one or two. `chosen` is the number of either, or 0 for none."""
    if chosen is None:
        found = find_header(rows)
    else:
        found = next((row for row in rows if row.number == chosen), None)
    if found is None:
        return []
    near = {row.number - found.number: row for row in rows if abs(row.number - found.number) < 2}
    if 1 in near and _completes(near[1], found):
        return [found, near[1]]
    return [near[-1], found] if -1 in near and _leans_on(found, near[-1]) else [found]


def headings(header: Sequence[Row], body: Sequence[Row]) -> dict[int, Heading]:
    """By number, the columns that hold anything."""
    upper, lower = (Row(0, ()), Row(0, ()), *header)[-2:]
    rows, found, above = (*header, *body), {}, None
    for number in range(1, max((len(row.cells) for row in rows), default=0) + 1):
        if all(row[number] is None for row in rows if len(row.cells) >= number):
            continue
        # A header over several columns is written above the first of them.
        above = upper[number] or (above if lower[number] is not None else None)
        parts = dict.fromkeys(str(each) for each in (above, lower[number]) if each is not None)
        found[number] = _heading(number, list(parts))
    _find_owners(found.values())
    seen: Counter[str] = Counter()
    for each in found.values():
        text = quotable(name_key(each.header)) or f"#{each.number}"
        seen[text] += 1
        each.key = f"{seen[text]} {text}"
    return found


def _word_of(header: str) -> tuple[str | None, bool]:
    """What a header means, and whether it says no more than that."""

    def look_up(words: list[str]) -> str | None:
        return next((key for key in _WORDS if " ".join(words) in known(f"header.{key}")), None)

    words = words_of(header).split()
    if len(header) > 1 and (word := look_up(words)):
        return word, True
    if not header.isalpha() or not header.istitle():
        words = words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header)).split()
    bare = [each for each in words if not each.isdecimal()]
    bare = [each for each in bare if each not in known("header.numbering")]
    if header in ("#", "№") or (len(words) > 1 and (word := look_up(bare))):
        return ("remark", True) if len(header) == 1 else (word, False)
    # "Team 1 score", "Score of player 2" or "Team 1 player 2".
    parts = {look_up([each]) for each in bare}
    if len(bare) > 1 and parts <= {"player", "side", "winner", "loser", "total", "place"}:
        return next((each for each in ("total", "place", "player") if each in parts), None), False
    return None, False


def _heading(number: int, parts: list[str]) -> Heading:
    """Of two header rows, one says what the column is and the other may say whose."""
    meanings = [_word_of(part) for part in parts]
    owner = next((part for part, (word, _) in zip(parts, meanings, strict=True) if not word), "")
    word, exact = next((each for each in reversed(meanings) if each[0]), (None, False))
    if len(parts) == 2 and not meanings[1][0] and word not in ("total", "place", "winner"):
        # A name under a label such as "Players" or "Thousand".
        word, owner = None, parts[1]
    return Heading(number, " ".join(parts), word, exact and len(parts) == 1, owner)


def _find_owners(columns: Collection[Heading]) -> None:
    """Reads "Anna score" as Anna's if others' end so too, for Mary Place is a name."""
    split = {}
    for each in columns:
        name, _, last = each.header.replace("_", " ").rpartition(" ")
        if each.word is None and name:
            split[each.number] = name.strip(" :-"), _word_of(last)[0]
    if sum(word == "total" for _, word in split.values()) >= 2:
        for each in columns:
            name, word = split.get(each.number, ("", None))
            if word in ("total", "place", "winner"):
                # Beside "Anna", "Anna total" is her running total.
                is_extra = word == "total" and any(other.header == name for other in columns)
                each.word, each.owner = "remark" if is_extra else word, name
    # Beside a player's score, any other column of theirs is a remark.
    scored = tuple(f"{each.owner} " for each in columns if each.word == "total" and each.owner)
    for each in columns:
        if each.word is None and each.header.replace("_", " ").startswith(scored):
            each.word = "remark"


def _completes(lower: Row, upper: Row) -> bool:
    """Whether the row under a header is its second half, and not a first row of names."""
    if not is_heading(lower) or lower.cells == upper.cells:
        return False
    under_gaps = any(upper[column] is None for column in lower.filled())
    return under_gaps and not any(map(is_absent, lower.filled().values()))


def _leans_on(lower: Row, upper: Row) -> bool:
    """Whether a header needs the row above it, which could as well be a title."""
    if not is_heading(upper):
        return False
    words = [_word_of(str(value))[0] for value in lower.filled().values()]
    if words.count("total") >= 2 and "player" not in words:
        return True
    return any(
        is_a("header.date", value) and lower[column] in (None, value)
        for column, value in upper.filled().items()
    )
