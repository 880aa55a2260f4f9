"""Joker: four pulkas of exact bids with 36 cards, in which the black sixes are the jokers."""

from scorekeeper.rules.joker.kind import Joker

KIND = Joker()
