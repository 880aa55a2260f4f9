"""One sheet of a workbook: XLSX by openpyxl, XLS by xlrd, and ODS by calamine.

calamine reads all three, but gives "#REF!" as an empty cell, which here means "did not play", and
knows no number formats. For ODS, `_OdsNotes` finds what it leaves out.
"""

import datetime as dt
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any, Protocol

import xlrd
from defusedxml import ElementTree
from openpyxl import Workbook, load_workbook
from openpyxl.utils.cell import range_boundaries
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from scorekeeper.leagues.spreadsheets.cells import EXCEL_EPOCH, Value
from scorekeeper.leagues.spreadsheets.errors import (
    SpreadsheetCode,
    SpreadsheetError,
    on_sheet,
    quotable,
)
from scorekeeper.leagues.spreadsheets.page import (
    HIDDEN_ZERO,
    MAX_CELLS,
    MAX_TITLE_ROWS,
    MEGABYTE,
    Area,
    Line,
    Page,
    check_size,
    dated_header,
    find_header,
    rows_of,
    too_large,
)

MAX_UNPACKED = 25 * MEGABYTE
MAX_PARTS = 1000
MAX_TAGS = 3_000_000  # parsing costs by the tag; a real workbook reaches MAX_UNPACKED about here
MAX_SHEETS_TRIED = 20
LAST_ROW = 1_048_576
_OTHER_FORMATS = {"Index/Document.iwa": "numbers", "xl/workbook.bin": "xlsb"}


class _Book(Protocol):
    epoch: dt.date
    visible: tuple[str, ...]

    def lines(self, name: str) -> Iterator[Line]: ...

    def merged(self, name: str) -> list[Area]: ...


def read_workbook(data: bytes, sheet: str | None) -> Page:
    """The named sheet, or else the first visible one that has a header."""
    try:
        book = _open_archive(data) if data.startswith(b"PK") else _Xls(data)
        with on_sheet(None, book.visible):
            name = _choose(book, sheet)
        with on_sheet(name, book.visible):
            page = Page(list(rows_of(book.lines(name))), name, book.visible, book.epoch)
            page.merge(book.merged(name))
        return page
    except SpreadsheetError:
        raise
    except Exception as error:  # these libraries let a damaged file raise almost anything
        raise SpreadsheetError(SpreadsheetCode.DAMAGED_FILE) from error


def _choose(book: _Book, wanted: str | None) -> str:
    if wanted is not None:
        if wanted not in book.visible:
            raise SpreadsheetError(SpreadsheetCode.NO_SUCH_SHEET, value=wanted)
        return wanted
    headed = []
    for name in book.visible[:MAX_SHEETS_TRIED]:
        with on_sheet(name, book.visible):
            top = list(islice(rows_of(book.lines(name)), MAX_TITLE_ROWS))
        if dated_header(top):
            return name
        if find_header(top):
            headed.append(name)
    return (headed or book.visible)[0]


def _value(value: object) -> Value | None:
    if isinstance(value, dt.datetime):
        return value.date()
    if isinstance(value, str | int | float | dt.date | None) and not isinstance(value, bool):
        return value
    return str(value)


@lru_cache(maxsize=256)
def _hides_zero(number_format: str) -> bool:
    """A format's third section is for zero. Without one, "#" alone shows nothing for it."""
    sections = re.sub(r"\[[^]]*]", "", number_format).split(";")
    if len(sections) > 2:
        return "0" not in sections[2] and "general" not in sections[2].lower()
    return "#" in sections[0] and "0" not in sections[0]


# XLSX and ODS are ZIP archives.


def _open_archive(data: bytes) -> _Book:
    """Packed again without compression, so that nothing in it can grow when it is read."""
    unpacked = io.BytesIO()
    huge = SpreadsheetError(SpreadsheetCode.FILE_TOO_LARGE, megabytes=MAX_UNPACKED // MEGABYTE)
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(unpacked, "w") as target:
        parts = {part.filename: part for part in source.infolist()}
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts.values()) > MAX_UNPACKED:
            raise huge
        reader = _reader_for(parts)
        for name, part in parts.items():
            with source.open(part) as content:
                # Asking for a size bounds the work even if the archive understates it.
                target.writestr(name, content.read(part.file_size))
    if unpacked.getvalue().count(b"<") > MAX_TAGS:
        raise huge
    return reader(unpacked.getvalue())


def _reader_for(parts: dict[str, zipfile.ZipInfo]) -> Callable[[bytes], _Book]:
    for name, format_ in _OTHER_FORMATS.items():
        if name in parts:
            raise SpreadsheetError(SpreadsheetCode.UNSUPPORTED_FORMAT, format=format_)
    usual = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if all(part.compress_type in usual for part in parts.values()):
        is_excel = any(name.startswith("xl/") for name in parts)
        # calamine would take an archive that is both for XLSX, whose size was not checked.
        if is_excel or "content.xml" in parts:
            return _Xlsx if is_excel else _Ods
    raise SpreadsheetError(SpreadsheetCode.NOT_A_SPREADSHEET)


class _Xlsx:
    """openpyxl parses with defusedxml when that is installed, as it is here."""

    _FORMULA_WITHOUT_VALUE = re.compile(rb"(?:</f>|<f [^<>]{0,200}/>)(?:<v ?/>|<v></v>)?</c>")
    _MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})["']""")
    _ZEROS_OFF = re.compile(rb"""<[\w:]*sheetView\s[^<>]{0,500}showZeros=["'](?:0|false)""")

    def __init__(self, data: bytes) -> None:
        self._data, self._archive = data, zipfile.ZipFile(io.BytesIO(data))
        self._book = self._open(values=True)
        self.epoch = self._book.epoch.date()
        sheets = self._book.worksheets
        self.visible = tuple(sheet.title for sheet in sheets if sheet.sheet_state == "visible")

    def lines(self, name: str) -> Iterator[Line]:
        xml = self._xml(name)
        zeros_off = bool(self._ZEROS_OFF.search(xml))
        # A formula saved without its value must not pass for an empty cell.
        unsaved = self._FORMULA_WITHOUT_VALUE.search(xml)
        formulas = self._cells(self._open(values=False), name) if unsaved else None
        del xml
        for cells in self._cells(self._book, name):
            line = [None if cell.value is None else _value(cell.value) for cell in cells]
            for at, written in enumerate(next(formulas) if formulas else ()):
                # "str" is a formula that gave "".
                if written.data_type == "f" and line[at] is None and cells[at].data_type != "str":
                    line[at] = written.value if isinstance(written.value, str) else "="
            for at, value in enumerate(line if 0 in line else ()):
                if value == 0 and (zeros_off or _hides_zero(cells[at].number_format)):
                    line[at] = HIDDEN_ZERO
            yield line

    def merged(self, name: str) -> list[Area]:
        areas: list[Any] = [
            range_boundaries(each.decode()) for each in self._MERGED.findall(self._xml(name))
        ]
        return [(top, left, bottom, right) for left, top, right, bottom in areas]

    def _open(self, *, values: bool) -> Workbook:
        source = io.BytesIO(self._data)
        return load_workbook(source, read_only=True, data_only=values, keep_links=False)

    def _cells(self, book: Workbook, name: str) -> Iterator[Any]:
        sheet = book[name]
        sheet.reset_dimensions()  # programs declare too few rows, or count coloured empty ones
        for number, cells in enumerate(sheet.iter_rows(), 1):
            if number > LAST_ROW:
                raise too_large()
            yield cells

    def _xml(self, name: str) -> bytes:
        """The sheet's own part. A read-only workbook gives neither its merges nor its view."""
        sheets = ElementTree.fromstring(self._archive.read("xl/workbook.xml"))
        links = ElementTree.fromstring(self._archive.read("xl/_rels/workbook.xml.rels"))
        sheet = next(each for each in sheets.iterfind(".//{*}sheet") if each.get("name") == name)
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
        return self._archive.read(target[1:] if target.startswith("/") else f"xl/{target}")


class _Xls:
    def __init__(self, data: bytes) -> None:
        try:
            self._book = xlrd.open_workbook(
                file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
            )
        except Exception as error:
            # Any workbook with a password is a file of this kind, and so is a Word document.
            raise SpreadsheetError(SpreadsheetCode.UNSUPPORTED_FORMAT, format="xls") from error
        self.epoch = dt.date(1904, 1, 1) if self._book.datemode else EXCEL_EPOCH
        visible = (sheet for sheet in self._book.sheets() if not sheet.visibility)
        self._sheets = {quotable(sheet.name): sheet for sheet in visible}
        self.visible = tuple(self._sheets)

    def lines(self, name: str) -> Iterator[Line]:
        sheet: Any = self._sheets[name]  # its stubs lack `show_zero_values`
        for row in sheet.get_rows():
            yield [self._read(cell, bool(sheet.show_zero_values)) for cell in row]

    def merged(self, name: str) -> list[Area]:
        areas = self._sheets[name].merged_cells
        return [(top + 1, left + 1, bottom, right) for top, bottom, left, right in areas]

    def _read(self, cell: Any, shows_zeros: bool) -> Value | None:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return str(bool(cell.value))
        if cell.ctype == xlrd.XL_CELL_DATE and 1 <= cell.value < 1_000_000:
            return self.epoch + dt.timedelta(days=int(cell.value))
        if cell.value == 0:
            style = self._book.format_map[self._book.xf_list[cell.xf_index].format_key]
            return 0 if shows_zeros and not _hides_zero(style.format_str or "") else HIDDEN_ZERO
        return _value(cell.value)


class _Ods:
    epoch = EXCEL_EPOCH

    def __init__(self, data: bytes) -> None:
        archive = zipfile.ZipFile(io.BytesIO(data))
        locked = b"encryption-data" in _part(archive, "META-INF/manifest.xml")
        if locked or b"opendocument.spreadsheet" not in _part(archive, "mimetype"):
            raise SpreadsheetError(SpreadsheetCode.UNSUPPORTED_FORMAT, format="odf")
        zeros_off = re.search(rb'"ShowZeroValues"[^<>]{0,80}>false', _part(archive, "settings.xml"))
        self._notes = _OdsNotes(bool(zeros_off))
        ElementTree.XMLParser(target=self._notes).feed(archive.read("content.xml"))
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = self._book.sheets_metadata
        self.visible = tuple(
            each.name for each in sheets if each.visible == SheetVisibleEnum.Visible
        )

    def lines(self, name: str) -> Iterator[Line]:
        shown = self._notes.sheets[name].shown
        lines = self._book.get_sheet_by_name(name).to_python(skip_empty_area=False)
        for row, line in enumerate(lines, 1):
            yield [shown.get((row, at), _value(value)) for at, value in enumerate(line, 1)]

    def merged(self, name: str) -> list[Area]:
        return self._notes.sheets[name].merged


def _part(archive: zipfile.ZipFile, name: str) -> bytes:
    return archive.read(name) if name in archive.namelist() else b""


@dataclass
class _OdsSheet:
    merged: list[Area] = field(default_factory=list)
    # Errors and hidden zeros, by row and column.
    shown: dict[tuple[int, int], Value] = field(default_factory=dict)
    height: int = 0
    width: int = 0


class _OdsNotes:
    """A target for the XML parser. It also refuses a sheet that calamine would fill memory with:
    that library lays out every cell up to the farthest, of all sheets at once.
    """

    _CELLS = ("table-cell", "covered-table-cell")

    def __init__(self, zeros_off: bool) -> None:
        self.sheets: dict[str, _OdsSheet] = {}
        self._zeros_off = zeros_off
        self._sheet = _OdsSheet()
        self._row = self._column = self._rows = self._earlier_cells = self._letters = 0
        self._cell: dict[str, str] = {}
        self._text: list[str] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition("}")[2]
        # Of the two value types, LibreOffice's own comes last, and tells an error.
        named = {key.rpartition("}")[2]: value for key, value in attributes.items()}
        if tag == "table":
            self._earlier_cells += self._sheet.height * self._sheet.width
            self._sheet = self.sheets[named.get("name", "")] = _OdsSheet()
            self._row, self._rows = 1, 0
        elif tag == "table-row":
            self._row, self._column = self._row + self._rows, 1
            self._rows = _count(named, "number-rows-repeated")
        elif tag in self._CELLS:
            self._cell, self._text = named, []
        elif tag == "s":
            self._letters += _count(named, "c")

    def data(self, text: str) -> None:
        self._text.append(text)

    def end(self, tag: str) -> None:
        if tag.rpartition("}")[2] not in self._CELLS:
            return
        cell, row, column, text = self._cell, self._row, self._column, "".join(self._text).strip()
        self._column += _count(cell, "number-columns-repeated")
        if not (text or any("value" in key for key in cell)):
            return
        self._grow(len(text) + len(cell.get("string-value", "")), self._column - column)
        down, across = _count(cell, "number-rows-spanned"), _count(cell, "number-columns-spanned")
        if down * across > 1:
            self._sheet.merged.append((row, column, row + down - 1, column + across - 1))
        if (shown := self._shown(cell, text)) is not None:
            rows, columns = range(row, row + self._rows), range(column, self._column)
            self._sheet.shown |= {(each, at): shown for each in rows for at in columns}

    def _shown(self, cell: dict[str, str], text: str) -> Value | None:
        if cell.get("value-type") == "error":
            return text or "#N/A"
        if cell.get("value") == "0" and (self._zeros_off or "0" not in text):
            return HIDDEN_ZERO
        return None

    def _grow(self, letters: int, columns: int) -> None:
        sheet = self._sheet
        sheet.height, sheet.width = self._row + self._rows - 1, max(sheet.width, self._column - 1)
        self._letters += letters * columns * self._rows
        check_size(sheet.height, sheet.width)
        cells = self._earlier_cells + sheet.height * sheet.width
        if cells > MAX_CELLS // 4 or self._letters > MAX_UNPACKED:
            raise too_large()


def _count(attributes: dict[str, str], name: str) -> int:
    return max(1, int(attributes.get(name, 1)))
