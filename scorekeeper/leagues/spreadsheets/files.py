"""From a file's bytes to one sheet: CSV and BG Stats exports here, and workbooks next door."""

import codecs
import csv
import io
import re
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice

import msgspec
from msgspec import Struct

from scorekeeper.leagues.spreadsheets.cells import Value, words_of
from scorekeeper.leagues.spreadsheets.errors import (
    DoubtCode,
    SpreadsheetCode,
    SpreadsheetError,
    on_sheet,
    quotable,
)
from scorekeeper.leagues.spreadsheets.page import (
    MAX_BYTES,
    MAX_TITLE_ROWS,
    MEGABYTE,
    Line,
    Page,
    dated_header,
    rows_of,
)

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = ("windows-1250", "windows-1251", "windows-1252", "windows-1257")
# All that can be chosen. The last few are too rare to guess.
ENCODINGS = (*UNICODE, *CODE_PAGES, "iso-8859-1", "iso-8859-2", "koi8-r", "cp866", "mac-roman")
# Below this confidence, chardet's second choice of code page is about as likely as its first.
SURE = 0.1
SEPARATORS = ",;\t|"
HEAD = 200_000

_OTHER_FORMATS = {b"%PDF-": "pdf", b"<?xml": "xml"}
_WORKBOOKS = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")
# Excel obeys this first line and does not show it, so it takes no row number.
_DECLARATION = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{"\]])')


def open_page(
    data: bytes,
    sheet: str | None,
    encoding: str | None,
    titles: Collection[str],
    members: Collection[str],
) -> Page:
    """Formats are told apart by content, never by file name."""
    if len(data) > MAX_BYTES:
        raise SpreadsheetError(SpreadsheetCode.FILE_TOO_LARGE, megabytes=MAX_BYTES // MEGABYTE)
    for signature, format_ in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise SpreadsheetError(SpreadsheetCode.UNSUPPORTED_FORMAT, format=format_)
    if data.startswith(_WORKBOOKS):
        # Its libraries would slow every start of the server.
        from scorekeeper.leagues.spreadsheets.workbooks import read_workbook

        return read_workbook(data, sheet)
    name, sure = (encoding_named(encoding), True) if encoding else _guess_encoding(data, members)
    # Under a choice that does not fit, the organiser sees the sheet and chooses again.
    text = partial(_text_lines, data, name, "replace" if encoding else "strict")
    try:
        head = _head(text())
        if _JSON.match(head):
            page = _bg_stats("".join(text()), sheet, titles)
        else:
            page = _delimited(head, text)
    except UnicodeDecodeError as error:
        raise SpreadsheetError(SpreadsheetCode.DAMAGED_FILE) from error
    page.encoding = name
    if not sure:
        page.doubts.add(DoubtCode.ENCODING_GUESSED, value=name)
    return page


def _text_lines(data: bytes, encoding: str, errors: str = "strict") -> Iterator[str]:
    """A line at a time: the whole text would take twice the file's size again."""
    if encoding in ("utf-16", "utf-32"):
        # Python streams these only if they begin with a byte order mark.
        data, encoding = data.decode(encoding, errors).encode(), "utf-8"
    lines = io.TextIOWrapper(io.BytesIO(data), encoding, errors, newline="")
    for line in chain([next(lines, "").removeprefix("\ufeff")], lines):
        yield line.removesuffix("\x1a")  # DOS's end of file


def _head(lines: Iterator[str]) -> str:
    head = io.StringIO(newline="")
    while head.tell() < HEAD and (line := next(lines, None)) is not None:
        head.write(line[:HEAD])
    return head.getvalue()


def encoding_named(alias: str) -> str:
    """Its name among `ENCODINGS`. Raises `LookupError` if it is none of them."""
    return {codecs.lookup(name).name: name for name in ENCODINGS}[codecs.lookup(alias).name]


def _guess_encoding(data: bytes, members: Collection[str]) -> tuple[str, bool]:
    """The encoding, and whether that is sure."""
    if 0 not in data:
        with suppress(UnicodeDecodeError):
            deque(_text_lines(data, "utf-8"), maxlen=0)
            return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8", True
    # Its models take 40 MB, which a server need not hold until now.
    import chardet

    # A sheet is mostly figures, which would drown its few telling words. NULs mean UTF-16 or 32.
    found = () if 0 in data else re.finditer(rb"[A-Za-z\x80-\xff]+", data)
    words = dict.fromkeys(word[0] for word in found)
    sample = b" ".join(word for word in words if not word.isascii())
    # A code page that spells a member's name wrongly is no candidate.
    names = {word for name in members for word in name.split() if not word.isascii()}
    spelled = {
        page: len(names.intersection(sample.decode(page, "replace").split())) for page in CODE_PAGES
    }
    pages = [page for page in CODE_PAGES if spelled[page] == max(spelled.values())]
    guess = chardet.detect(
        sample or data,
        max_bytes=MAX_BYTES,
        include_encodings=[*UNICODE, *(pages if sample else ())],
        no_match_encoding=pages[0] if sample else "utf-8",
        compat_names=False,
    )
    if guess["encoding"] is None:
        raise SpreadsheetError(SpreadsheetCode.NOT_A_SPREADSHEET)
    name = encoding_named(guess["encoding"])
    return name, name in UNICODE or len(pages) == 1 or guess["confidence"] >= SURE


# CSV


def _delimited(head: str, text: Callable[[], Iterator[str]]) -> Page:
    if declared := _DECLARATION.match(head):
        first, separator = 1, declared[1]
    else:
        first, separator = 0, max(SEPARATORS, key=partial(_fit, head))
    try:
        return Page(list(rows_of(_lines(islice(text(), first, None), separator))))
    except csv.Error:
        # Line by line, so that the organiser sees the sheet and can leave the broken row out.
        lines = [line.rstrip("\r\n") for line in islice(text(), first, None)]
        broken = [number for number, line in enumerate(lines, 1) if line.count('"') % 2]
        limit = csv.field_size_limit()
        cells = (next(_reader([line[:limit]], separator)) for line in lines)
        return Page(list(rows_of(cells)), broken=broken)


def _fit(text: str, separator: str) -> tuple[int, int]:
    """Titles and decimal commas fool a count of separators, but not a header or even rows."""
    try:
        lines = list(
            islice(filter(any, _reader(io.StringIO(text, newline=""), separator)), MAX_TITLE_ROWS)
        )
        header = dated_header(rows_of(lines))
    except (csv.Error, SpreadsheetError):
        return 0, 0
    widths = Counter(len(line) for line in lines)
    even = max((count * count * (width - 1) for width, count in widths.items()), default=0)
    return len(header.filled()) if header else 0, even


def _reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _lines(text: Iterable[str], separator: str) -> Iterator[list[str]]:
    # A quote left open swallows the rest of the file, this last line included. The csv module's
    # strict mode would notice too, but it also refuses a harmless space after a closing quote.
    line: list[str] = []
    for line in _reader(chain(text, ["\n"]), separator):
        yield line
    if line:
        raise csv.Error


# BG Stats


class _Named(Struct):
    id: int
    name: str = ""


class _Score(Struct, rename="camel"):
    player_ref_id: int
    score: str | int | float | None = None
    winner: bool | None = None
    team: str | int | None = None


class _Play(Struct, rename="camel"):
    game_ref_id: int
    play_date: str
    player_scores: list[_Score] = []
    uses_teams: bool | None = None
    ignored: bool | None = None


class _Export(Struct):
    games: list[_Named]
    players: list[_Named]
    plays: list[_Play]


def _bg_stats(text: str, sheet: str | None, titles: Collection[str]) -> Page:
    """The export is read as a workbook that has a sheet for each game."""
    try:
        export = msgspec.json.decode(text, type=_Export, strict=False)
    except msgspec.ValidationError:
        raise SpreadsheetError(SpreadsheetCode.UNSUPPORTED_FORMAT, format="json") from None
    except (ValueError, RecursionError):
        raise SpreadsheetError(SpreadsheetCode.DAMAGED_FILE) from None
    title_of = {game.id: quotable(game.name) for game in export.games}
    plays = [play for play in export.plays if play.game_ref_id in title_of and not play.ignored]
    counts = Counter(title_of[play.game_ref_id] for play in plays)
    names = tuple(title for title, _count in counts.most_common())
    name = sheet or next((title for title in names if words_of(title) in titles), None)
    if name is None or name not in names:
        with on_sheet(None, names):
            raise SpreadsheetError(
                SpreadsheetCode.NO_SUCH_SHEET, value=name or next(iter(titles), "")
            )
    chosen = [play for play in plays if title_of[play.game_ref_id] == name]
    page = Page(list(rows_of(_plays(chosen, export.players))), name, names)
    if others := ", ".join(title for title in names if title != name):
        page.doubts.add(DoubtCode.OTHER_GAMES, 1, value=others)
    return page


def _plays(plays: list[_Play], players: list[_Named]) -> Iterator[Line]:
    names = {player.id: player.name for player in players}
    yield "Date", "Play", "Player", "Score", "Team", "Winner"
    for number, play in enumerate(sorted(plays, key=lambda play: play.play_date), 1):
        for each in play.player_scores:
            name, team = names.get(each.player_ref_id), each.team if play.uses_teams else None
            yield play.play_date, number, name, _added_up(each.score), team, "✓" * bool(each.winner)


def _added_up(score: Value | None) -> Value | None:
    """The app keeps a score as it was typed, and that may be a sum."""
    if isinstance(score, str) and re.fullmatch(r"-?\d{1,7}([-+]\d{1,7})+", score.replace(" ", "")):
        return sum(map(int, re.findall(r"[-+]?\d+", score.replace(" ", ""))))
    return score
