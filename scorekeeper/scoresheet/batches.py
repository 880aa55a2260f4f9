"""The verdict on a batch of events. Whether its writer may send it is for the caller to say."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Annotated, Any, ClassVar

from msgspec import UNSET, Meta, Struct, structs

from scorekeeper.rules.codec import codec_for
from scorekeeper.rules.decoding import decode
from scorekeeper.rules.entries import Event
from scorekeeper.rules.events import Confirmation, Dispute, Rename, Substitute, Talk
from scorekeeper.rules.fields import LONGEST_NOTE, Id
from scorekeeper.rules.kind import AnyKind
from scorekeeper.rules.refusals import Impossible, Malformed, Refusal
from scorekeeper.rules.replay import Replay
from scorekeeper.scoresheet.log import Addition, Author, Draft, Folded, Log, LogAfter
from scorekeeper.scoresheet.reader import Reader
from scorekeeper.scoresheet.rows import finding_documents

BATCH_EVENTS = 200
# In `Replay.work`. A hand recorded card by card is 30 to 400, and rescoring a row about 7.
# No event is begun after the first figure, and the second leaves room to rescore the longest game.
BATCH_WORK = 15_000
BATCH_WORK_IN_ALL = 80_000
_FINDINGS_TOLD = 5

# Its type depends on the game's kind, so it is decoded later.
RawEvent = Annotated[dict[str, Any], Meta(extra_json_schema={"$ref": "#/components/schemas/Event"})]

# A phone's clock may be wrong, so it says how long something has waited, and not since when.
Waited = Annotated[int, Meta(ge=0, le=366 * 24 * 3600)]


class Batch(Struct, frozen=True, forbid_unknown_fields=True):
    """Events to append, all or nothing.

    `after` is the id of the head that the writer saw; events that only talk about the game need
    none. `acknowledge` lists the codes of new findings that the table accepts. `with_sheet`
    asks for the game's `sheet` in the answer, and `log_after` for its `log` too. `waited` is the
    number of seconds since the events were entered.
    """

    events: Annotated[
        tuple[RawEvent, ...],
        Meta(min_length=1, extra_json_schema={"maxItems": BATCH_EVENTS}),
    ]
    after: Id | None = None
    acknowledge: tuple[str, ...] = ()
    dry_run: bool = False
    with_sheet: bool = False
    log_after: LogAfter | None = None
    waited: Waited = 0


class Envelope(Struct, frozen=True):
    """What any event carries besides its content."""

    id: Id
    note: Annotated[str, Meta(max_length=LONGEST_NOTE)] | None = None


class Submitted(Struct, frozen=True):
    id: str
    event: Event
    note: str


class _BatchRefusal(Refusal):
    """Refuses a batch as a whole, so it names no field."""

    section = "batch"
    # Which of its values a program is given too.
    told: ClassVar[tuple[str, ...]] = ()

    def __init__(self, code: str, /, **values: object) -> None:
        super().__init__(code, "", values)

    def extras(self) -> dict[str, object]:
        return {name: self.values[name] for name in self.told if self.values[name] != ()}


class Overfull(_BatchRefusal):
    answer = "too_large"


class Reused(_BatchRefusal):
    answer = "id_reused"


class Outdated(_BatchRefusal):
    answer, told = "stale", ("head",)


class Unacknowledged(_BatchRefusal):
    answer, told = "irregular", ("findings", "member")


def parse(batch: Batch, kind: AnyKind, seats: int) -> list[Submitted]:
    """The batch's events. Raises a `Refusal` unless they are well formed."""
    if len(batch.events) > BATCH_EVENTS:
        raise Overfull("too_many_events", most=BATCH_EVENTS)
    submitted: dict[str, Submitted] = {}
    for place, raw in enumerate(batch.events):
        with _event_at(place):
            each = _parse(raw, kind, seats)
            if submitted.setdefault(each.id, each) is not each:
                raise Malformed("repeated_id", "id")
    if batch.after is None and not only_talk(list(submitted.values())):
        raise Malformed("missing", "after")
    return list(submitted.values())


def only_talk(submitted: Sequence[Submitted]) -> bool:
    return all(isinstance(each.event, Talk) for each in submitted)


def judge(
    before: Reader,
    log: Log,
    batch: Batch,
    submitted: Sequence[Submitted],
    author: Author,
    at: datetime,
) -> Addition | None:
    """What the batch adds to the game: nothing, for a retry. Stores nothing.

    Raises a `Refusal`, which `before.book` puts into words.
    """
    folded = before.folded
    if _is_retry(folded, log, submitted):
        return None
    if not only_talk(submitted):
        _check_fresh(folded, log, batch.after)
    draft = Draft(folded.id, author, at, folded.names, folded.head)
    replay = Replay(folded.state, BATCH_WORK_IN_ALL)
    for place, each in enumerate(submitted):
        if replay.work > BATCH_WORK:
            raise Overfull("too_much_work", most=place)
        with _event_at(place):
            _check_head_seen(log, each.event)
            replay.append(each.id, draft.add(each.id, replay.as_stored(each.event), each.note))
    addition = draft.leading_to(replay.game())
    _check_acknowledged(before, addition.folded, batch.acknowledge)
    return addition


@contextmanager
def _event_at(place: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise refusal.within(f"events[{place}]") from None


def _parse(raw: dict[str, Any], kind: AnyKind, seats: int) -> Submitted:
    envelope = decode(raw, Envelope)
    content = {name: value for name, value in raw.items() if name not in ("id", "note")}
    event = codec_for(kind).parse(content, seats)
    note = (envelope.note or "").strip()
    if isinstance(event, Dispute) and not note:
        raise Malformed("missing", "note")
    return Submitted(envelope.id, event, note)


def _is_retry(folded: Folded, log: Log, submitted: Sequence[Submitted]) -> bool:
    found = log.find([each.id for each in submitted]).items()
    # Another writer may have added to the log since this head.
    payloads = {event_id: payload for event_id, (seq, payload) in found if seq <= folded.head.seq}
    if not payloads:
        return False
    if len(payloads) < len(submitted):
        raise Reused("partly_recorded")
    stored = codec_for(folded.state.kind).load(payloads[each.id] for each in submitted)
    for each, event in zip(submitted, stored, strict=True):
        if isinstance(event, Rename | Substitute) and isinstance(each.event, Rename | Substitute):
            # An erased name can no longer differ.
            event = structs.replace(event, name=folded.names.get(event.name, each.event.name))
        if isinstance(event, Substitute) and getattr(each.event, "keeps_later", None) is UNSET:
            # That was left to `Replay.as_stored`.
            event = structs.replace(event, keeps_later=UNSET)
        if event != each.event:
            raise Reused("id_taken", id=each.id)
    return True


def _check_fresh(folded: Folded, log: Log, after: str | None) -> None:
    if after == folded.head.id:
        return
    seen = log.find([after]).get(after) if after else None
    if seen is None or seen[0] < folded.state.changed_seq:
        raise Outdated("sheet_changed", head=folded.head)


def _check_head_seen(log: Log, event: Event) -> None:
    if isinstance(event, Confirmation):
        hashes = [record.hash for record in log.records_at([event.seen_seq])]
        if event.seen_hash not in hashes:
            raise Impossible("unknown_head")


def _check_acknowledged(before: Reader, after: Folded, acknowledged: Sequence[str]) -> None:
    new = after.state.findings_since(before.state)
    if any(found.code not in acknowledged for _row, found in new):
        findings = finding_documents(Reader(after, before.language), new)
        texts = " ".join(each.text for each in findings[:_FINDINGS_TOLD])
        member = after.state.kind.member_at_fault(new[0][1])
        raise Unacknowledged("new_findings", texts=texts, findings=findings, member=member)
