"""Everything that a batch would change, for a preview before it is saved."""

from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.games.documents.rows import (
    FindingDocument,
    LineDocument,
    RowDocument,
    finding_documents,
    row_documents,
)
from scorekeeper.games.folds import Folded
from scorekeeper.rules.game import GameState, Status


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


def consequences_of(before: Folded, after: Folded) -> Consequences:
    earlier = {row.id: row for row in row_documents(before)}
    changes = (_change(earlier.get(row.id), row) for row in row_documents(after))
    return Consequences(
        before=_result(before.state),
        after=_result(after.state),
        rows=[change for change in changes if change],
        findings_added=finding_documents(after, after.state.findings_since(before.state)),
        findings_removed=finding_documents(before, before.state.findings_since(after.state)),
    )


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
