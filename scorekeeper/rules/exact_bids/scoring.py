"""What a deal scores, as the sum that a scorer would write, and how far the game has come."""

from typing import Literal

from msgspec import Struct


class Reckoning(Struct, frozen=True):
    """One player's points for one deal, as a sum."""

    # The code of the line on the sheet.
    code: str
    # The points are `rate` for each of `count` such things, plus `flat`.
    per: Literal["trick", "trick_short", "card"] | None = None
    rate: int = 0
    count: int = 0
    flat: int = 0

    @property
    def points(self) -> int:
        return self.rate * self.count + self.flat

    @property
    def made(self) -> bool:
        return self.code in ("bid_made", "pass_made", "all_tricks")

    @property
    def working(self) -> str:
        """The code of the sentence that shows the sum."""
        if self.per is None:
            return "flat"
        return f"per_{self.per}_plus" if self.flat else f"per_{self.per}"


class Progress(Struct, frozen=True):
    on_paper: int = 0
    # For each deal scored since, each seat's reckoning.
    deals: tuple[tuple[Reckoning, ...], ...] = ()

    @property
    def played(self) -> int:
        return self.on_paper + len(self.deals)

    def after(self, deal: tuple[Reckoning, ...]) -> "Progress":
        return Progress(self.on_paper, (*self.deals, deal))
