"""A cell that knows where it is, so that a refusal can say."""

import unicodedata
from typing import NamedTuple

from scorekeeper.leagues.spreadsheets.errors import SpreadsheetCode, SpreadsheetError
from scorekeeper.leagues.spreadsheets.grid import Value


class Cell(NamedTuple):
    row: int
    column: str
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
        return SpreadsheetError(code, self.row, self.column, value=self.text, **values)
