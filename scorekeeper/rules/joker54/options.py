from typing import Annotated, Literal

from msgspec import Meta

from scorekeeper.rules.cards import RANKS, Pack
from scorekeeper.rules.refusals import Malformed
from scorekeeper.rules.table import HouseRules

PACK = Pack(RANKS, jokers=2)

Size = Annotated[int, Meta(ge=1, le=len(PACK.cards) // 2)]
Sizes = Annotated[tuple[Size, ...], Meta(min_length=1, max_length=100)]


class Rules(HouseRules, frozen=True):
    sizes: Sizes = (2, 3, 4, 5, 6, 7, 8, 7, 6, 5, 4, 3, 2)
    first_lead: Literal["dealer", "left"] = "dealer"

    def check(self, seats: int) -> None:
        most = len(PACK.cards) // seats
        for place, size in enumerate(self.sizes):
            if size > most:
                raise Malformed("too_big", f"sizes[{place}]", most=most)
