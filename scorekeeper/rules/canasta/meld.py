"""One meld on the table, sound or not."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from scorekeeper.rules.canasta.cards import count_wilds
from scorekeeper.rules.canasta.options import Rules
from scorekeeper.rules.cards import JOKER, SUITS

CANASTA_SIZE = 7
# The names of the two melds that follow rules of their own.
WILD_MELD = JOKER
THREES = "3"

Canasta = Literal["natural", "mixed", "sequence", "wild"]

_PLACES = {
    rank + suit: place
    for place, rank in enumerate("4 5 6 7 8 9 10 J Q K A".split())
    for suit in SUITS
}


class Meld(Struct, frozen=True):
    # A rank, the suit of a sequence, or `WILD_MELD`.
    name: str
    cards: tuple[str, ...] = ()
    wilds: int = 0

    @property
    def naturals(self) -> int:
        return len(self.cards) - self.wilds

    @property
    def is_sequence(self) -> bool:
        return self.name in SUITS

    @property
    def is_complete(self) -> bool:
        return len(self.cards) >= CANASTA_SIZE

    def plus(self, cards: tuple[str, ...]) -> "Meld":
        if self.is_sequence:
            return Meld(self.name, tuple(sorted(self.cards + cards, key=_PLACES.__getitem__)))
        return Meld(self.name, self.cards + cards, self.wilds + count_wilds(cards))

    def canasta(self, rules: Rules) -> Canasta | None:
        if not self.is_complete:
            return None
        if self.is_sequence:
            return "sequence" if rules.sequences else None
        if self.name == WILD_MELD and rules.wild_canasta:
            return "wild"
        return "mixed" if self.wilds else "natural"


def in_sequence(cards: Sequence[str], suit: str) -> bool:
    """Whether the cards, once sorted, run in `suit` between 4 and A, and are seven at most."""
    places = {_PLACES[card] for card in cards if card in _PLACES and card[-1] == suit}
    return len(places) == len(cards) <= CANASTA_SIZE and max(places) - min(places) < len(cards)
