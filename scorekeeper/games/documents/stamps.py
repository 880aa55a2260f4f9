"""Who wrote an event, when, and with what note."""

from collections.abc import Collection, Sequence
from datetime import datetime

from msgspec import Struct

from scorekeeper.games.folds import Folded
from scorekeeper.games.models import Event, Text
from scorekeeper.games.wording import name_of
from scorekeeper.scoresheet.chain import Record


class ActorDocument(Struct, frozen=True):
    id: str
    name: str


class Stamp(Struct, frozen=True):
    """Who, when and why. An erased note is null."""

    seq: int
    at: datetime
    actor: ActorDocument
    note: str | None


def stamps_of(folded: Folded, records: Sequence[Record]) -> list[Stamp]:
    digests = [record.note for record in records if record.note]
    texts = Text.objects.filter(game=folded.id, digest__in=digests)
    notes = dict(texts.values_list("digest", "value")) if digests else {}
    return [
        Stamp(
            record.seq,
            datetime.fromisoformat(record.at),
            ActorDocument(record.actor, name_of(folded.names, record.actor_name)),
            notes.get(record.note),
        )
        for record in records
    ]


def stamps_at(folded: Folded, seqs: Collection[int]) -> dict[int, Stamp]:
    """An event that a dry run has not stored has no stamp."""
    if not seqs:
        return {}
    records = Event.objects.filter(game=folded.id, seq__in=seqs).records()
    return {stamp.seq: stamp for stamp in stamps_of(folded, records)}
