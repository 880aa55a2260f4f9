"""A row of the sheet as it was recorded, and its reading by the first fold."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from scorekeeper.rules.entries import CarryOver, Deal, Entry, Final, Redeal, Ruling, StandAlone
from scorekeeper.rules.findings import Finding
from scorekeeper.rules.hand import Hand, Step, Summary
from scorekeeper.rules.kind import AnyKind
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.table import Table

State = Literal["open", "closed", "redealt", "struck", "unreadable"]


class Reading(Struct, frozen=True):
    state: State
    summary: Summary | None = None
    findings: tuple[Finding, ...] = ()


class Row(Struct, frozen=True):
    id: str
    # The event that began the row, and each revision of it.
    seq: int
    entries: tuple[Entry, ...]
    revisions: tuple[int, ...] = ()

    @property
    def is_hand(self) -> bool:
        return bool(self.entries) and isinstance(self.entries[0], Deal)


def read(kind: AnyKind, table: Table[Any], entries: tuple[Entry, ...]) -> Reading:
    """Read a row by itself, or raise `Impossible`."""
    if not entries:
        return Reading("struck")
    if isinstance(entries[0], StandAlone) and len(entries) == 1:
        _check_stand_alone(kind, table, entries[0])
        return Reading("closed")
    return reading_of(play(kind, table, entries), entries)


def reading_of(hand: Hand[Summary], entries: tuple[Entry, ...]) -> Reading:
    """Sum up a hand that has taken in these entries. It can then take no more."""
    summary = hand.summary()
    return Reading(state_of(hand, entries), summary, tuple(hand.findings))


def state_of(hand: Hand[Summary], entries: tuple[Entry, ...]) -> State:
    if isinstance(entries[-1], Redeal):
        return "redealt"
    return "closed" if hand.closed else "open"


def play(kind: AnyKind, table: Table[Any], entries: tuple[Entry, ...]) -> Hand[Summary]:
    deal = entries[0]
    if not isinstance(deal, Deal):
        raise Impossible("not_a_row")
    return play_on(kind.deal(table, deal), entries)


def play_on(hand: Hand[Summary], entries: tuple[Entry, ...]) -> Hand[Summary]:
    """Give a hand those of its entries that it has not had."""
    for step in range(hand.step + 1, len(entries)):
        entry = entries[step]
        if hand.closed:
            raise Impossible("no_open_hand")
        hand.step = step
        if isinstance(entry, Redeal):
            hand.closed = True
            hand.redeal(entry)
        elif isinstance(entry, (Deal, StandAlone)):
            raise Impossible("not_a_row")
        else:
            hand.enter(entry)
    return hand


def steps_of(kind: AnyKind, table: Table[Any], entries: tuple[Entry, ...]) -> Mapping[int, Step]:
    """What a replay of the hand draws, by entry."""
    hand = play(kind, table, entries)
    hand.summary()
    return hand.steps()


def _check_stand_alone(kind: AnyKind, table: Table[Any], entry: StandAlone) -> None:
    if isinstance(entry, CarryOver | Final | Ruling):
        given = len(entry.adjust if isinstance(entry, Ruling) else entry.totals)
        if given != len(table.sides):
            raise Impossible("wrong_side_count", wanted=len(table.sides), given=given)
    if isinstance(entry, CarryOver):
        kind.carry_over(table, entry)
