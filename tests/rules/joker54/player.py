"""Random legal play of Joker with 54 cards."""

from functools import partial

from tests.rules.exact_bids.player import deal_cards, records, size_due
from tests.rules.table import event

RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split()
PACK = [rank + suit for rank in RANKS for suit in "SCDH"] + ["JK", "JK"]


def house_rules(rng, seats):
    rules = {"first_lead": rng.choice(["dealer", "left"])}
    if rng.random() < 0.5:
        rules["sizes"] = [rng.randint(1, 53 // seats) for _ in range(rng.randint(2, 5))]
    return rules


def hand(rng, game, dealer):
    seats, rules = game.table.seats, game.table.rules
    size = size_due(game, rules.sizes)
    hands, turned = deal_cards(rng, PACK, seats, size)
    # Whoever is left to lead with both jokers and nothing else has no legal lead.
    while any(cards.count("JK") == 2 for cards in hands):
        hands, turned = deal_cards(rng, PACK, seats, size)
    trump = "none" if turned == "JK" else turned[-1]
    leader = dealer + (rules.first_lead == "left")
    return records(rng, dealer, trump, hands, partial(_trick, rng, trump), leader)


def _trick(rng, trump, hands, order):
    cards, suit = [], None
    for seat in order:
        held = hands[seat]
        ordinary = [card for card in held if card != "JK"]
        following = [card for card in ordinary if card[-1] == suit]
        jokers = ["JK"] * ("JK" in held)
        card = rng.choice((following or ordinary) + jokers if cards else ordinary or jokers)
        held.remove(card)
        cards.append(card)
        suit = suit or (None if card == "JK" else card[-1])
    roles = rng.sample(["high", "low"], 2)
    calls = [{"as": roles[0]}] if "JK" in cards else []
    powers = [
        {"high": (3, 0), "low": (-1, 0)}[roles.pop(0)]
        if card == "JK"
        else (2 if card[-1] == trump else card[-1] == suit, RANKS.index(card[:-1]))
        for card in cards
    ]
    return event("trick", cards=cards, calls=calls), order[powers.index(max(powers))]
