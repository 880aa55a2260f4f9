"""One row in full: each entry with its cards, the arithmetic, and every version."""

from typing import Any

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct

from scorekeeper.games import folds
from scorekeeper.games.documents.rows import (
    FindingDocument,
    RowDocument,
    finding_documents,
    row_documents,
)
from scorekeeper.games.documents.stamps import Stamp, stamps_at
from scorekeeper.games.folds import Folded
from scorekeeper.games.models import Game
from scorekeeper.games.wording import book_for
from scorekeeper.plumbing.problems import NotFound
from scorekeeper.rules.entries import Entry
from scorekeeper.rules.hand import Play, Step
from scorekeeper.rules.replay import Replay
from scorekeeper.rules.rows import Row, steps_of
from scorekeeper.scoresheet.phrasebook import Phrasebook


class StepDocument(Struct, frozen=True):
    """One entry. `held` is, per seat, what it is known with hindsight to have held just before."""

    step: int
    entry: dict[str, Any]
    text: str
    plays: tuple[Play, ...]
    winner: int | None
    trump: str | None
    held: tuple[tuple[str, ...], ...]
    remarks: list[str]


class VersionDocument(Struct, frozen=True):
    """The row as one event left it, with all that was added before the next revision.

    Sending an earlier version's `entries` as a revision reverses a correction.
    """

    made: Stamp | None
    entries: list[dict[str, Any]]
    texts: list[str]


class ReplayDocument(Struct, frozen=True):
    """`versions` run from the first to the one that counts."""

    row: RowDocument
    # Per seat, who played this row.
    names: list[str]
    steps: list[StepDocument]
    workings: list[str]
    findings: list[FindingDocument]
    versions: list[VersionDocument]


def replay_document(game: Game, folded: Folded, row_id: str) -> ReplayDocument:
    state = folded.state
    scored = state.row(row_id)
    if scored is None:
        raise NotFound(_("This game has no such row."))
    row, summary, book = scored.row, scored.reading.summary, book_for(folded, row_id)
    drawn = steps_of(state.kind, state.table, row.entries) if summary else {}
    workings = (
        state.kind.workings(state.table, scored.before.standing, summary)
        if summary and scored.counted
        else ()
    )
    return ReplayDocument(
        row=row_documents(folded)[state.rows.index(scored)],
        names=list(book.names),
        steps=[
            _step(at, entry, drawn.get(at, Step()), book) for at, entry in enumerate(row.entries)
        ],
        workings=[book.working(each) for each in workings],
        findings=finding_documents(folded, ((row_id, found) for found in scored.findings)),
        versions=_versions(game, folded, row, book),
    )


def _step(at: int, entry: Entry, step: Step, book: Phrasebook) -> StepDocument:
    return StepDocument(
        step=at,
        entry=msgspec.to_builtins(entry),
        text=book.event(entry.sentence()),
        plays=step.plays,
        winner=step.winner,
        trump=step.trump,
        held=step.held,
        remarks=[book.working(remark) for remark in step.remarks],
    )


def _versions(game: Game, folded: Folded, row: Row, book: Phrasebook) -> list[VersionDocument]:
    seqs = sorted({row.seq, *row.revisions})
    contents = [*_replaced_contents(game, row.id, seqs[1:]), row.entries]
    stamps = stamps_at(folded, seqs)
    return [
        VersionDocument(
            stamps.get(seq),
            msgspec.to_builtins(list(entries)),
            [book.event(entry.sentence()) for entry in entries],
        )
        for seq, entries in zip(seqs, contents, strict=True)
    ]


def _replaced_contents(game: Game, row_id: str, revisions: list[int]) -> list[tuple[Entry, ...]]:
    """What the row held just before each of its revisions."""
    if not revisions:
        return []
    replay, contents = Replay(folds.fold(game, 1)), []
    for seq, (event_id, event) in enumerate(folds.stored_events(game, 1, revisions[-1]), start=2):
        if seq in revisions:
            contents.append(replay.row(row_id).entries)
        replay.record(event_id, event)
    return contents
