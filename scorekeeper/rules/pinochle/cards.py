"""The two packs, and the numbers that follow from them."""

from scorekeeper.rules.cards import Pack

HAND_SIZE = 12
COPIES = 2
LAST_TRICK = 10
ALL_CARD_POINTS = 250

_RANKS = ("A", "10", "K", "Q", "J", "9")
_WORTH = {"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2}

PACKS = {
    48: Pack(_RANKS, worth=_WORTH, copies=COPIES),
    64: Pack((*_RANKS, "8", "7"), worth=_WORTH, copies=COPIES),
}


def dix_of(trump: str, pack: Pack) -> str:
    return pack.ranks[-1] + trump


def stock_tricks(pack: Pack) -> int:
    """How many tricks are followed by a draw."""
    return len(pack.cards) // 2 - HAND_SIZE
