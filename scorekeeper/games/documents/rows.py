"""The rows of the sheet, and their findings."""

from collections.abc import Iterable
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Struct

from scorekeeper.games.folds import Folded
from scorekeeper.games.wording import book_for
from scorekeeper.rules.findings import Evidence, Finding
from scorekeeper.rules.game import GameState
from scorekeeper.rules.rows import State
from scorekeeper.rules.sheet import ScoredRow
from scorekeeper.scoresheet.phrasebook import Phrasebook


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


class FindingDocument(Struct, frozen=True):
    """A breach of the rules. Its evidence points at entries of the row, the deal being 0."""

    code: str
    row: str
    seat: int | None
    text: str
    evidence: tuple[Evidence, ...]


# A scored row outlives many appends, so its words are made once for each language.
_worded: WeakKeyDictionary[ScoredRow, dict[str, tuple[object, RowDocument]]] = WeakKeyDictionary()


def row_documents(folded: Folded) -> list[RowDocument]:
    state, book = folded.state, book_for(folded)
    contested_rows = state.minutes.contested_rows
    documents = []
    for number, scored in enumerate(state.rows, start=1):
        if state.seating.substitutions:
            book = book_for(folded, scored.row.id)
        contested = scored.row.id in contested_rows
        setting, known = (book.names, contested), _worded.setdefault(scored, {})
        made = known.get(book.language)
        if made is None or made[0] != setting:
            made = known[book.language] = setting, _document(state, scored, number, contested, book)
        documents.append(made[1])
    return documents


def finding_documents(
    folded: Folded, findings: Iterable[tuple[str, Finding]]
) -> list[FindingDocument]:
    return [
        FindingDocument(
            found.code, row, found.seat, book_for(folded, row).finding(found), found.evidence
        )
        for row, found in findings
    ]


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
    )
