"""The backup file: gzipped JSON, one value a line.

A header comes first. Each table follows as its heading and then its rows, which are arrays.
The last line holds the SHA-256 of the others.
"""

import codecs
import gzip
import hashlib
import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from io import BufferedIOBase
from itertools import groupby
from pathlib import Path
from typing import IO

import msgspec
from msgspec import Struct

from scorekeeper.plumbing.problems import Unverified

FORMAT = "scorekeeper-backup"
VERSION = 1
_GZIP_MARK = b"\x1f\x8b"
# A file with no line breaks is not read into memory whole.
_LONGEST_LINE = 256 * 1024 * 1024

Row = Sequence[object]


class Unusable(Unverified):
    """Why a backup cannot be restored, as a sentence for the operator."""


class Header(Struct, frozen=True, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    made_at: datetime
    secret_key: str
    # As (app, name). They say what the tables looked like.
    migrations: list[tuple[str, str]]


class Heading(Struct, frozen=True):
    model: str
    columns: list[str]


Table = tuple[Heading, Iterable[Row]]


class _Label(Struct):
    format: object = None
    version: object = None


def write(file: IO[bytes], header: Header, tables: Iterable[Table]) -> None:
    digest, encoder = hashlib.sha256(), msgspec.json.Encoder()
    with gzip.GzipFile("", "wb", 6, file, mtime=0) as archive:

        def put(value: object) -> None:
            line = encoder.encode(value)
            digest.update(line)
            archive.write(line + b"\n")

        put(header)
        for heading, rows in tables:
            put(heading)
            for row in rows:
                put(row)
        archive.write(_seal(digest.hexdigest()) + b"\n")


def checked_header(path: Path) -> Header:
    """Reads the whole file, and raises `Unusable` unless it is exactly as it was written."""
    lines = _lines(path)
    last = first = next(lines, b"")
    _check_label(first)
    digest = hashlib.sha256()
    for line in lines:
        digest.update(last)
        last = line
    if last != _seal(digest.hexdigest()):
        raise Unusable("It is cut short or has been changed: its checksum does not match.")
    return msgspec.json.decode(first, type=Header)


def tables(path: Path) -> Iterator[Table]:
    """The tables that have rows. Each one's rows must be read before the next is asked for."""
    lines, heading = _lines(path), Heading("", [])
    next(lines)
    for are_rows, run in groupby(lines, lambda line: line.startswith(b"[")):
        if are_rows:
            yield heading, map(msgspec.json.decode, run)
        elif (last := list(run)[-1]).startswith(b'{"model"'):
            heading = msgspec.json.decode(last, type=Heading)


def _seal(digest: str) -> bytes:
    return msgspec.json.encode({"sha256": digest})


def _check_label(line: bytes) -> None:
    try:
        label = msgspec.json.decode(line, type=_Label)
    except (ValueError, RecursionError):
        label = _Label()
    if line.startswith(b"SQLite format 3"):
        raise Unusable(
            "It is an SQLite database. With the server stopped, put it in an empty data folder "
            "as scorekeeper.sqlite3, beside its secret_key and any -wal file that it had, which "
            "holds the latest hands."
        )
    if label.format == "scorekeeper-game":
        raise Unusable("It is the export of one game, which `import_game` reads.")
    if label.format != FORMAT:
        raise Unusable("It is not a Scorekeeper backup.")
    if label.version != VERSION:
        raise Unusable("A later release wrote it. Upgrade, then restore it.")


def _lines(path: Path) -> Iterator[bytes]:
    """A browser may have unpacked the file, and an editor changed its line ends."""
    try:
        with path.open("rb") as file:
            is_packed = file.peek().startswith(_GZIP_MARK)
            source: BufferedIOBase = gzip.GzipFile(fileobj=file) if is_packed else file
            while line := source.readline(_LONGEST_LINE):
                if line := line.removeprefix(codecs.BOM_UTF8).strip():
                    yield line
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise Unusable(f"It is cut short or damaged: {error}.") from None
    except OSError as error:
        raise Unusable(f"It cannot be read: {error.strerror}.") from None
