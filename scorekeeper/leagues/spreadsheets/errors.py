"""Why a spreadsheet was refused."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

MAX_QUOTED = 80


class SpreadsheetCode(StrEnum):
    """Beside each code, the `values` that come with it."""

    # The file as a whole.
    EMPTY_FILE = "empty_file"
    FILE_TOO_LARGE = "file_too_large"  # megabytes (the limit, packed or unpacked)
    SHEET_TOO_LARGE = "sheet_too_large"  # rows, columns (the limits)
    UNSUPPORTED_FORMAT = "unsupported_format"  # format: xls (or locked xlsx), ods, numbers, ...
    NOT_A_SPREADSHEET = "not_a_spreadsheet"
    DAMAGED_FILE = "damaged_file"
    NO_SUCH_SHEET = "no_such_sheet"  # value
    NO_HEADER = "no_header"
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
    BAD_NUMBER = "bad_number"  # value
    NOT_WHOLE = "not_whole"  # value
    NUMBER_TOO_LARGE = "number_too_large"  # value, maximum
    BAD_NAME = "bad_name"  # value
    NAME_TOO_LONG = "name_too_long"  # value, maximum
    PARTNERS_DIFFER = "partners_differ"  # value, other_row


class SpreadsheetError(ValueError):
    """`column` is the header's text, or the column's letter when it has no header."""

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
        super().__init__(code, row, column)
        self.code = code
        self.row = row
        self.column = None if column is None else quotable(column)
        self.values = {
            name: quotable(value) if isinstance(value, str) else value
            for name, value in values.items()
        }

    def __str__(self) -> str:
        details = {"row": self.row, "column": self.column, **self.values}
        return " ".join([self.code, *(f"{k}={v!r}" for k, v in details.items() if v is not None)])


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
