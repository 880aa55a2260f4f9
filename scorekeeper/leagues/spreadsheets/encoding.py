"""From a text file's bytes to its text."""

import codecs
import re

from scorekeeper.leagues.spreadsheets.errors import SpreadsheetCode, SpreadsheetError

SAMPLE = 4096
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_WORD = re.compile(rb"[A-Za-z\xa8\xb8\xc0-\xff]{2,}")


def decode(data: bytes) -> str:
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    try:
        text = data.decode(marked or _unmarked(data))
    except UnicodeDecodeError as error:
        code = SpreadsheetCode.DAMAGED_FILE if marked else SpreadsheetCode.NOT_A_SPREADSHEET
        raise SpreadsheetError(code) from error
    sample = text[:SAMPLE]
    if len(_CONTROL.findall(sample)) * 20 > len(sample):
        raise SpreadsheetError(SpreadsheetCode.NOT_A_SPREADSHEET)
    return text.removesuffix("\x1a")  # DOS's end of file


def _unmarked(data: bytes) -> str:
    sample = data[:SAMPLE]
    if sample.count(0) * 10 > len(sample):
        return "utf-16-be" if sample[::2].count(0) > sample[1::2].count(0) else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return _windows_code_page(data)
    return "utf-8"


def _windows_code_page(data: bytes) -> str:
    """A Russian word has no ASCII letter in it, while "José" and "Müller" are mostly ASCII.

    General-purpose detectors need more text than a few names.
    """
    words = {word for word in _WORD.findall(data) if not word.isascii()}
    russian = sum(min(word) > 0x7F for word in words)
    return "cp1251" if russian * 2 >= len(words) else "cp1252"
