"""How the sheet came to be: the log in plain sentences, and one row with its every version."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Struct

from scorekeeper.rules.entries import Entry, Event, Ruling
from scorekeeper.rules.events import (
    ComeBack,
    Dispute,
    Revision,
    Start,
    Substitute,
    SwapSeats,
    TakeBack,
)
from scorekeeper.rules.hand import Play, Step
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.replay import Replay
from scorekeeper.rules.rows import Row, steps_of
from scorekeeper.rules.seating import Seating
from scorekeeper.scoresheet.chain import Record, names_in
from scorekeeper.scoresheet.log import Folded, Log, events_of, replay_of
from scorekeeper.scoresheet.phrasebook import Phrasebook
from scorekeeper.scoresheet.reader import Reader, Stamp
from scorekeeper.scoresheet.rows import (
    FindingDocument,
    RowDocument,
    finding_documents,
    row_documents,
)


class Happening(Struct, frozen=True):
    record: Record
    event: Event
    stamp: Stamp
    text: str
    # The row that the event began, added to, revised or contested.
    row: str | None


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
    # The earlier version, counting from 1, that its revision went back to.
    restores: int | None = None


class ReplayDocument(Struct, frozen=True):
    """`versions` run from the first to the one that counts."""

    row: RowDocument
    # Per seat, who played this row.
    names: list[str]
    steps: list[StepDocument]
    workings: list[str]
    findings: list[FindingDocument]
    versions: list[VersionDocument]


class _Course(Struct, frozen=True):
    """For each event of a log, its row and the seating before it; and what follows from them."""

    rows: list[str | None]
    seatings: list[Seating]
    numbers: dict[str, int]
    # By row, who played it.
    names: dict[str, Sequence[str]]
    # By their ids, the substitutions that stand, in words.
    changes: dict[str, str]
    # By seq, for the events that mean more than their own sentence says.
    tellings: dict[int, list[Message]] = {}


class _Versions:
    """What one row has held, so that going back to any of it is known for a reversal."""

    def __init__(self) -> None:
        self._count = 0
        self._numbers: dict[bytes, int] = {}

    def revise(self, old: tuple[Entry, ...], new: tuple[Entry, ...]) -> int | None:
        """The number of the version that `new` brings back, if it does."""
        self._count += 1
        self._numbers.setdefault(msgspec.json.encode(old), self._count)
        return self._numbers.get(msgspec.json.encode(new)) if new and new != old else None


# History is read a page at a time. Replaying the log for each page would be quadratic.
_courses: WeakKeyDictionary[Folded, _Course] = WeakKeyDictionary()


def history(reader: Reader, log: Log, after: int = 0, limit: int | None = None) -> list[Happening]:
    """The events that follow event `after`, told of the people whom the sheet names now."""
    last = reader.folded.head.seq
    until = last if limit is None else min(after + limit, last)
    if after >= until:
        return []
    course = _courses.get(reader.folded)
    if course is None:
        course = _courses[reader.folded] = _course_of(reader, log)
    records = log.records(after, until)
    events, stamps = events_of(reader.state.kind, records), reader.stamps(log, records)
    return [
        Happening(record, event, stamp, _told(reader, course, record, event), course.rows[place])
        for place, (record, (_id, event), stamp) in enumerate(
            zip(records, events, stamps, strict=True), start=after
        )
    ]


def event_document(reader: Reader, happening: Happening) -> dict[str, Any]:
    """An event's own fields, with its names in clear, and then what the log adds."""
    fields: dict[str, Any] = msgspec.to_builtins(happening.event)
    if isinstance(happening.event, Start):
        for player in fields["players"]:
            player["name"] = reader.name(player["name"])
    elif names_in(happening.event):
        fields["name"] = reader.name(fields["name"])
    record, stamp = happening.record, happening.stamp
    return fields | {
        "seq": record.seq,
        "id": record.id,
        "hash": record.hash,
        "at": record.at,
        "actor": stamp.actor,
        "note": stamp.note,
        "text": happening.text,
        "row": happening.row,
    }


def replay_document(reader: Reader, log: Log, row_id: str) -> ReplayDocument | None:
    """None if the game has no such row."""
    state = reader.state
    scored = state.row(row_id)
    if scored is None:
        return None
    row, summary, book = scored.row, scored.reading.summary, reader.book_in(row_id)
    drawn = steps_of(state.kind, state.table, row.entries) if summary else {}
    workings = (
        state.kind.workings(state.table, scored.before.standing, summary)
        if summary and scored.counted
        else ()
    )
    return ReplayDocument(
        row=row_documents(reader, [state.rows.index(scored)])[0],
        names=list(book.names),
        steps=[
            _step(at, entry, drawn.get(at, Step()), book) for at, entry in enumerate(row.entries)
        ],
        workings=[book.working(each) for each in workings],
        findings=finding_documents(reader, ((row_id, found) for found in scored.findings)),
        versions=_versions(reader, log, row, book),
    )


def _course_of(reader: Reader, log: Log) -> _Course:
    start, *events = events_of(reader.state.kind, log.records(0, reader.folded.head.seq))
    replay = replay_of([start])
    numbers = {each.row.id: number for number, each in enumerate(reader.state.rows, start=1)}
    changes = {each.id: reader.change(each, left) for each, left in reader.state.seating.changes()}
    names = {row: reader.book_in(row).names for row in numbers}
    course = _Course([None], [replay.seating], numbers, names, changes)
    versions: dict[str, _Versions] = defaultdict(_Versions)
    for seq, (event_id, event) in enumerate(events, start=2):
        course.seatings.append(replay.seating)
        if isinstance(event, Revision | Ruling):
            row, course.tellings[seq] = _tell_change(replay, event_id, event, versions)
        else:
            row = replay.record(event_id, event)
        course.rows.append(event.row if isinstance(event, Dispute) else row)
    return course


def _tell_change(
    replay: Replay, event_id: str, event: Revision | Ruling, versions: Mapping[str, _Versions]
) -> tuple[str | None, list[Message]]:
    """Records the event. Returns its row, and what it did to that row and to any dispute."""
    telling, claims = [event.sentence()], replay.minutes.claims
    if isinstance(event, Revision) and event.of:
        old = replay.row(event.of).entries
        if version := versions[event.of].revise(old, event.entries):
            code = "row_reversed" if old else "row_restored"
            telling = [message(code, row=event.of, version=version)]
    row = replay.record(event_id, event)
    for before, now in zip(claims, replay.minutes.claims, strict=True):
        if before.outcome != now.outcome:
            code = "dispute_ruled" if now.outcome else "dispute_reopened"
            telling.append(message(code, row=now.row))
    return row, telling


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


def _versions(reader: Reader, log: Log, row: Row, book: Phrasebook) -> list[VersionDocument]:
    seqs = sorted({row.seq, *row.revisions})
    changes = _changes(reader, log, row.id, seqs[1:])
    contents = [*(old for old, _new in changes), row.entries]
    stamps, versions = reader.stamps_at(log, seqs), _Versions()
    restored = [None, *(versions.revise(old, new) for old, new in changes)]
    return [
        VersionDocument(
            stamps.get(seq),
            msgspec.to_builtins(list(entries)),
            [book.event(entry.sentence()) for entry in entries],
            restores,
        )
        for seq, entries, restores in zip(seqs, contents, restored, strict=True)
    ]


def _changes(
    reader: Reader, log: Log, row_id: str, revisions: list[int]
) -> list[tuple[tuple[Entry, ...], tuple[Entry, ...]]]:
    """What the row held just before each of its revisions, and just after."""
    if not revisions:
        return []
    start, *events = events_of(reader.state.kind, log.records(0, revisions[-1]))
    replay, revised, contents = replay_of([start]), set(revisions), []
    for seq, (event_id, event) in enumerate(events, start=2):
        if seq in revised and isinstance(event, Revision):
            contents.append((replay.row(row_id).entries, event.entries))
        replay.record(event_id, event)
    return contents


def _told(reader: Reader, course: _Course, record: Record, event: Event) -> str:
    row, then = course.rows[record.seq - 1], course.seatings[record.seq - 1]
    if isinstance(event, Substitute | ComeBack):
        player = reader.player(event.player if isinstance(event, ComeBack) else record.id)
        return course.changes.get(record.id) or reader.book.say("seating.void", {"enters": player})
    if isinstance(event, TakeBack):
        player = next(each.player for each in then.recorded if each.id == event.substitution)
        return reader.book.say("seating.taken_back", {"enters": reader.player(player)})
    if row:
        names = course.names[row]
    else:
        # Outside the rows, a seat stands for whoever was entered in it at the time.
        seated = then.starters if isinstance(event, SwapSeats) else then.players
        names = tuple(map(reader.player, seated))
    formats = {
        "name": reader.name,
        "player": lambda player: reader.name(then.names[player]),
        "row": lambda row: str(course.numbers[row]),
    }
    book = replace(reader.book, names=names, formats=formats)
    return " ".join(map(book.event, course.tellings.get(record.seq) or [event.sentence()]))
