"""The ZIP archive that an XLSX file is, unpacked within a limit."""

import io
import zipfile
import zlib

from scorekeeper.leagues.spreadsheets.errors import SpreadsheetCode, SpreadsheetError
from scorekeeper.leagues.spreadsheets.grid import MEGABYTE

MAX_UNPACKED = 25 * MEGABYTE
MAX_PARTS = 1000
MAX_TAGS = 3_000_000  # parsing costs by the tag; a real workbook reaches MAX_UNPACKED about here
_OTHER_FORMATS = {"content.xml": "ods", "Index/Document.iwa": "numbers", "xl/workbook.bin": "xlsb"}


def unpack(data: bytes) -> bytes:
    """The same archive without compression, so that nothing in it can grow when it is read."""
    unpacked = io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(unpacked, "w") as target:
            parts = {part.filename: part for part in source.infolist()}
            _check(parts)
            for name, part in parts.items():
                with source.open(part) as content:
                    # Asking for a size bounds the work even if the archive understates it.
                    target.writestr(name, content.read(part.file_size))
    except SpreadsheetError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, ValueError) as why:
        raise SpreadsheetError(SpreadsheetCode.DAMAGED_FILE) from why
    if unpacked.getvalue().count(b"<") > MAX_TAGS:
        raise _too_large()
    return unpacked.getvalue()


def _too_large() -> SpreadsheetError:
    return SpreadsheetError(SpreadsheetCode.FILE_TOO_LARGE, megabytes=MAX_UNPACKED // MEGABYTE)


def _check(parts: dict[str, zipfile.ZipInfo]) -> None:
    if len(parts) > MAX_PARTS or sum(part.file_size for part in parts.values()) > MAX_UNPACKED:
        raise _too_large()
    for name, format_ in _OTHER_FORMATS.items():
        if name in parts:
            raise SpreadsheetError(SpreadsheetCode.UNSUPPORTED_FORMAT, format=format_)
    usual = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if not any(name.startswith("xl/") for name in parts) or any(
        part.compress_type not in usual for part in parts.values()
    ):
        raise SpreadsheetError(SpreadsheetCode.NOT_A_SPREADSHEET)
