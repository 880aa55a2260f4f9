"""Whatever is typed, in whatever order, is scored and worded, or refused with its reason."""

import random
from collections import Counter

from scorekeeper.rules.cards import CARDS
from scorekeeper.rules.refusals import Refusal
from tests.rules.canasta import player
from tests.rules.canasta.driver import canasta

PACK = sorted(CARDS)


def garble(rng, value):
    if isinstance(value, dict):
        return {name: garble(rng, each) for name, each in value.items() if rng.random() > 0.01}
    if isinstance(value, list):
        return [garble(rng, each) for each in value if rng.random() > 0.05]
    if rng.random() > 0.08:
        return value
    return rng.randrange(4) if type(value) is int else rng.choice(PACK) if value in PACK else value


def test_a_garbled_hand_is_only_ever_scored_or_refused():
    seen = Counter()
    for seed in range(24):
        rng, seats = random.Random(seed), (2, 4)[seed % 2]
        fine, coarse = player.hand(rng, canasta(seats, **player.house_rules(rng, seats)).game, 0)
        totals = [rng.randrange(-500, 4000) for _ in range(2)]
        table = canasta(seats, totals, **player.house_rules(rng, seats))
        moves = rng.sample(fine[1:-1], min(20, len(fine) - 2)) if seed % 3 else fine[1:20]
        table.record(rng.choice([fine, coarse])[0])
        for entry in [*(garble(rng, each) for each in (*moves, fine[-1], coarse[-1])), fine[-1]]:
            try:
                table.record(entry)
            except Refusal as refusal:
                seen[type(refusal).__name__] += 1
        seen.update(table.codes)
        seen["scored"] += table.game.rows[-1].counted
    assert {"Malformed", "Impossible", "out_of_turn", "pile_frozen", "scored"} <= set(+seen)
