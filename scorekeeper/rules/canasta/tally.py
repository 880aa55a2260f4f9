"""What one side has to score, in counts."""

from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.rules.canasta.cards import BLACK_THREES, POINTS, points_of
from scorekeeper.rules.canasta.meld import WILD_MELD, Meld
from scorekeeper.rules.canasta.options import Rules
from scorekeeper.rules.canasta.result import WildMeld
from scorekeeper.rules.cards import JOKER


class Melded(Struct, frozen=True):
    """Card points and canastas. Only what the house rules allow is counted as a canasta."""

    points: int
    natural: int
    mixed: int
    sequences: int
    wild: WildMeld | None

    @property
    def canastas(self) -> int:
        return self.natural + self.mixed + self.sequences + (self.wild in ("big", "small"))


class Tally(Struct, frozen=True):
    melded: Melded
    # None when the result gave only counts.
    melds: tuple[Meld, ...] | None
    red_threes: int
    # Known from the result.
    hand_points: int | None = None
    hand_cards: tuple[str, ...] | None = None


def count_melds(melds: Sequence[Meld], rules: Rules) -> Melded:
    canastas = [meld.canasta(rules) for meld in melds]
    wild = next((meld for meld in melds if meld.name == WILD_MELD and rules.wild_canasta), None)
    return Melded(
        points=sum(points_of(meld.cards) for meld in melds),
        natural=canastas.count("natural"),
        mixed=canastas.count("mixed"),
        sequences=canastas.count("sequence"),
        wild=_grade(wild) if wild else None,
    )


def points_in_hand(cards: Sequence[str], rules: Rules) -> int:
    return sum(
        rules.black_three_in_hand if card in BLACK_THREES else POINTS[card] for card in cards
    )


def _grade(wild: Meld) -> WildMeld:
    if not wild.is_complete:
        return "unfinished"
    return "big" if 2 * wild.cards.count(JOKER) > len(wild.cards) else "small"
