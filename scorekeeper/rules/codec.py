"""A kind's events as JSON: strict on the way in, exact in storage."""

import operator
from collections.abc import Iterable, Sequence
from functools import cache, reduce
from typing import Any

import msgspec

from scorekeeper.rules import entries, events
from scorekeeper.rules.decoding import decode
from scorekeeper.rules.entries import Entry, Event
from scorekeeper.rules.kind import AnyKind
from scorekeeper.rules.refusals import Malformed

_COMMON_ENTRIES: tuple[type[Entry], ...] = (
    entries.Deal,
    entries.Redeal,
    entries.CarryOver,
    entries.Final,
    entries.Ruling,
    entries.Finish,
    entries.Abandon,
    entries.Forfeit,
)
_COMMON_EVENTS: tuple[type[Event], ...] = (
    events.AmendRules,
    events.SwapSeats,
    events.Substitute,
    events.ComeBack,
    events.TakeBack,
    events.Rename,
    events.Dispute,
    events.Decision,
    events.Confirmation,
)
_ENCODER = msgspec.json.Encoder(order="deterministic")


class _Named(msgspec.Struct):
    name: events.Digest


def encode(event: Event) -> str:
    """The text that is stored and hashed. Equal events give equal text."""
    return _ENCODER.encode(event).decode()


class Codec:
    def __init__(self, kind: AnyKind) -> None:
        self.kind = kind
        own: dict[str, type[Entry]] = {
            entry.type_name(): entry for entry in (*_COMMON_ENTRIES, *kind.entries)
        }
        self.entry_types = tuple(own.values())
        # What a client may send, by type.
        self.event_types: dict[str, type[Event]] = {
            event.type_name(): event
            for event in (*self.entry_types, _revision_of(self.entry_types), *_COMMON_EVENTS)
        }
        stored = _union((*self.event_types.values(), events.Start, events.Erasure))
        self._log_decoder = msgspec.json.Decoder(list[stored])  # type: ignore[valid-type]

    def parse(self, raw: dict[str, Any], seats: int) -> Event:
        """An event from outside, without its id and note. Raises `Malformed`."""
        if "type" not in raw:
            raise Malformed("missing", "type")
        event_type = self.event_types.get(raw["type"]) if isinstance(raw["type"], str) else None
        if event_type is None:
            raise Malformed("not_among", "type", allowed=tuple(self.event_types))
        event = decode(raw, event_type, seats, self.kind.side_counts(seats))
        event.check(seats)
        return event

    def parse_stored(self, raw: dict[str, Any], seats: int) -> Event:
        """Like `parse`, for an event from another server's log, where a digest replaces a name."""
        if raw.get("type") == events.Erasure.type_name():
            return decode(raw, events.Erasure)
        if raw.get("type") not in (events.Rename.type_name(), events.Substitute.type_name()):
            return self.parse(raw, seats)
        event = self.parse(raw | {"name": "-"}, seats)
        return msgspec.structs.replace(event, name=decode(raw, _Named).name)

    def load(self, payloads: Iterable[str]) -> list[Event]:
        """Stored events, in one pass of the decoder."""
        return self._log_decoder.decode(f"[{','.join(payloads)}]")


@cache
def codec_for(kind: AnyKind) -> Codec:
    return Codec(kind)


def _union(types: Sequence[type[Event]]) -> Any:
    return reduce(operator.or_, types)


def _revision_of(entry_types: Sequence[type[Entry]]) -> type[events.Revision]:
    """A revision whose `entries` are those of one kind."""
    revision = msgspec.defstruct(
        "Revision",
        [("entries", tuple[_union(entry_types), ...])],  # type: ignore[misc]
        bases=(events.Revision,),
        namespace={"__doc__": events.Revision.__doc__},
    )
    assert issubclass(revision, events.Revision)
    return revision
