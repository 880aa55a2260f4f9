"""Has LibreOffice save the files in this folder. The tests only read them.

python tests/leagues/spreadsheets/libreoffice/save.py
"""

import datetime as dt
import subprocess
import tempfile
from pathlib import Path

from openpyxl import Workbook
from openpyxl.styles import PatternFill

MARCH_7, MARCH_14 = dt.date(2025, 3, 7), dt.date(2025, 3, 14)
# Semicolons, double quotes, Windows-1251, and cells as they are shown.
RUSSIAN_CSV = "csv:Text - txt - csv (StarCalc):59,34,34,1,,1049,false,true,true"
SHEETS = {
    "Зима": [
        ["Клуб «Бочка»"],
        [],
        ["Дата", "Ольга", None, "Пётр", None, "Римма", None],
        [None, *["Очки", "Место"] * 3],
        [MARCH_7, 1010, 1, 480, 2, -60, 3],
        [None, 220, 2, 1000, 1, "=Pairs!B9*1", None],
        ["Итого", "=B5+B6", None, "=D5+D6", None, "=F5+F6"],
        [MARCH_14, "—", None, 0, 2, 1025, 1],
    ],
    "Pairs": [
        ["Date", "Olga", "Piotr", "Rita", "Sandro"],
        [MARCH_7, 5230, None, 2975, None],
        [MARCH_14, 1800, None, 5005, None],
    ],
    "Error": [["Date", "Olga", "Piotr", "Rita"], [MARCH_7, 1010, 480, "=1/0"]],
    "No zeros": [["Date", "Olga", "Piotr", "Rita"], [MARCH_7, 1010, 480, 0]],
    "Hidden": [["Date", "Olga", "Piotr"], [MARCH_7, 1, 2]],
}
MERGED = {
    "Зима": "A1:G1 A3:A4 B3:C3 D3:E3 F3:G3 A5:A6",
    "Pairs": "B2:C2 D2:E2 B3:C3 D3:E3",
}


def workbook():
    book = Workbook()
    book.remove(book.active)
    for name, rows in SHEETS.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for area in MERGED.get(name, "").split():
            sheet.merge_cells(area)
    book["Зима"]["F6"].number_format = "0;-0;;@"
    book["Pairs"]["XFD1"].fill = PatternFill("solid", fgColor="FFCC00")
    book["No zeros"]["D2"].number_format = "#"
    book["Hidden"].sheet_state = "hidden"
    return book


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        workbook().save(source := Path(scratch, "club.xlsx"))
        for format_ in ("ods", "xls", "xlsx", RUSSIAN_CSV):
            profile = f"-env:UserInstallation={Path(scratch).as_uri()}"
            options = ["--headless", "--convert-to", format_, "--outdir", Path(__file__).parent]
            subprocess.run(["soffice", profile, *options, source], check=True)
