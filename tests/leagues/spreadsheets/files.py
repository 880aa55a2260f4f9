"""Spreadsheets for the tests, and a short way to see what was read."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from scorekeeper.leagues.spreadsheets import SpreadsheetError, read_spreadsheet

SHEET = "xl/worksheets/sheet1.xml"


def read(data, **options):
    return read_spreadsheet(data.encode() if isinstance(data, str) else data, **options)


def games(data, **options):
    return [
        (str(game.date), {"+".join(side.names): side.total for side in game.sides})
        for game in read(data, **options).games
    ]


def refusal(data, **options):
    with pytest.raises(SpreadsheetError) as caught:
        read(data, **options)
    return caught.value.code, caught.value.row, caught.value.column


def xlsx(*sheets, epoch=None):
    book = Workbook()
    book.remove(book.active)
    book.epoch = epoch or book.epoch
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet{number}")
        for row in rows:
            sheet.append(row)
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
