import datetime as dt
import io
import random
import zipfile
from pathlib import Path

import pytest
from openpyxl.utils.datetime import MAC_EPOCH

from scorekeeper.leagues.spreadsheets import SpreadsheetError
from tests.leagues.spreadsheets.files import (
    CANASTA,
    SHEET,
    games,
    read,
    refusal,
    told,
    with_sheet_xml,
    xlsx,
    zipped,
)

HEADER = ["Дата", "Анна", "Борис"]
RESULTS = [("2025-01-13", {"Анна": 1005, "Борис": -120})]


def by_hand(cell, dimension="A1:C2", doctype="", more=""):
    header = "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in [*HEADER, "Вера"])
    return with_sheet_xml(
        f'{doctype}<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
        f'<dimension ref="{dimension}"/><sheetData><row r="1">{header}</row>'
        f'<row r="2"><c><v>45670</v></c><c><v>1005.0</v></c>{cell}</row>{more}'
        "</sheetData></worksheet>"
    )


@pytest.mark.parametrize(
    "date",
    [dt.date(2025, 1, 13), dt.datetime.fromisoformat("2025-01-13 19:30"), 45670.8, "13.1.25"],
)
def test_dates_may_be_cells_serial_numbers_or_text(date):
    rows = [["Зима"], [], HEADER, [date, "1 005", -120.0], ["Итого", "=SUM(B4:B4)", "=SUM(C4:C4)"]]
    assert games(xlsx(rows)) == RESULTS


def test_serial_numbers_follow_the_workbooks_1904_calendar():
    assert games(xlsx([HEADER, [45670 - 1462, 1005, -120]], epoch=MAC_EPOCH)) == RESULTS


@pytest.mark.parametrize(
    "cells",
    [
        "<c><f>0-120</f><v>-120</v></c>",
        '<c t="n"><f aca="false">-1.2*100</f><v>-119.99999999999999</v></c>',
        '<c><v>-120</v></c><c t="str"><f>IF(1,"",5)</f><v></v></c>',
    ],
    ids=["Excel", "LibreOffice", "an empty result"],
)
def test_a_formula_is_read_by_its_saved_value(cells):
    assert games(by_hand(cells)) == RESULTS


@pytest.mark.parametrize("dimension", ["A1:A1", "A1:XFD1048576"])
def test_a_sheet_is_as_large_as_its_values_whatever_it_declares(dimension):
    assert games(by_hand('<c><v>-120</v></c><c r="XFD2" s="0"/>', dimension=dimension)) == RESULTS


def saved(format_):
    return (Path(__file__).parent / f"libreoffice/club.{format_}").read_bytes()


def ods(rows=1, columns=1, text=""):
    """LibreOffice's file, with one more value after so many empty rows and columns."""
    with zipfile.ZipFile(io.BytesIO(saved("ods"))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    more = (
        f'<table:table table:name="Far"><table:table-row table:number-rows-repeated="{rows}"/>'
        f'<table:table-row><table:table-cell table:number-columns-repeated="{columns}"/>'
        f'<table:table-cell office:value-type="string"><text:p>x{text}</text:p></table:table-cell>'
        "</table:table-row></table:table></office:spreadsheet>"
    )
    content = parts["content.xml"].replace(b"</office:spreadsheet>", more.encode())
    return zipped(parts | {"content.xml": content})


WORKBOOKS = ["ods", "xls", "xlsx"]


@pytest.mark.parametrize("format_", [*WORKBOOKS, "csv"])
def test_a_sheet_that_libreoffice_saved_is_read_as_it_shows(format_):
    found, doubts = told(saved(format_))
    assert found == [
        "03-07 Ольга 1010, Пётр 480, Римма -60",
        "03-07 Ольга 220, Пётр 1000",
        "03-14 Пётр 0, Римма 1025",
    ]
    assert doubts == ([] if format_ == "csv" else [("hidden_zero", 6, 6)])


@pytest.mark.parametrize("format_", WORKBOOKS)
def test_the_other_sheets_that_libreoffice_saved(format_):
    data = saved(format_)
    assert read(data).names == ("Зима", "Pairs", "Error", "No zeros")
    assert told(data, CANASTA, sheet="Pairs") == (
        ["03-07 Olga+Piotr 5230, Rita+Sandro 2975", "03-14 Olga+Piotr 1800, Rita+Sandro 5005"],
        [],
    )
    assert refusal(data, sheet="Error") == ("bad_number", 2, "Rita")
    assert told(data, sheet="No zeros")[0] == ["03-07 Olga 1010, Piotr 480"]
    assert told(data, sheet="No zeros", hidden_zeros=True) == (
        ["03-07 Olga 1010, Piotr 480, Rita 0"],
        [],
    )


@pytest.mark.parametrize("format_", WORKBOOKS)
def test_a_damaged_workbook_is_read_or_refused_and_nothing_else(format_):
    chance, codes = random.Random(1), set()
    for _ in range(15):
        data = bytearray(saved(format_))
        for _ in range(8):
            data[chance.randrange(8, len(data))] = chance.randrange(256)
        try:
            read(bytes(data))
        except SpreadsheetError as error:
            codes.add(error.code)
    assert codes & {"damaged_file", "unsupported_format"}


def test_a_view_without_zeros_hides_them_all_unless_that_leaves_no_game():
    rows = [[*HEADER, "Вера"], [45670, 1005, 0, 30], [45670, 1005, 0]]
    data = xlsx(rows, then=lambda sheet: setattr(sheet.sheet_view, "showZeros", False))
    assert told(data) == (
        ["01-13 Анна 1005, Вера 30", "01-13 Анна 1005, Борис 0"],
        [("hidden_zero", 2, 3), ("hidden_zero_counted", 3, 3)],
    )


def test_a_total_merged_down_makes_partners_in_a_long_sheet_and_no_second_game_in_a_wide_one():
    long = [["Date", "Game", "Player", "Total"], [45670, 1, "A", 50], [None, None, "B"]]
    long += [[None, None, "C", 20], [None, None, "D"]]
    data = xlsx(long, merged="A2:A5 B2:B5 D2:D3 D4:D5")
    assert told(data, CANASTA) == (["01-13 A+B 50, C+D 20"], [])
    wide = [[*HEADER, "Notes"], [45670, 1005, -120, "a long"], [None, None, None, "evening"]]
    assert games(xlsx(wide, merged="A2:A3 B2:B3 C2:C3")) == RESULTS


@pytest.mark.parametrize(
    ("value", "code"),
    [
        ("=B2", "formula_without_value"),
        ("#DIV/0!", "bad_number"),
        (True, "bad_number"),
        (dt.date(2025, 1, 1), "bad_number"),
        (1.005, "not_whole"),
    ],
)
def test_a_cell_that_is_no_total_is_refused(value, code):
    assert refusal(xlsx([HEADER, [], [45670, 1, value]])) == (code, 3, "Борис")


def test_the_first_sheet_with_a_header_is_read_unless_another_is_named():
    data = xlsx([["Notes"]], [HEADER, [45670, 1005, -120]], [HEADER, [45671, 1, 2]])
    assert games(data) == RESULTS
    assert (read(data).name, read(data).names) == ("Sheet2", ("Sheet1", "Sheet2", "Sheet3"))
    assert games(data, sheet="Sheet3")[0][0] == "2025-01-14"
    assert refusal(data, sheet="Other")[0] == "no_such_sheet"


FILES = {
    "xls": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "unsupported_format"),
    "ods": (lambda: zipped({"mimetype": "", "content.xml": ""}), "unsupported_format"),
    "another zip": (lambda: zipped({"word/document.xml": ""}), "not_a_spreadsheet"),
    "no cells": (lambda: xlsx([]), "empty_file"),
    "cut short": (lambda: xlsx([HEADER])[:900], "damaged_file"),
    "broken XML": (lambda: by_hand("<c>"), "damaged_file"),
    "XML entities": (
        lambda: by_hand("<c><v>&n;</v></c>", doctype='<!DOCTYPE w [<!ENTITY n "5">]>'),
        "damaged_file",
    ),
    "huge as sent": (lambda: bytes(11 << 20), "file_too_large"),
    "huge unpacked": (lambda: zipped({SHEET: bytes(26 << 20)}), "file_too_large"),
    "all tags": (lambda: zipped({SHEET: b"<c/>" * 3_000_001}), "file_too_large"),
    "a far cell in ODS": (lambda: ods(rows=190_000, columns=1000), "sheet_too_large"),
    "endless spaces in ODS": (lambda: ods(text='<text:s text:c="900000000"/>'), "sheet_too_large"),
    "XLS cut short": (lambda: saved("xls")[:3000], "unsupported_format"),
    "a far row": (lambda: by_hand("", more='<row r="999999999"/>'), "sheet_too_large"),
    "a far column": (lambda: by_hand('<c r="XFD2"><v>1</v></c>'), "sheet_too_large"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(name):
    make, code = FILES[name]
    assert refusal(make())[0] == code
