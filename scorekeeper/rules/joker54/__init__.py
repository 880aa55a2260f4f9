"""Joker with 54 cards: thirteen deals of exact bids, with two printed jokers."""

from scorekeeper.rules.joker54.kind import Joker54

KIND = Joker54()
