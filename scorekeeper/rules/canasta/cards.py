"""What each card is worth, and which cards are special."""

from collections.abc import Iterable
from functools import cache

from scorekeeper.rules.cards import CARDS, JOKER, RANKS, SUITS, Pack, rank_of

WILDS = frozenset({JOKER, *(f"2{suit}" for suit in SUITS)})
RED_THREES = frozenset({"3D", "3H"})
BLACK_THREES = frozenset({"3S", "3C"})

RANK_POINTS = {
    JOKER: 50,
    **dict.fromkeys(("2", "A"), 20),
    **dict.fromkeys(("K", "Q", "J", "10", "9", "8"), 10),
    **dict.fromkeys(("7", "6", "5", "4", "3"), 5),
}
POINTS = {card: RANK_POINTS[rank_of(card)] for card in CARDS}


def points_of(cards: Iterable[str]) -> int:
    return sum(map(POINTS.__getitem__, cards))


def count_wilds(cards: Iterable[str]) -> int:
    return sum(map(WILDS.__contains__, cards))


@cache
def shuffled_together(packs: int, jokers_per_pack: int) -> Pack:
    return Pack(RANKS, copies=packs, jokers=packs * jokers_per_pack)
