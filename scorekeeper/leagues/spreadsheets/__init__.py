"""Past results from a club's spreadsheet: CSV, XLSX, XLS, ODS or a BG Stats export.

    layout = lay_out(data, Choices(...), Setting(...))   # the cells, and a role for each column
    sheet = read_games(layout)                           # its games; see also layout.doubts
    plan = plan_import(sheet.games, members=..., imported=..., starts=..., ends=..., sides=...)
    plan.add, plan.replace, plan.new_names      # what to store
    plan.already_imported, plan.outside_season  # what to report

None of these stores anything, so a preview and an import make the same calls. Every refusal is a
`SpreadsheetError`: a `SpreadsheetCode`, the row and column at fault, and values for a sentence.
Rows and columns count from 1, as a spreadsheet shows them.
"""

from scorekeeper.leagues.spreadsheets.cells import DateOrder, name_key
from scorekeeper.leagues.spreadsheets.columns import Choices, Layout, Setting
from scorekeeper.leagues.spreadsheets.errors import SpreadsheetCode, SpreadsheetError
from scorekeeper.leagues.spreadsheets.page import MAX_BYTES, Role
from scorekeeper.leagues.spreadsheets.plan import (
    ImportedGame,
    Plan,
    PlannedGame,
    PlannedSide,
    Player,
    plan_import,
)
from scorekeeper.leagues.spreadsheets.reading import (
    Column,
    Sheet,
    SheetGame,
    SheetSide,
    lay_out,
    read_games,
    read_spreadsheet,
)

__all__ = [
    "MAX_BYTES",
    "Choices",
    "Column",
    "DateOrder",
    "ImportedGame",
    "Layout",
    "Plan",
    "PlannedGame",
    "PlannedSide",
    "Player",
    "Role",
    "Setting",
    "Sheet",
    "SheetGame",
    "SheetSide",
    "SpreadsheetCode",
    "SpreadsheetError",
    "lay_out",
    "name_key",
    "plan_import",
    "read_games",
    "read_spreadsheet",
]
