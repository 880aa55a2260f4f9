"""How a row took each side from one total to the next."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.scoresheet.history import ReplayDocument
from scorekeeper.scoresheet.rows import LineDocument, MarkDocument


@dataclass(frozen=True)
class Account:
    name: str
    before: int
    lines: list[LineDocument]
    marks: list[MarkDocument]
    after: int


def accounts_of(replay: ReplayDocument, sides: Sequence[Sequence[int]]) -> list[Account]:
    row = replay.row
    if not row.counted:
        return []
    return [
        Account(
            name=" + ".join(replay.names[seat] for seat in seats),
            before=row.totals[side] - row.scores[side],
            lines=[line for line in row.lines if line.side == side],
            marks=[mark for mark in row.marks if mark.seat in seats],
            after=row.totals[side],
        )
        for side, seats in enumerate(sides)
    ]
