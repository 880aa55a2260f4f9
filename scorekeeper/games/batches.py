"""A batch of events as a client sends it, and the checks that need no look at the log."""

from typing import Annotated, Any

from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from scorekeeper.games.access import Access, Action
from scorekeeper.games.wording import plain_book
from scorekeeper.plumbing import limits
from scorekeeper.plumbing.problems import Forbidden, TooLarge, worded
from scorekeeper.rules.codec import codec_for
from scorekeeper.rules.decoding import decode
from scorekeeper.rules.entries import Event
from scorekeeper.rules.events import Confirmation, Dispute, Talk
from scorekeeper.rules.fields import LONGEST_NOTE, Id
from scorekeeper.rules.refusals import Malformed
from scorekeeper.rules.registry import kind_named

# Any other type of event needs `SCORE`.
_NEEDS = {
    "dispute": Action.TALK,
    "confirmation": Action.TALK,
    "revision": Action.CORRECT,
    "ruling": Action.CORRECT,
    "decision": Action.CORRECT,
    "swap_seats": Action.CORRECT,
    "amend_rules": Action.AMEND_RULES,
}

# Its type depends on the game's kind, so it is decoded later.
RawEvent = Annotated[dict[str, Any], Meta(extra_json_schema={"$ref": "#/components/schemas/Event"})]


class Batch(Struct, frozen=True, forbid_unknown_fields=True):
    """Events to append, all or nothing.

    `after` is the id of the head that the writer saw; events that only talk about the game need
    none. `acknowledge` lists the codes of new findings that the table accepts.
    """

    events: Annotated[
        tuple[RawEvent, ...],
        Meta(min_length=1, extra_json_schema={"maxItems": limits.BATCH_EVENTS}),
    ]
    after: Id | None = None
    acknowledge: tuple[str, ...] = ()
    dry_run: bool = False


class Envelope(Struct, frozen=True):
    """What any event carries besides its content."""

    id: Id
    note: Annotated[str, Meta(max_length=LONGEST_NOTE)] | None = None


class Submitted(Struct, frozen=True):
    id: str
    event: Event
    note: str


def admit(access: Access, batch: Batch) -> list[Submitted]:
    """The batch's events, if they are well formed and the caller may send them."""
    for raw in batch.events:
        access.require(_NEEDS.get(str(raw.get("type")), Action.SCORE))
    if len(batch.events) > limits.BATCH_EVENTS:
        raise TooLarge(_("A batch holds at most %(most)s events.") % {"most": limits.BATCH_EVENTS})
    book = plain_book(kind_named(access.game.kind))
    submitted: dict[str, Submitted] = {}
    for place, raw in enumerate(batch.events):
        with worded(book, f"events[{place}]"):
            each = _parse(access, raw)
            if submitted.setdefault(each.id, each) is not each:
                raise Malformed("repeated_id", "id")
    if batch.after is None and not only_talk(list(submitted.values())):
        with worded(book):
            raise Malformed("missing", "after")
    return list(submitted.values())


def only_talk(submitted: list[Submitted]) -> bool:
    return all(isinstance(each.event, Talk) for each in submitted)


def _parse(access: Access, raw: dict[str, Any]) -> Submitted:
    envelope = decode(raw, Envelope)
    content = {name: value for name, value in raw.items() if name not in ("id", "note")}
    event = codec_for(kind_named(access.game.kind)).parse(content, access.game.seats)
    note = (envelope.note or "").strip()
    if isinstance(event, Dispute) and not note:
        raise Malformed("missing", "note")
    if isinstance(event, Confirmation) and access.seat not in (None, event.seat):
        raise Forbidden(_("You can confirm the sheet only for your own seat."))
    return Submitted(envelope.id, event, note)
