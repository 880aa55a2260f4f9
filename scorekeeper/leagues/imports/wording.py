"""Why a spreadsheet was refused, in the reader's language."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.leagues.spreadsheets import SpreadsheetCode as Code
from scorekeeper.leagues.spreadsheets import SpreadsheetError
from scorekeeper.plumbing.problems import Unreadable

SENTENCES = {
    Code.EMPTY_FILE: _("The file is empty."),
    Code.FILE_TOO_LARGE: _("The file, or what it unpacks to, is larger than %(megabytes)s MB."),
    Code.SHEET_TOO_LARGE: _(
        "The sheet is too large. The limits are %(rows)s rows and %(columns)s columns."
    ),
    Code.UNSUPPORTED_FORMAT: _(
        "The format “%(format)s” cannot be read. Save the sheet as CSV or XLSX, with no password."
    ),
    Code.NOT_A_SPREADSHEET: _("This file is not a spreadsheet. Save the sheet as CSV or XLSX."),
    Code.DAMAGED_FILE: _("The file is damaged. Open it and save it again."),
    Code.NO_SUCH_SHEET: _("The workbook has no sheet “%(value)s”."),
    Code.NO_HEADER: _("No header was found. It needs a column “date”, and then the players."),
    Code.NO_GAMES: _("There are no games under the header."),
    Code.BROKEN_QUOTES: _("A quotation mark is opened and never closed."),
    Code.MISSING_COLUMN: _("The header has no column “%(name)s”."),
    Code.TOO_FEW_SIDES: _("A game needs the totals of at least two players or pairs."),
    Code.WRONG_PLAYER_COUNT: _(
        "The number of players is %(players)s, and this season allows %(allowed)s."
    ),
    Code.WRONG_SIDES: _(
        "In this season %(players)s players form %(sides)s equal sides. "
        "Partners are written as Anna+Boris, or with a column “side”."
    ),
    Code.REPEATED_PLAYER: _("“%(value)s” is in this game twice."),
    Code.AMBIGUOUS_NAME: _("Several members are called “%(value)s”. Choose one, or rename them."),
    Code.UNKNOWN_MEMBER: _("“%(value)s” is matched to someone who is not a member of this club."),
    Code.NOTHING_TO_REPLACE: _("No imported game has this date and these players."),
    Code.REPEATED_COLUMN: _("The header has this column twice."),
    Code.UNNAMED_COLUMN: _("“%(value)s” stands in a column that has no header."),
    Code.MISSING_VALUE: _("The cell is empty."),
    Code.FORMULA_WITHOUT_VALUE: _(
        "The formula “%(value)s” was saved without its result. Open the file and save it again."
    ),
    Code.BAD_DATE: _("“%(value)s” is not a date."),
    Code.AMBIGUOUS_DATE: _(
        "“%(value)s” can be read with the day first or the month first. "
        "Say which with date_order: dmy or mdy."
    ),
    Code.MIXED_DATE_ORDER: _(
        "“%(value)s” has the day and the month in another order than row %(other_row)s."
    ),
    Code.BAD_NUMBER: _("“%(value)s” is not a number."),
    Code.NOT_WHOLE: _("“%(value)s” is not a whole number."),
    Code.NUMBER_TOO_LARGE: _("“%(value)s” is beyond ±%(maximum)s."),
    Code.BAD_NAME: _("“%(value)s” cannot be a player’s name."),
    Code.NAME_TOO_LONG: _("The name “%(value)s” is longer than %(maximum)s characters."),
    Code.PARTNERS_DIFFER: _("“%(value)s” differs from the partner’s total in row %(other_row)s."),
}


@contextmanager
def spreadsheet_worded() -> Iterator[None]:
    try:
        yield
    except SpreadsheetError as error:
        detail = _place(error) + SENTENCES[error.code] % error.values
        raise Unreadable(
            detail,
            rule=error.code.value,
            row=error.row,
            column=error.column,
            value=error.values.get("value"),
            sheet=error.sheet,
            sheets=error.sheets,
        ) from None


def _place(error: SpreadsheetError) -> str:
    if error.row is None:
        return ""
    if error.column is None:
        return gettext("Row %(row)s: ") % {"row": error.row}
    return gettext("Row %(row)s, column “%(column)s”: ") % {
        "row": error.row,
        "column": error.column,
    }
