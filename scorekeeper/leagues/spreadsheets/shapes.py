"""The two shapes: a row for each game (wide), or a row for each player in a game (long)."""

import datetime as dt
from collections import Counter, defaultdict
from typing import NamedTuple

from scorekeeper.leagues.spreadsheets.errors import SpreadsheetCode
from scorekeeper.leagues.spreadsheets.grid import Row
from scorekeeper.leagues.spreadsheets.header import Role
from scorekeeper.leagues.spreadsheets.names import check_distinct, name_key, read_names
from scorekeeper.leagues.spreadsheets.sheet import SheetGame, SheetSide
from scorekeeper.leagues.spreadsheets.table import Table
from scorekeeper.leagues.spreadsheets.totals import read_total


class Found(NamedTuple):
    """The games, and the rows and columns they came from."""

    games: list[SheetGame]
    rows: list[Row]
    columns: set[int | None]


def read_wide(table: Table) -> Found:
    names = {
        column: read_names(table.cell(table.header, column))
        for column, role in table.roles.items()
        if role is None
    }
    if len(names) < 2:
        raise table.missing(Role.PLAYER)
    rows = table.results(names)
    if _ends_with_bare_sums(table, rows, set(names)):
        rows.pop()
    games = []
    for row, date in zip(rows, table.dates(rows), strict=True):
        cells = {column: table.cell(row, column) for column in row.cells if column in names}
        sides = tuple(SheetSide(names[column], read_total(cell)) for column, cell in cells.items())
        check_distinct((name, cell) for column, cell in cells.items() for name in names[column])
        games.append(SheetGame(row.number, date, sides))
    return Found(games, rows, {table.date_column, *names})


def _ends_with_bare_sums(table: Table, rows: list[Row], columns: set[int]) -> bool:
    """A totals row with no label is told from a game with no date by adding up."""
    if len(rows) < 3 or table.date_column in rows[-1].cells:
        return False
    sums: Counter[int] = Counter()
    for row in rows:
        for column in columns.intersection(row.cells):
            sums[column] += read_total(table.cell(row, column)) * (-1 if row is rows[-1] else 1)
    return not any(sums.values())


def read_long(table: Table) -> Found:
    player, total = table.require(Role.PLAYER), table.require(Role.TOTAL)
    side = table.column(Role.SIDE)
    # Clubs that number the games of each round or table afresh need those columns too.
    labels = [
        column for role in (Role.GAME, Role.ROUND, Role.TABLE) if (column := table.column(role))
    ]
    if not labels:
        raise table.missing(Role.GAME)
    rows = table.results({player, total})
    if rows and rows[-1].cells.keys() == {total}:
        rows.pop()  # a sum with no label
    by_game: defaultdict[tuple[dt.date, tuple[str, ...]], list[Row]] = defaultdict(list)
    for row, date in zip(rows, table.dates(rows), strict=True):
        game = name_key(table.cell(row, labels[0]).text)
        by_game[date, (game, *(_label(row, column) for column in labels[1:]))].append(row)
    games = [
        SheetGame(lines[0].number, date, _sides(table, lines, player, total, side))
        for (date, _), lines in by_game.items()
    ]
    return Found(games, rows, {table.date_column, player, total, side, *labels})


def _label(row: Row, column: int | None) -> str:
    return "" if column is None else name_key(str(row.cells.get(column, "")))


def _sides(
    table: Table, rows: list[Row], player: int, total: int, side: int | None
) -> tuple[SheetSide, ...]:
    cells = {row.number: table.cell(row, player) for row in rows}
    names = {number: read_names(cell) for number, cell in cells.items()}
    check_distinct((name, cells[number]) for number in names for name in names[number])
    by_side: defaultdict[str | int, list[Row]] = defaultdict(list)
    for row in rows:
        by_side[_label(row, side) or row.number].append(row)
    return tuple(
        SheetSide(
            tuple(name for row in partners for name in names[row.number]),
            _shared_total(table, partners, total),
        )
        for partners in by_side.values()
    )


def _shared_total(table: Table, partners: list[Row], column: int) -> int:
    """The side's total, written beside one partner or the same beside each."""
    written = [row for row in partners if column in row.cells] or partners
    first, *others = (table.cell(row, column) for row in written)
    total = read_total(first)
    for other in others:
        if read_total(other) != total:
            raise other.error(SpreadsheetCode.PARTNERS_DIFFER, other_row=first.row)
    return total
