"""Checks an export with no database: the chain, the texts, the rules and the stated result."""

import math
import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any, Self

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct

from scorekeeper.games.exports.format import Export, Flaw, seated_names
from scorekeeper.plumbing.problems import TooLarge
from scorekeeper.plumbing.wording import language
from scorekeeper.rules import RULES_VERSION
from scorekeeper.rules.codec import codec_for
from scorekeeper.rules.decoding import clean_name, decode
from scorekeeper.rules.entries import Event
from scorekeeper.rules.events import Confirmation, Erasure, Start
from scorekeeper.rules.fields import LONGEST_NOTE
from scorekeeper.rules.game import GameState
from scorekeeper.rules.ledger import Overworked
from scorekeeper.rules.refusals import Impossible, Malformed, Refusal
from scorekeeper.rules.replay import Replay, begin
from scorekeeper.scoresheet.chain import NO_HASH, Record, names_in
from scorekeeper.scoresheet.phrasebook import Phrasebook


class Receipt(Struct, frozen=True):
    """An event's seq and its hash, or the start of it as a printed sheet shows."""

    seq: int
    hash: str

    @classmethod
    def parse(cls, text: str) -> Self:
        """From `SEQ:HASH`, however it is spaced. Raises `ValueError`."""
        found = re.fullmatch(r"([1-9][0-9]{0,8}):([0-9a-f]{16,64})", "".join(text.lower().split()))
        if not found:
            raise ValueError(_("Write a receipt as SEQ:HASH, with at least 16 digits of the hash."))
        return cls(int(found[1]), found[2])


class Verified(Struct, frozen=True):
    state: GameState
    # The digests that stand for names. The other texts are notes.
    names: frozenset[str]
    # The export was scored by older rules, and today's give another result.
    rescored: bool


def verify(
    export: Export, receipt: Receipt | None = None, *, most_work: float = math.inf
) -> Verified:
    """Raises `Flaw`, naming the first bad event where there is one.

    Raises `TooLarge` once judging the events has taken `most_work`, as `Replay.work` counts it.
    """
    check_chain(export.game, export.events)
    if export.events[-1].head != export.head:
        raise Flaw(_("The events do not end at the stated head."), len(export.events))
    if receipt:
        _check_receipt(export.events, receipt)
    if export.rules_version > RULES_VERSION:
        raise Flaw(_("This game was scored by a newer release. Upgrade to check it."))
    state, events = _replay(export, most_work)
    names = _check_texts(export, events)
    if (export.kind, export.players) != (state.kind.name, seated_names(state, export.texts)):
        raise Flaw(_("The stated game or players are not those of the events."))
    differs = (export.status, export.totals, export.winners) != (
        state.status,
        state.totals,
        state.winners,
    )
    if differs and export.rules_version == RULES_VERSION:
        totals = {"stated": list(export.totals), "replayed": list(state.totals)}
        raise Flaw(
            _("The stated result, %(stated)s, is not what the events give: %(replayed)s.") % totals
        )
    return Verified(state, names, differs)


def check_chain(game: str, records: Sequence[Record]) -> None:
    if not records:
        raise Flaw(_("The game has no events."))
    previous, ids = NO_HASH, set()
    for seq, record in enumerate(records, start=1):
        if record.seq != seq:
            raise Flaw(_("it is missing or out of order."), seq)
        if record.hash != record.hash_after(previous, game):
            raise Flaw(_("its hash does not match its content and the event before it."), seq)
        if record.id in ids or not _is_time(record.at):
            raise Flaw(_("its id is repeated, or its time is not valid."), seq)
        previous = record.hash
        ids.add(record.id)


def _is_time(text: str) -> bool:
    try:
        return 1970 <= datetime.fromisoformat(text).year < 9999
    except ValueError:
        return False


def _check_receipt(records: Sequence[Record], receipt: Receipt) -> None:
    if receipt.seq > len(records):
        raise Flaw(_("the receipt names it, but the history ends earlier."), receipt.seq)
    if not records[receipt.seq - 1].hash.startswith(receipt.hash):
        raise Flaw(_("it differs from the receipt, so the history was rewritten."), receipt.seq)


def _replay(export: Export, most_work: float) -> tuple[GameState, list[Event]]:
    """Anyone can compute hashes, so each event is judged as if a stranger had sent it."""
    record, game = export.events[0], None
    try:
        start = decode(_fields(record), Start)
        game = begin(start)
        if start.rules_version > export.rules_version or len(game.seating.names) < len(
            start.players
        ):
            raise Malformed("invalid", "payload")
        replay, events = Replay(game, most_work), [_exact(start, record)]
        # Older rules may have let in what today's would not, and a stored event always stands.
        fold = replay.append if start.rules_version == RULES_VERSION else replay.record
        for record in export.events[1:]:
            events.append(_exact(_parse(game, record, export.events), record))
            fold(record.id, events[-1])
        return replay.game(), events
    except Overworked:
        raise TooLarge(
            _(
                "This game takes too long to check here. "
                "Whoever runs the server can import it with the import_game command."
            )
        ) from None
    except Refusal as refusal:
        raise Flaw(_seat_book(game).refusal(refusal), record.seq) from None


def _fields(record: Record) -> dict[str, Any]:
    try:
        return msgspec.json.decode(record.payload, type=dict[str, Any])
    except (ValueError, RecursionError):
        raise Malformed("invalid", "payload") from None


def _parse(game: GameState, record: Record, records: Sequence[Record]) -> Event:
    event = codec_for(game.kind).parse_stored(_fields(record), game.table.seats)
    if isinstance(event, Confirmation) and (
        event.seen_seq >= record.seq or records[event.seen_seq - 1].hash != event.seen_hash
    ):
        raise Impossible("unknown_head")
    return event


def _exact(event: Event, record: Record) -> Event:
    """Stored text is later read on trust, so it must already be what parsing would make it."""
    try:
        stored = msgspec.json.decode(record.payload, type=type(event))
    except ValueError:
        stored = None
    if stored != event or f'"type":"{event.type_name()}"' not in record.payload:
        raise Malformed("invalid", "payload")
    return event


def _seat_book(game: GameState | None) -> Phrasebook:
    if game is None:
        return Phrasebook(None, language())
    names = [_("seat %(seat)s") % {"seat": seat} for seat in range(game.table.seats)]
    return Phrasebook(game.kind, language(), names, game.table.sides)


def _check_texts(export: Export, events: list[Event]) -> frozenset[str]:
    erased = {digest for event in events if isinstance(event, Erasure) for digest in event.texts}
    names: set[str] = set()
    notes: set[str] = set()
    for record, event in zip(export.events, events, strict=True):
        own_names = {record.actor_name, *names_in(event)} - {""} - names
        for digest in (own_names | {record.note}) - {""} - erased:
            sealed = export.texts.get(digest)
            if sealed is None or sealed.digest != digest:
                raise Flaw(_("a name or note that it holds is changed or missing."), record.seq)
            if not _is_fit(sealed.text, is_name=digest in own_names):
                raise Flaw(_("a name or note that it holds is not allowed."), record.seq)
        names |= own_names
        notes.add(record.note)
    if export.texts.keys() - ((names | notes) - erased):
        raise Flaw(_("The export holds a name or note that belongs to no event, or was erased."))
    return frozenset(names)


def _is_fit(text: str, *, is_name: bool) -> bool:
    if not is_name:
        return len(text) <= LONGEST_NOTE and "\0" not in text
    try:
        return clean_name(text, "name") == text
    except Malformed:
        return False
