"""Short ways to write Pinochle entries. Boris (seat 1) deals, so Anna (seat 0) leads."""

import random

from tests.rules.table import Table, event

ANNA, BORIS = 0, 1


def pinochle(totals=None, risen_to=None, **rules):
    table = Table("pinochle", 2, **rules)
    if totals:
        table.record(event("carry_over", totals=totals, target=risen_to))
    return table


def dealt(turned="JH", hands=None, **rules):
    """A table with a hand open. Hearts are trump unless another card is turned."""
    table = pinochle(**rules)
    table.record(deal(turned, hands=hands and [cards and cards.split() for cards in hands]))
    return table


def deal(turned=None, dealer=BORIS, **fields):
    return event("deal", dealer=dealer, turned=turned, **fields)


def tricks(text):
    """Tricks such as "AS 9S, KD KD"."""
    return [event("trick", cards=cards.split()) for cards in text.split(",")]


def meld(seat, what, **fields):
    """A meld by name, such as "run", or by cards, such as "KS QS"."""
    stated = {"name": what} if what.islower() else {"cards": what.split()}
    return event("meld", seat=seat, **stated, **fields)


def melds(seat, *whats):
    return [meld(seat, what) for what in whats]


def result(*card_points, **fields):
    return event("result", card_points=card_points, **fields)


def declare_out(seat, **fields):
    return event("declare_out", seat=seat, **fields)


def pairs(cards):
    """Tricks of two equal cards, which the leader wins."""
    return [event("trick", cards=[card, card]) for card in cards.split()]


# Anna wins all twelve, so Boris draws the turned card. The red suits and the nines of clubs remain.
STOCK = pairs("AS 10S KS QS JS 9S AC 10C KC QC JC 9D")


# More than the pack can make, with no turned card: every suit and every twin has to be tried.
TANGLE = (
    "marriage " * 4 + "run run run royal_marriage aces kings queens queens jacks pinochle dix"
).split()


def tangled_hand(seed, dealer=BORIS):
    """Thirty melds by name, in a seeded order. Each seat's marriages come before its kings."""
    rng = random.Random(seed)
    laid = [meld(seat, name) for seat in (ANNA, BORIS) for name in TANGLE]
    laid.sort(key=lambda each: rng.random() + (each["name"] in ("kings", "queens")))
    return [deal(dealer=dealer), *laid]
