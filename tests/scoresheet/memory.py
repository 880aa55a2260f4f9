"""A game kept as a phone would keep it: in memory, through `scoresheet` and nothing else."""

import uuid
from collections import namedtuple
from datetime import UTC, datetime

from scorekeeper.rules.decoding import decode
from scorekeeper.rules.registry import kind_named
from scorekeeper.scoresheet.batches import Batch, judge, parse
from scorekeeper.scoresheet.log import Draft, MemoryLog
from scorekeeper.scoresheet.reader import Reader

AUTHOR = namedtuple("Author", "id name")(str(uuid.UUID(int=1)), "Anna’s phone")
NOON = datetime(2025, 3, 1, 12, tzinfo=UTC)


class KeptGame:
    def __init__(self, kind="thousand", names=("Anna", "Boris", "Clara"), **rules):
        self.log = MemoryLog()
        draft = Draft(uuid.uuid4(), AUTHOR, NOON, {})
        self.folded = self.log.write(draft.start(kind_named(kind), names, None, rules))

    def reader(self, language="en"):
        return Reader(self.folded, language)

    def judge(self, *events, language="en", **batch):
        """What the events would add. One that has no id is given one."""
        events = [{"id": str(uuid.uuid4())} | each for each in events]
        batch = decode({"events": events, "after": self.folded.head.id} | batch, Batch)
        state = self.folded.state
        submitted = parse(batch, state.kind, state.table.seats)
        return judge(self.reader(language), self.log, batch, submitted, AUTHOR, NOON)

    def record(self, *events, **batch):
        """Returns the id of the first event."""
        addition = self.judge(*events, **batch)
        self.folded = self.log.write(addition)
        return addition.records[0].id


def event(type_name, /, **fields):
    return {"type": type_name, **fields}


def hand(dealer=2, declarer=0):
    """A hand of Thousand that scores 100 for its declarer, and 10 for each of the others."""
    card_points = [100 if seat == declarer else 10 for seat in range(3)]
    return [
        event("deal", dealer=dealer),
        event("contract", seat=declarer, points=100),
        event("result", card_points=card_points),
    ]
