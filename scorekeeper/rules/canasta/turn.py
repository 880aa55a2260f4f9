"""One seat's turn, as far as it has been recorded."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from scorekeeper.rules.canasta.cards import POINTS
from scorekeeper.rules.findings import Evidence


@dataclass(slots=True)
class Turn:
    seat: int
    # How many melds the side had as the turn began. With none, melding now is its opening.
    melds_before: int
    melded_before: bool

    drew: bool = False
    took_pile: bool = False
    has_meld_entry: bool = False
    discarded: bool = False
    cards_laid: int = 0
    # Of a meld begun in this turn, and so not of the partner's.
    made_canasta: bool = False
    added_to_old_meld: bool = False

    # The entries that melded, the partner's "no", and black threes that await going out.
    melding: tuple[Evidence, ...] = ()
    refusal: Evidence | None = None
    black_threes: Evidence | None = None

    opening_points: int = 0
    # For each card under the top of a pile taken in opening: the copies that the hand may have had.
    spare_copies: dict[str, int] = field(default_factory=dict)

    @property
    def is_opening(self) -> bool:
        return not self.melds_before

    def count_toward_opening(self, cards: Iterable[str]) -> None:
        """A card counts unless it must have come from under the top of the pile."""
        spare = self.spare_copies
        for card in cards:
            if card in spare:
                if not spare[card]:
                    continue
                spare[card] -= 1
            self.opening_points += POINTS[card]

    def may_end_concealed(self, cards_dealt: int) -> bool:
        """Whether going out concealed, from the stock, may yet excuse this turn's opening."""
        if self.took_pile or not self.made_canasta:
            return False
        # A hand that has never melded is no smaller than it was dealt.
        return not self.discarded or self.cards_laid >= cards_dealt
