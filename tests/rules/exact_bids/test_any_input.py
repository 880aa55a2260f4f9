"""Whatever is entered is kept or refused with a reason, and all that is kept can be worded."""

import contextlib
import random
from importlib import import_module

import pytest

from scorekeeper.rules.refusals import Refusal
from tests.rules.exact_bids.driver import BidTable
from tests.rules.table import event

CARDS = ["6S", "6C", "JK", "AS", "7D", "2H"]
CALLS = [{"as": "high"}, {"as": "low", "suit": "D", "demand": "lowest"}, {"as": "plain"}]


def spoil(rng, entries):
    entry, other = rng.choice(entries), rng.randrange(len(entries))
    field = rng.choice([name for name in entry if name != "type"])
    if rng.random() < 0.25:
        entries.insert(rng.randrange(len(entries)), entries.pop(other))
    elif field == "cards":
        rng.shuffle(entry["cards"])
        entry["cards"][0] = rng.choice([*CARDS, *entry["cards"][:1] * 12])
    elif field == "calls":
        entry["calls"] = rng.choices(CALLS, k=rng.randrange(3))
    else:
        entry[field] = rng.choice([None, 0, 1, 2, 9, 10**6])


@pytest.mark.parametrize("kind", ["joker", "joker54"])
def test_spoiled_hands_are_only_ever_kept_or_refused(kind):
    rng, player = random.Random(kind), import_module(f"tests.rules.{kind}.player")
    findings = set()
    for _ in range(80):
        seats = rng.choice([2, 3, 4])
        table = BidTable(kind, seats, **player.house_rules(rng, seats))
        table.on_paper(rng.randrange(table.next["deals"]))
        entries = rng.choice(player.hand(rng, table.game, 0))
        for _ in range(2):
            spoil(rng, entries)
        for entry in [*entries, event("redeal")]:
            with contextlib.suppress(Refusal):
                table.record(entry)
        findings |= {code for code, _ in table.findings}
        assert table.refolded().totals == table.totals
    assert {"out_of_turn", "wrong_size"} <= findings
