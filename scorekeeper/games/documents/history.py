"""The log in order, each event with a plain sentence."""

from typing import Any

import msgspec
from msgspec import Struct

from scorekeeper.games import folds
from scorekeeper.games.documents.stamps import Stamp, stamps_of
from scorekeeper.games.folds import Folded
from scorekeeper.games.models import Event, Game
from scorekeeper.games.wording import history_book, name_of
from scorekeeper.rules import entries
from scorekeeper.rules.codec import codec_for
from scorekeeper.rules.events import Dispute, Start
from scorekeeper.rules.replay import Replay
from scorekeeper.scoresheet.chain import Record, names_in


class Happening(Struct, frozen=True):
    record: Record
    event: entries.Event
    stamp: Stamp
    text: str
    # The row that the event began, added to, revised or contested.
    row: str | None


def history(game: Game, after: int = 0, limit: int | None = None) -> list[Happening]:
    """The events that follow event `after`, told with the names as they stood at the time."""
    folded = folds.current(game)
    until = game.head_seq if limit is None else min(after + limit, game.head_seq)
    if after >= until:
        return []
    records = Event.objects.filter(game=game, seq__gt=after, seq__lte=until).records()
    events = codec_for(folded.state.kind).load(record.payload for record in records)
    numbers = {each.row.id: number for number, each in enumerate(folded.state.rows, start=1)}
    replay = Replay(folds.fold(game, max(after, 1)))
    happenings = []
    for record, event, stamp in zip(records, events, stamps_of(folded, records), strict=True):
        text = history_book(folded, replay.seating, numbers).event(event.sentence())
        row = None if isinstance(event, Start) else replay.record(record.id, event)
        row = event.row if isinstance(event, Dispute) else row
        happenings.append(Happening(record, event, stamp, text, row))
    return happenings


def event_document(folded: Folded, happening: Happening) -> dict[str, Any]:
    """An event's own fields, with its names in clear, and then what the log adds."""
    fields: dict[str, Any] = msgspec.to_builtins(happening.event)
    if isinstance(happening.event, Start):
        for player in fields["players"]:
            player["name"] = name_of(folded.names, player["name"])
    elif names_in(happening.event):
        fields["name"] = name_of(folded.names, fields["name"])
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
