"""The rows of the sheet, their findings, and what a batch would change in them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import UNSET, Struct, UnsetType

from scorekeeper.rules.findings import Evidence, Finding
from scorekeeper.rules.game import GameState, Status
from scorekeeper.rules.rows import State
from scorekeeper.rules.sheet import ScoredRow
from scorekeeper.scoresheet.phrasebook import Phrasebook
from scorekeeper.scoresheet.reader import Reader


class LineDocument(Struct, frozen=True):
    """One reason for a side's points."""

    side: int
    code: str
    points: int
    text: str
    values: dict[str, Any]


class MarkDocument(Struct, frozen=True):
    """What a paper sheet draws beside a number, such as a bolt."""

    seat: int
    code: str
    text: str
    values: dict[str, Any]


class RowDocument(Struct, frozen=True):
    """A hand or a stand-alone event. An open, redealt or struck-out row is not `counted`."""

    id: str
    number: int
    # "hand", the type of the stand-alone event, or null once struck out.
    type: str | None
    state: State
    counted: bool
    dealer: int | None
    scores: tuple[int, ...]
    totals: tuple[int, ...]
    lines: tuple[LineDocument, ...]
    marks: tuple[MarkDocument, ...]
    details: dict[str, Any]
    corrected: bool
    contested: bool
    # Per seat, who played this row.
    names: tuple[str, ...]


class FindingDocument(Struct, frozen=True):
    """A breach of the rules. Its evidence points at entries of the row, the deal being 0."""

    code: str
    row: str
    seat: int | None
    text: str
    evidence: tuple[Evidence, ...]


class Result(Struct, frozen=True):
    status: Status
    totals: tuple[int, ...]
    winners: tuple[int, ...]


class RowChange(Struct, frozen=True):
    """A row that is new, or whose lines, totals or counting differ. A new row has no `before`."""

    before: RowDocument | None
    after: RowDocument
    lines_added: list[LineDocument]
    lines_removed: list[LineDocument]


class Consequences(Struct, frozen=True):
    before: Result
    after: Result
    rows: list[RowChange]
    findings_added: list[FindingDocument]
    findings_removed: list[FindingDocument]
    # What it does beyond the game, such as to a league.
    warning: str | UnsetType = UNSET


# A scored row outlives many appends, so its words are made once for each language.
_worded: WeakKeyDictionary[ScoredRow, dict[str, tuple[object, RowDocument]]] = WeakKeyDictionary()


def row_documents(reader: Reader, places: Iterable[int] | None = None) -> list[RowDocument]:
    """Every row, or those at `places`, which count from 0."""
    state, contested_rows = reader.state, reader.state.minutes.contested_rows
    documents = []
    for place in range(len(state.rows)) if places is None else places:
        scored = state.rows[place]
        book, contested = reader.book_in(scored.row.id), scored.row.id in contested_rows
        setting, known = (place, book.names, contested), _worded.setdefault(scored, {})
        made = known.get(book.language)
        if made is None or made[0] != setting:
            document = _document(state, scored, place + 1, contested, book)
            made = known[book.language] = setting, document
        documents.append(made[1])
    return documents


def finding_documents(
    reader: Reader, findings: Iterable[tuple[str, Finding]]
) -> list[FindingDocument]:
    return [
        FindingDocument(
            found.code, row, found.seat, reader.book_in(row).finding(found), found.evidence
        )
        for row, found in findings
    ]


def consequences_of(before: Reader, after: Reader, if_reopened: str | None = None) -> Consequences:
    """Only rows that may differ are put into words, so a long game's preview costs no more."""
    touched = list(_touched(before, after))
    old_rows = row_documents(before, (old for old, _new in touched if old is not None))
    new_rows = row_documents(after, (new for _old, new in touched))
    earlier = {row.id: row for row in old_rows}
    changes = (_change(earlier.get(row.id), row) for row in new_rows)
    reopens = before.state.status != "playing" and after.state.status == "playing"
    return Consequences(
        warning=if_reopened if reopens and if_reopened else UNSET,
        before=_result(before.state),
        after=_result(after.state),
        rows=[change for change in changes if change],
        findings_added=finding_documents(after, after.state.findings_since(before.state)),
        findings_removed=finding_documents(before, before.state.findings_since(after.state)),
    )


def _touched(before: Reader, after: Reader) -> Iterator[tuple[int | None, int]]:
    """The old and new places of each row that is new, is scored otherwise, or has other names."""
    old_rows, new_rows = before.state.rows, after.state.rows
    renamed = before.state.seating != after.state.seating
    first = 0 if renamed else after.state.shared_rows(before.state)
    old_places = {old_rows[place].row.id: place for place in range(first, len(old_rows))}
    for place, new in enumerate(new_rows[first:], start=first):
        old_place = old_places.get(new.row.id)
        if (
            old_place is None
            or _scoring(old_rows[old_place]) != _scoring(new)
            or (renamed and before.book_in(new.row.id).names != after.book_in(new.row.id).names)
        ):
            yield old_place, place


def _scoring(scored: ScoredRow) -> object:
    return scored.reading.state, scored.counted, scored.totals, scored.lines, scored.marks


def _result(state: GameState) -> Result:
    return Result(state.status, state.totals, state.winners)


def _change(old: RowDocument | None, new: RowDocument) -> RowChange | None:
    if old and _effect(old) == _effect(new):
        return None
    old_lines = old.lines if old else ()
    return RowChange(old, new, _beyond(new.lines, old_lines), _beyond(old_lines, new.lines))


def _effect(row: RowDocument) -> object:
    return row.state, row.counted, row.totals, row.lines, row.marks


def _beyond(lines: Sequence[LineDocument], others: Sequence[LineDocument]) -> list[LineDocument]:
    return [line for line in lines if line not in others]


def _document(
    state: GameState, scored: ScoredRow, number: int, contested: bool, book: Phrasebook
) -> RowDocument:
    row, summary = scored.row, scored.reading.summary
    details = state.kind.details(state.table, scored.before.standing, summary) if summary else {}
    return RowDocument(
        id=row.id,
        number=number,
        type="hand" if row.is_hand else next((each.type_name() for each in row.entries), None),
        state=scored.reading.state,
        counted=scored.counted,
        dealer=summary.dealer if summary else None,
        scores=scored.scores,
        totals=scored.totals,
        lines=tuple(
            LineDocument(line.side, line.code, line.points, book.line(line), dict(line.values))
            for line in scored.lines
        ),
        marks=tuple(
            MarkDocument(mark.seat, mark.code, book.mark(mark), dict(mark.values))
            for mark in scored.marks
        ),
        details=dict(details),
        corrected=bool(row.revisions),
        contested=contested,
        names=tuple(book.names),
    )
