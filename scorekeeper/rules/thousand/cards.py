"""The 24 cards, the marriages among them, and how many of them go where."""

from collections.abc import Collection, Iterable
from typing import Literal

from scorekeeper.rules.cards import Pack

MarriageSuit = Literal["S", "C", "D", "H", "aces"]

PACK = Pack(("A", "10", "K", "Q", "J", "9"), worth={"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2})
ALL_POINTS = 120
ACES = ("AS", "AC", "AD", "AH")
NINES = ("9S", "9C", "9D", "9H")

MARRIAGE_WORTH: dict[MarriageSuit, int] = {"aces": 200, "H": 100, "D": 80, "C": 60, "S": 40}
MARRIAGE_CARDS: dict[MarriageSuit, tuple[str, ...]] = {
    suit: ACES if suit == "aces" else (f"K{suit}", f"Q{suit}") for suit in MARRIAGE_WORTH
}


def hand_size(seats: int) -> int:
    """The cards dealt to each player."""
    return 10 if seats == 2 else 7


def talon_size(seats: int) -> int:
    return 4 if seats == 2 else 3


def trick_count(seats: int) -> int:
    return 10 if seats == 2 else 8


def worth_of(marriages: Iterable[MarriageSuit]) -> int:
    return sum(map(MARRIAGE_WORTH.__getitem__, marriages))


def marriages_among(cards: Collection[str]) -> list[MarriageSuit]:
    return [suit for suit, needed in MARRIAGE_CARDS.items() if all(c in cards for c in needed)]
