import datetime as dt

import pytest
from openpyxl.utils.datetime import MAC_EPOCH

from tests.leagues.spreadsheets.files import (
    SHEET,
    games,
    read,
    refusal,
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


def test_a_sheet_that_understates_its_size_is_read_whole():
    assert games(by_hand("<c><v>-120</v></c>", dimension="A1:A1")) == RESULTS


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
    "declared huge": (lambda: by_hand("", dimension="A1:XFD1048576"), "sheet_too_large"),
    "a far row": (lambda: by_hand("", more='<row r="999999999"/>'), "sheet_too_large"),
    "a far column": (lambda: by_hand('<c r="XFD2"><v>1</v></c>'), "sheet_too_large"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(name):
    make, code = FILES[name]
    assert refusal(make())[0] == code
