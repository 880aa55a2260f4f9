"""What one player scores for one deal, kept as the sum that a scorer would do."""

from typing import Literal

from msgspec import Struct


class Reckoning(Struct, frozen=True):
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
