"""Spreadsheets for the tests, and a short way to see what was read."""

import datetime as dt
import io
import zipfile
from dataclasses import replace
from zoneinfo import ZoneInfo

import pytest
from openpyxl import Workbook

from scorekeeper.leagues.spreadsheets import (
    Choices,
    Setting,
    SpreadsheetError,
    lay_out,
    read_games,
    read_spreadsheet,
)

SHEET = "xl/worksheets/sheet1.xml"
THOUSAND = Setting(
    dates=(dt.date(2024, 9, 1), dt.date(2025, 6, 30)),
    zone=ZoneInfo("Europe/Warsaw"),
    sides={2: 2, 3: 3, 4: 4},
    titles=("thousand", "Тысяча"),
)
CANASTA = replace(THOUSAND, sides={2: 2, 4: 2}, titles=("canasta",))


def read(data, **options):
    return read_spreadsheet(data.encode() if isinstance(data, str) else data, **options)


def told(data, setting=THOUSAND, **choices):
    """The games as "03-07 Olga* 10, Piotr 20", with a star for a named winner; and the doubts."""
    data = data.encode() if isinstance(data, str) else data
    layout = lay_out(data, Choices(**choices), setting)
    found = [
        f"{game.date:%m-%d} "
        + ", ".join(
            f"{'+'.join(side.names)}{'*' * (at in game.winners)} {side.total}"
            for at, side in enumerate(game.sides)
        )
        for game in read_games(layout).games
    ]
    return found, [(each.code, each.row, each.column) for each in layout.doubts]


def games(data, **options):
    return [
        (str(game.date), {"+".join(side.names): side.total for side in game.sides})
        for game in read(data, **options).games
    ]


def refusal(data, **options):
    with pytest.raises(SpreadsheetError) as caught:
        read(data, **options)
    return caught.value.code, caught.value.row, caught.value.column


def xlsx(*sheets, epoch=None, merged="", then=None):
    book = Workbook()
    book.remove(book.active)
    book.epoch = epoch or book.epoch
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet{number}")
        for row in rows:
            sheet.append(row)
    for area in merged.split():
        sheet.merge_cells(area)
    if then:
        then(sheet)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(parts):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def with_sheet_xml(xml):
    """A workbook whose sheet is written by hand, as another program would write it."""
    with zipfile.ZipFile(io.BytesIO(xlsx([]))) as archive:
        return zipped({name: archive.read(name) for name in archive.namelist()} | {SHEET: xml})
