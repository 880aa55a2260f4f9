"""The rows of a game while events are being folded in. Only what changed is worked out again.

Judging an event needs only each row's state: whether it is possible, and whether it is open. So
states are kept apart from readings, which cost more and depend on more of the house rules.
"""

import math
from collections.abc import Hashable, Sequence
from typing import Any

from msgspec import Struct

from scorekeeper.rules.entries import CarryOver, Entry, Final
from scorekeeper.rules.findings import finding
from scorekeeper.rules.hand import Hand, Summary
from scorekeeper.rules.kind import AnyKind
from scorekeeper.rules.refusals import Impossible, Refusal
from scorekeeper.rules.rows import Reading, Row, State, play, play_on, read, reading_of, state_of
from scorekeeper.rules.sheet import Outcome, Position, ScoredRow, opening, score_row
from scorekeeper.rules.table import HouseRules, Table

# In `Ledger.work`, reading an entry is 1.
_WORK_OF_SCORING = 3
_GLANCES_PER_WORK = 25
_SHEETS_KEPT = 4


class Overworked(Refusal):
    """Judging has taken more work than its caller allows. A stored game is folded with no limit."""

    section, answer = "batch", "too_large"


class _Followed(Struct, frozen=True):
    """The last hand in mid-reading, so that a new entry does not make it start again."""

    row: str
    revisions: tuple[int, ...]
    rules_of_play: Hashable
    hand: Hand[Summary]


class Ledger:
    def __init__(
        self,
        kind: AnyKind,
        table: Table[Any],
        scored: Sequence[ScoredRow] = (),
        last_hand: int | None = None,
        most_work: float = math.inf,
    ) -> None:
        self.kind = kind
        self.last_hand = last_hand
        # How much has been read and scored so far.
        self.work = 0
        self._most_work = most_work
        self._set_table(table)
        self._rows = [each.row for each in scored]
        self._readings: list[Reading | None] = [each.reading for each in scored]
        # Always the scores of the first rows: a change cuts it back to that row.
        self._scored = list(scored)
        # What `_scored` was under house rules that an amendment may bring back.
        self._sheets: dict[HouseRules, list[ScoredRow]] = {}
        # These three are by the rules of possibility. The last holds those under which the rows,
        # as they are now, have passed `check_all`.
        self._states: dict[tuple[Hashable, str], tuple[Row, State]] = {}
        self._followed: dict[Hashable, _Followed] = {}
        self._sound: set[Hashable] = set()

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
        if self.last_hand is not None and self._state(self.last_hand) == "open":
            return self.last_hand
        return None

    def insert(self, place: int, row: Row) -> None:
        self._rows.insert(place, row)
        self._readings.insert(place, None)
        self._changed_at(place)
        if self.last_hand is not None and place <= self.last_hand:
            self.last_hand += 1
        elif row.is_hand:
            self.last_hand = place

    def extend_hand(self, entry: Entry) -> str:
        if self.last_hand is None:
            raise Impossible("no_open_hand")
        row = self._rows[self.last_hand]
        self._rows[self.last_hand] = Row(row.id, row.seq, (*row.entries, entry), row.revisions)
        self._changed_at(self.last_hand)
        return row.id

    def revise(self, place: int, entries: tuple[Entry, ...], seq: int) -> None:
        row = self._rows[place]
        self._rows[place] = Row(row.id, row.seq, entries, (*row.revisions, seq))
        self._changed_at(place)
        hands = (at for at in reversed(range(len(self._rows))) if self._rows[at].is_hand)
        self.last_hand = next(hands, None)

    def amend(self, table: Table[Any]) -> None:
        if self._scored:
            self._sheets[self.table.rules] = self._scored
        play_before, possibility_before = self._play, self._possibility
        self._set_table(table)
        same_play = self._play == play_before
        for place, reading in enumerate(self._readings):
            if reading and not (same_play and reading.summary):
                row, self._readings[place] = self._rows[place], None
                self._states[possibility_before, row.id] = row, reading.state
        self._scored = []
        for place, earlier in enumerate(self._sheets.pop(table.rules, ())):
            if earlier.row is not self._rows[place]:
                break
            self._scored.append(earlier)
            self._readings[place] = earlier.reading
        if len(self._sheets) > _SHEETS_KEPT:
            del self._sheets[next(iter(self._sheets))]
        self._spend(len(self._rows) // _GLANCES_PER_WORK)

    def check_row(self, place: int) -> None:
        """Raise `Impossible` if the row cannot have happened."""
        if self._state(place) == "unreadable":
            read(self.kind, self.table, self._rows[place].entries)

    def check_order(self) -> None:
        """Raise `Impossible` if rows that are possible by themselves cannot stand in this order."""
        self._spend(len(self._rows) // _GLANCES_PER_WORK)
        standing = (place for place, row in enumerate(self._rows) if row.entries)
        for order, place in enumerate(standing):
            if order and isinstance(self._rows[place].entries[0], (CarryOver, Final)):
                raise Impossible("first_row_only")
            if place != self.last_hand and self._state(place) == "open":
                raise Impossible("hand_left_open")

    def check_all(self) -> None:
        """Raise `Impossible` unless every row is possible, and so is their order."""
        if self._possibility in self._sound:
            # Only a carry-over, which comes first, answers to the other house rules.
            if (first := next((at for at, row in enumerate(self._rows) if row.entries), -1)) >= 0:
                self.check_row(first)
            return
        self._spend(len(self._rows) // _GLANCES_PER_WORK)
        for place in range(len(self._rows)):
            self.check_row(place)
        self.check_order()
        self._sound.add(self._possibility)

    def reading(self, place: int) -> Reading:
        """Never refuses: a stored row that later rules find impossible stays, scoring nothing."""
        reading = self._readings[place]
        if reading is None:
            try:
                reading = self._read(self._rows[place])
            except Impossible as refusal:
                reading = Reading(
                    "unreadable", None, (finding("unreadable", None, rule=refusal.code),)
                )
            self._readings[place] = reading
        return reading

    def position(self) -> Position:
        """Where the game stands after the last row."""
        return self._position_after(len(self._rows))

    def outcome(self) -> Outcome | None:
        """That of `position`. An open hand ends no game, so it need not be summed up."""
        count = len(self._rows)
        return self._position_after(count - (self.open_hand() == count - 1)).outcome

    def scored_rows(self) -> tuple[ScoredRow, ...]:
        self.position()
        return tuple(self._scored)

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > self._most_work:
            raise Overworked("too_long_to_check", "", {})

    def _set_table(self, table: Table[Any]) -> None:
        self.table = table
        self._play = self.kind.rules_of_play(table.rules)
        self._possibility = table.sides, self.kind.rules_of_possibility(table.rules)

    def _changed_at(self, place: int) -> None:
        self._readings[place] = None
        del self._scored[place:]
        self._sound.clear()

    def _position_after(self, count: int) -> Position:
        scored = self._scored
        for place in range(len(scored), count):
            before = scored[-1].after if scored else opening(self.kind, self.table)
            row, reading = self._rows[place], self.reading(place)
            scored.append(score_row(self.kind, self.table, before, row, reading))
            self._spend(_WORK_OF_SCORING + len(reading.findings) // _GLANCES_PER_WORK)
        return scored[count - 1].after if count else opening(self.kind, self.table)

    def _state(self, place: int) -> State:
        if reading := self._readings[place]:
            return reading.state
        row = self._rows[place]
        known = self._states.get((self._possibility, row.id))
        if (
            known
            and known[0] is row
            and not (row.entries and isinstance(row.entries[0], CarryOver))
        ):
            return known[1]
        if place != self.last_hand:
            return self.reading(place).state
        try:
            state = self._follow(row)
        except Impossible:
            state = "unreadable"
        self._states[self._possibility, row.id] = row, state
        return state

    def _follow(self, row: Row) -> State:
        """Take in the last hand's new entries, and leave it ready for more."""
        followed = self._take_followed(row) or _Followed(
            row.id, row.revisions, self._play, play(self.kind, self.table, row.entries[:1])
        )
        hand = followed.hand
        before = hand.step + hand.extra_work
        play_on(hand, row.entries).check()
        self._spend(hand.step + hand.extra_work - before)
        self._followed[self._possibility] = followed
        return state_of(hand, row.entries)

    def _take_followed(self, row: Row) -> _Followed | None:
        followed = self._followed.get(self._possibility)
        if followed and (followed.row, followed.revisions) == (row.id, row.revisions):
            return self._followed.pop(self._possibility)
        return None

    def _read(self, row: Row) -> Reading:
        if not row.is_hand:
            self._spend(1)
            return read(self.kind, self.table, row.entries)
        followed = self._take_followed(row)
        if followed and followed.rules_of_play == self._play:
            hand = play_on(followed.hand, row.entries)
        else:
            hand = play(self.kind, self.table, row.entries)
        before = hand.extra_work
        reading = reading_of(hand, row.entries)
        self._spend(len(row.entries) + hand.extra_work - before)
        return reading
