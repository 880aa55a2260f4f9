"""Seeded random hands under random house rules."""

import contextlib
import random

import pytest

from scorekeeper.rules.refusals import Refusal
from tests.rules.thousand.driver import thousand
from tests.rules.thousand.player import PACK, PARTS, RandomHand, house_rules

pytestmark = pytest.mark.parametrize("players", [2, 3, 4])


def random_tables(players, count):
    for seed in range(count):
        rng = random.Random(f"{players} {seed}")
        rules = house_rules(rng, players)
        near = [-455, -5, 0, 100, rules["barrel_at"] - 20, rules["barrel_at"]]
        totals = rng.choices(near, k=players) if seed % 3 else None
        yield rng, thousand(players, totals=totals, **rules)


def some_parts(rng):
    return {part for part in PARTS if rng.random() < 0.4}


@pytest.mark.parametrize("left_out", [(), ("hands", "gifts")])
def test_an_injected_revoke_is_found_and_the_right_seat_is_named(players, left_out):
    for rng, table in random_tables(players, 20):
        hand = RandomHand(rng, table.game, rng.randrange(players), revoke=True)
        table.record(*hand.finely(left_out))
        assert table.findings == ([] if hand.revoker is None else [("revoke", hand.revoker)])


def test_a_legal_hand_raises_no_finding_at_any_point_whatever_is_left_out(players):
    for rng, table in random_tables(players, 12):
        for entry in RandomHand(rng, table.game, rng.randrange(players)).finely(some_parts(rng)):
            table.record(entry)
            assert table.findings == []


def test_a_replay_shows_no_card_in_a_hand_that_never_held_it(players):
    for rng, table in random_tables(players, 15):
        hand = RandomHand(rng, table.game, rng.randrange(players))
        table.record(*hand.finely(some_parts(rng)))
        ever = {seat: set(cards) for seat, cards in hand.dealt.items()}
        ever[hand.declarer].update(hand.taken)
        for gift in hand.given if players > 2 else ():
            ever[gift["to"]].add(gift["card"])
        for step in table.steps().values():
            assert all(set(held) <= ever.get(seat, set()) for seat, held in enumerate(step.held))


def test_a_garbled_hand_is_scored_or_refused_but_never_crashes(players):
    for rng, table in random_tables(players, 14):
        hand = RandomHand(rng, table.game, rng.randrange(players))
        deal, *entries = hand.finely(some_parts(rng))
        entries = [garbled(rng, entry, players) for entry in [*entries, *hand.coarsely()[1:]]]
        for _ in range(3):
            entries.insert(rng.randrange(len(entries)), entries.pop(rng.randrange(len(entries))))
        table.record(deal)
        for entry in entries:
            with contextlib.suppress(Refusal):
                table.record(entry)
        assert table.refolded().totals == table.totals


def garbled(rng, entry, players):
    changes = {
        "seat": rng.randrange(players),
        "to": rng.randrange(players),
        "points": rng.choice([1, 95, 123, 250, 900]),
        "card": rng.choice(PACK),
        "cards": rng.sample(entry.get("cards", []), len(entry.get("cards", []))),
        "suit": rng.choice(["S", "C", "D", "H", "aces"]),
        "marriages": [{"seat": rng.randrange(players), "suit": rng.choice("SCDH")}],
    }
    if rng.random() < 0.03:
        reason = rng.choice(["four_nines", "weak_hand", "weak_talon"])
        return {"type": "redeal", "seat": changes["seat"], "reason": reason}
    return entry | {name: changes[name] for name in entry if name in changes and rng.random() < 0.2}
