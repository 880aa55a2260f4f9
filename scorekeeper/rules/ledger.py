"""The rows of a game while events are being folded in. Only what changed is scored again."""

from collections.abc import Sequence
from typing import Any

from scorekeeper.rules.entries import CarryOver, Entry, Final
from scorekeeper.rules.findings import finding
from scorekeeper.rules.kind import AnyKind
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.rows import Reading, Row, read
from scorekeeper.rules.sheet import Position, ScoredRow, opening, score_row
from scorekeeper.rules.table import Table


class Ledger:
    def __init__(
        self,
        kind: AnyKind,
        table: Table[Any],
        scored: Sequence[ScoredRow] = (),
        last_hand: int | None = None,
    ) -> None:
        self.kind = kind
        self.table = table
        self.last_hand = last_hand
        self._rows = [each.row for each in scored]
        self._readings: list[Reading | None] = [each.reading for each in scored]
        # Always the scores of the first rows: a change cuts it back to that row.
        self._scored = list(scored)

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, place: int) -> Row:
        return self._rows[place]

    def place_of(self, row_id: str) -> int:
        for place in reversed(range(len(self._rows))):
            if self._rows[place].id == row_id:
                return place
        raise Impossible("unknown_row")

    def open_hand(self) -> int | None:
        if self.last_hand is not None and self.reading(self.last_hand).state == "open":
            return self.last_hand
        return None

    def insert(self, place: int, row: Row) -> None:
        self._rows.insert(place, row)
        self._readings.insert(place, None)
        del self._scored[place:]
        if self.last_hand is not None and place <= self.last_hand:
            self.last_hand += 1
        elif row.is_hand:
            self.last_hand = place

    def extend_hand(self, entry: Entry) -> str:
        if self.last_hand is None:
            raise Impossible("no_open_hand")
        row = self._rows[self.last_hand]
        self._put(self.last_hand, Row(row.id, row.seq, (*row.entries, entry), row.revisions))
        return row.id

    def revise(self, place: int, entries: tuple[Entry, ...], seq: int) -> None:
        row = self._rows[place]
        self._put(place, Row(row.id, row.seq, entries, (*row.revisions, seq)))
        hands = (at for at in reversed(range(len(self._rows))) if self._rows[at].is_hand)
        self.last_hand = next(hands, None)

    def amend(self, table: Table[Any]) -> None:
        self.table = table
        self._readings = [None] * len(self._rows)
        self._scored = []

    def check_row(self, place: int) -> None:
        """Raise `Impossible` if the row cannot have happened."""
        self._readings[place] = read(self.kind, self.table, self._rows[place].entries)

    def check_order(self) -> None:
        """Raise `Impossible` if rows that are possible by themselves cannot stand in this order."""
        standing = (place for place, row in enumerate(self._rows) if row.entries)
        for order, place in enumerate(standing):
            if order and isinstance(self._rows[place].entries[0], CarryOver | Final):
                raise Impossible("first_row_only")
            if place != self.last_hand and self.reading(place).state == "open":
                raise Impossible("hand_left_open")

    def reading(self, place: int) -> Reading:
        """Never refuses: a stored row that later rules find impossible stays, scoring nothing."""
        reading = self._readings[place]
        if reading is None:
            try:
                reading = read(self.kind, self.table, self._rows[place].entries)
            except Impossible as refusal:
                reading = Reading(
                    "unreadable", None, (finding("unreadable", None, rule=refusal.code),)
                )
            self._readings[place] = reading
        return reading

    def position(self) -> Position:
        """Where the game stands after the last row."""
        scored = self._scored
        position = scored[-1].after if scored else opening(self.kind, self.table)
        for place in range(len(scored), len(self._rows)):
            row = score_row(self.kind, self.table, position, self._rows[place], self.reading(place))
            scored.append(row)
            position = row.after
        return position

    def scored_rows(self) -> tuple[ScoredRow, ...]:
        self.position()
        return tuple(self._scored)

    def _put(self, place: int, row: Row) -> None:
        self._rows[place] = row
        self._readings[place] = None
        del self._scored[place:]
