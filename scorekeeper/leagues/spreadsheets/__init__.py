"""Past results from a club's spreadsheet, CSV or XLSX.

    sheet = read_spreadsheet(data, date_order=None, ignore_columns=(), ignore_rows=())
    plan = plan_import(sheet.games, members=..., imported=..., starts=..., ends=..., sides=...)
    plan.add, plan.replace, plan.new_names     # what to store
    plan.already_imported, plan.outside_season  # what to report

Neither stores anything, so a preview and an import run the same two calls. Every refusal is a
`SpreadsheetError`: a `SpreadsheetCode`, the row and column at fault, and values for a sentence.
Rows and columns count from 1, as a spreadsheet shows them.
"""

from scorekeeper.leagues.spreadsheets.dates import DateOrder
from scorekeeper.leagues.spreadsheets.directory import Player
from scorekeeper.leagues.spreadsheets.errors import SpreadsheetCode, SpreadsheetError
from scorekeeper.leagues.spreadsheets.grid import MAX_BYTES
from scorekeeper.leagues.spreadsheets.names import name_key
from scorekeeper.leagues.spreadsheets.plan import (
    ImportedGame,
    Plan,
    PlannedGame,
    PlannedSide,
    plan_import,
)
from scorekeeper.leagues.spreadsheets.reading import read_spreadsheet
from scorekeeper.leagues.spreadsheets.sheet import Column, Sheet, SheetGame, SheetSide

__all__ = [
    "MAX_BYTES",
    "Column",
    "DateOrder",
    "ImportedGame",
    "Plan",
    "PlannedGame",
    "PlannedSide",
    "Player",
    "Sheet",
    "SheetGame",
    "SheetSide",
    "SpreadsheetCode",
    "SpreadsheetError",
    "name_key",
    "plan_import",
    "read_spreadsheet",
]
