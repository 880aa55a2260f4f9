"""A small game with a bit of everything, and a second verifier written from docs/exports.md."""

import hashlib
import json

from scorekeeper.games.exports.format import read_export
from scorekeeper.games.exports.verifying import verify
from tests.fixtures.api import entries, event, hand


def eventful(game):
    first = hand()
    row = first[0]["id"]
    game.record(*first, *hand(dealer=0, declarer=1, card_points=[20, 100, 0], note="Привет"))
    game.record(event("revision", of=row, entries=entries(hand(card_points=[60, 30, 30]))))
    game.record(event("substitute", seat=2, name="Dmitri"), event("amend_rules", rules={}))
    game.record(event("dispute", row=row, note="It was made"), role="viewer")
    game.record(event("finish"))
    head = game.head
    game.record(event("confirmation", seat=0, seen_seq=head["seq"], seen_hash=head["hash"]))
    return game.read("/export")


def rehashed(export):
    """What a forger would do after a change: compute every hash afresh."""
    previous, events = "0" * 64, []
    for seq, each in enumerate(export["events"], start=1):
        fields = [each[name] for name in ("id", "actor", "actor_name", "at", "note", "payload")]
        text = "\n".join([previous, export["game"], str(seq), *fields])
        previous = hashlib.sha256(text.encode()).hexdigest()
        events.append(each | {"seq": seq, "hash": previous})
    head = {name: events[-1][name] for name in ("id", "seq", "hash")}
    return export | {"events": events, "head": head}


def verified(export, receipt=None):
    return verify(read_export(json.dumps(export).encode()), receipt)
