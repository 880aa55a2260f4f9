"""The dearest batches that the API takes, each in ordinary appends to a game of 400 hands."""

import json
import random
import time
import uuid
from functools import partial
from itertools import chain, islice

from django.test.utils import setup_test_environment

from benchmarks import in_process  # noqa: F401 (it sets Django up)
from benchmarks.games import hand_number
from benchmarks.measuring import report, side_by_side
from scorekeeper.games import folds
from tests.fixtures.api import NAMES, Api, entries, event
from tests.rules.pinochle.driver import result, tangled_hand
from tests.rules.table import Table
from tests.rules.thousand import player

HANDS = 400
BATCH = 200
FINDINGS = "meld_reuses_cards out_of_turn bid_too_low wrong_dealer contract_mismatch".split()


def processor_time(work):
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def with_ids(events):
    return [event(each["type"]) | each for each in events]


def game_of(kind, players, events, **rules):
    game, events = Api().start(kind, NAMES[:players], rules=rules), list(events)
    for start in range(0, len(events), BATCH):
        game.record(*with_ids(events[start : start + BATCH]), acknowledge=FINDINGS)
    return game


def amend(**rules):
    return {"type": "amend_rules", "rules": rules}


def revise(row, hand):
    return {"type": "revision", "of": row["id"], "entries": entries(hand)}


def between(changes, events):
    return list(chain(*zip(changes, events, strict=False)))[:BATCH]


def slow_hand(number):
    return [*tangled_hand(number, dealer=number % 2), result(130, 120)]


def thousand_batches(game):
    first, count = game.read()["rows"][0], range(BATCH)
    hands = list(chain(*map(hand_number, range(HANDS, HANDS + 40))))
    distinct = [amend(max_bid=300 + each) for each in count]
    alternating = [amend(rounding=("none", "tens_up")[each % 2]) for each in count]
    revisions = [revise(first, hand_number(3 * each)) for each in count]
    yield "one amendment", distinct[1:2]
    yield "200 different amendments", distinct
    yield "200 alternating amendments", alternating
    yield "alternating amendments between entries", between(alternating, entries(hands))
    yield "different amendments between entries", between(distinct, entries(hands))
    yield "200 revisions of row 1", revisions
    yield "revisions of row 1 between entries", between(revisions, entries(hands))
    deal, *close = hand_number(0)
    bids = [{"type": "bid", "seat": each % 3, "points": 100} for each in range(5_000)]
    yield "a deal and 199 bids", [*entries([deal]), *bids[: BATCH - 1]]
    yield "a revision of 5,000 bids", [revise(first, [deal, *bids, *close])]


def pinochle_batches(game):
    rows = game.read()["rows"]
    yield "one amendment", [amend(rounding="none")]
    yield "one amendment of the pack", [amend(pack=64)]
    yield "200 amendments", [amend(target=1_000_000 - each) for each in range(BATCH)]
    yield "200 amendments of the pack", [amend(pack=(64, 48)[each % 2]) for each in range(BATCH)]
    yield "6 slow hands", list(chain(*map(slow_hand, range(HANDS, HANDS + 6))))
    yield (
        "130 revisions to slow hands",
        [revise(rows[each % len(rows)], slow_hand(HANDS + each)) for each in range(130)],
    )


def measure(title, game, batches, ordinary):
    print(title)
    answers = []

    def send(events):
        answers.append(game.send(*with_ids(events), acknowledge=FINDINGS, dry_run=True))

    for name, events in batches:
        times = side_by_side(3, batch=partial(processor_time, partial(send, events)), one=ordinary)
        assert answers[-1].status_code in (200, 413), answers[-1].content[:500]
        name += ", refused" * (answers[-1].status_code == 413)
        report(
            f"  {name}: {times['batch']:.0f} ms", times["batch"] / times["one"], "x", at_most=100
        )
    folds.forget(uuid.UUID(game.id))
    report("  a cold read", processor_time(game.read), "ms")
    export = json.dumps(game.read("/export")).encode()
    report(
        "  verifying its export", processor_time(lambda: game.api.post("/imports", export)), "ms"
    )


if __name__ == "__main__":
    setup_test_environment()
    bare = list(chain(*map(hand_number, range(HANDS))))
    unit, numbers = game_of("thousand", 3, entries(bare)), iter(range(HANDS, 10 * HANDS))

    def ordinary():
        return processor_time(lambda: unit.record(*hand_number(next(numbers))))

    report("An ordinary append", side_by_side(9, one=ordinary)["one"], "ms")
    game = game_of("thousand", 3, entries(bare))
    measure("400 hands of Thousand", game, thousand_batches(game), ordinary)
    # The ruling keeps everyone far from the target.
    far = {"type": "ruling", "adjust": [-1_000_000] * 3}
    rng, table = random.Random(1), Table("thousand", 3)
    fine = chain(*(player.hand(rng, table.game, each % 3)[0] for each in range(HANDS)))
    game = game_of("thousand", 3, [far, *fine])
    measure("The same, card by card", game, islice(thousand_batches(game), 3), ordinary)
    for count, title in ((1, "One slow hand"), (HANDS, "400 slow hands")):
        game = game_of("pinochle", 2, chain(*map(slow_hand, range(count))), target=1_000_000)
        measure(f"{title} of Pinochle", game, pinochle_batches(game), ordinary)
