"""What the first fold knows of a hand."""

from scorekeeper.rules.hand import Summary
from scorekeeper.rules.pinochle.melds import POINTS, Melded
from scorekeeper.rules.tricks import Trick


class Tally(Summary, frozen=True):
    """Each seat's melds and card points: so far, until the hand is closed."""

    # The card first turned, and whether it was a dix.
    turned: str | None
    turned_dix: bool
    melds: tuple[Melded, ...]
    # Per seat, where melds were given only as sums.
    stated_melds: tuple[int, ...] | None
    tricks: tuple[Trick, ...]
    # Per seat, unrounded, with the last trick's 10.
    card_points: tuple[int, ...]
    # Whether the card points were stated rather than counted from the tricks.
    stated_cards: bool
    leader: int
    claimant: int | None

    @property
    def trump(self) -> str | None:
        return self.turned[-1] if self.turned else None

    @property
    def meld_points(self) -> tuple[int, ...]:
        """Per seat, with a turned dix."""
        points = list(self.stated_melds or (0, 0))
        if self.turned_dix:
            points[self.dealer] += POINTS["dix"]
        for meld in self.melds:
            points[meld.seat] += meld.points
        return tuple(points)
