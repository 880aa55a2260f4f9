"""Why a spreadsheet is refused, and what is doubtful in one that is not."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from msgspec import Struct

from scorekeeper.rules.messages import Message
from scorekeeper.rules.refusals import Refusal

MAX_QUOTED = 80


class SpreadsheetCode(StrEnum):
    """Beside each code, the `values` that come with it."""

    # The file as a whole.
    EMPTY_FILE = "empty_file"
    FILE_TOO_LARGE = "file_too_large"  # megabytes (the limit, packed or unpacked)
    SHEET_TOO_LARGE = "sheet_too_large"  # rows, columns (the limits)
    UNSUPPORTED_FORMAT = "unsupported_format"  # format: xls (one that is locked), numbers, ...
    NOT_A_SPREADSHEET = "not_a_spreadsheet"
    DAMAGED_FILE = "damaged_file"
    NO_SUCH_SHEET = "no_such_sheet"  # value
    NO_HEADER = "no_header"  # no column of dates was found; ask for one, or for a date
    NO_SUCH_COLUMN = "no_such_column"  # value
    NO_GAMES = "no_games"
    # A row.
    BROKEN_QUOTES = "broken_quotes"
    MISSING_COLUMN = "missing_column"  # name: game, player or total
    TOO_FEW_SIDES = "too_few_sides"
    WRONG_PLAYER_COUNT = "wrong_player_count"  # players, allowed ("3, 4")
    WRONG_SIDES = "wrong_sides"  # players, sides (the number of equal sides expected)
    REPEATED_PLAYER = "repeated_player"  # value
    AMBIGUOUS_NAME = "ambiguous_name"  # value
    UNKNOWN_MEMBER = "unknown_member"  # value (a name matched to someone who is not a member)
    NOTHING_TO_REPLACE = "nothing_to_replace"
    # A cell.
    REPEATED_COLUMN = "repeated_column"
    UNNAMED_COLUMN = "unnamed_column"  # value
    MISSING_VALUE = "missing_value"
    FORMULA_WITHOUT_VALUE = "formula_without_value"  # value
    BAD_DATE = "bad_date"  # value
    AMBIGUOUS_DATE = "ambiguous_date"  # value; ask for date_order
    MIXED_DATE_ORDER = "mixed_date_order"  # value, other_row
    NO_YEAR = "no_year"  # value; ask for a year
    BAD_NUMBER = "bad_number"  # value
    NOT_WHOLE = "not_whole"  # value
    NUMBER_TOO_LARGE = "number_too_large"  # value, maximum
    BAD_NAME = "bad_name"  # value
    NAME_TOO_LONG = "name_too_long"  # value, maximum
    PARTNERS_DIFFER = "partners_differ"  # value, other_row


class SpreadsheetError(Refusal, ValueError):
    """`column` is the header's text, or the column's letter when it has no header."""

    section = answer = "unreadable"

    code: SpreadsheetCode
    # Two columns may have one header.
    column_number: int | None = None
    # In a workbook: the sheet at fault, and all that could be chosen in its place.
    sheet: str | None = None
    sheets: tuple[str, ...] = ()

    def __init__(
        self,
        code: SpreadsheetCode,
        row: int | None = None,
        column: str | None = None,
        **values: str | int,
    ) -> None:
        super().__init__(code, "", _quoted(values))
        self.args = code, row, column
        self.row = row
        self.column = None if column is None else quotable(column)

    def extras(self) -> dict[str, object]:
        return {
            "rule": self.code.value,
            "row": self.row,
            "column": self.column,
            "column_number": self.column_number,
            "value": self.values.get("value"),
            "sheet": self.sheet,
            "sheets": self.sheets,
        }

    def place(self) -> Message | None:
        return place_of(self.row, self.column)

    def __str__(self) -> str:
        details = {"row": self.row, "column": self.column, **self.values}
        return " ".join([self.code, *(f"{k}={v!r}" for k, v in details.items() if v is not None)])


class DoubtCode(StrEnum):
    """What was assumed, and may be wrong. Beside each code, its `values`."""

    # In the sheet.
    COLUMN_DROPPED = "column_dropped"
    COLUMN_OF_TEXT = "column_of_text"
    COLUMN_SPLITS_GAMES = "column_splits_games"
    ROLE_GUESSED = "role_guessed"  # role
    LOOKS_LIKE_COUNTER = "looks_like_counter"  # value
    LOOKS_LIKE_PLACES = "looks_like_places"
    RUNNING_TOTALS = "running_totals"
    MANY_ZEROS = "many_zeros"
    ONLY_ZEROS = "only_zeros"
    HEADER_CHANGES = "header_changes"
    HIDDEN_ZERO = "hidden_zero"
    HIDDEN_ZERO_COUNTED = "hidden_zero_counted"
    OTHER_GAMES = "other_games"  # value (their titles)
    OTHER_GAMES_COUNTED = "other_games_counted"  # value
    GAME_BY_DATE = "game_by_date"
    DATE_ASSUMED = "date_assumed"  # value
    LOOKS_LIKE_SUM = "looks_like_sum"
    TAKEN_FOR_SUM = "taken_for_sum"
    PARTNERS_ASSUMED = "partners_assumed"
    PARTNERS_MISSING = "partners_missing"
    NO_TOTALS = "no_totals"
    UNKNOWN_WINNER = "unknown_winner"  # value
    PLACE_DECIDES = "place_decides"
    PLACES_DIFFER = "places_differ"
    ENCODING_GUESSED = "encoding_guessed"  # value (the encoding)
    # Against the season.
    SIMILAR_NAME = "similar_name"  # value, other
    ALREADY_LIVE = "already_live"
    RESEMBLES_LIVE = "resembles_live"
    RESEMBLES_IMPORTED = "resembles_imported"
    OUTSIDE_SEASON = "outside_season"  # count
    CANNOT_COUNT = "cannot_count"


class Doubt(Struct, frozen=True):
    code: DoubtCode
    row: int | None = None
    column: int | None = None
    values: dict[str, object] = {}


class Doubts(list[Doubt]):
    """The first few of each kind: a long sheet may give the same cause in every row."""

    MOST_OF_A_KIND = 20

    def add(
        self,
        code: DoubtCode,
        row: int | None = None,
        column: int | None = None,
        **values: str | int,
    ) -> None:
        if [each.code for each in self].count(code) < self.MOST_OF_A_KIND:
            self.append(Doubt(code, row, column, _quoted(values)))

    def once(self, code: DoubtCode, row: int | None = None, column: int | None = None) -> None:
        """For what holds of the whole sheet, at the first place where it shows."""
        if all(each.code is not code for each in self):
            self.append(Doubt(code, row, column))


def place_of(row: int | None, column: str | None) -> Message | None:
    if row is None and column is None:
        return None
    where = "row" if column is None else "column" if row is None else "cell"
    return Message(f"sheet_place.{where}", {"row": row, "column": column})


@contextmanager
def on_sheet(name: str | None, names: tuple[str, ...]) -> Iterator[None]:
    try:
        yield
    except SpreadsheetError as error:
        error.sheet, error.sheets = name, names
        raise


def quotable(text: str) -> str:
    """The file's text, made short and printable so that it can be stored and shown."""
    shown = "".join(char if char.isprintable() else "\ufffd" for char in text[:MAX_QUOTED])
    return shown + "…" * (len(text) > MAX_QUOTED)


def _quoted(values: dict[str, str | int]) -> dict[str, object]:
    return {
        name: quotable(each) if isinstance(each, str) else each for name, each in values.items()
    }
