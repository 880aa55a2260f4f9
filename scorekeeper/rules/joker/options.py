from typing import Annotated, Literal

from msgspec import Meta

from scorekeeper.rules.fields import LARGEST_NUMBER
from scorekeeper.rules.refusals import Malformed
from scorekeeper.rules.table import HouseRules

Loss = Annotated[int, Meta(ge=-LARGEST_NUMBER, le=0)]


class Rules(HouseRules, frozen=True):
    schedule: Literal["standard", "nines"] = "standard"
    scoring: Literal["standard", "minus"] = "standard"
    khisht: Loss = -200
    khisht_nines: Loss | None = None
    khisht_per_card: bool = False
    erasure: Literal["sole", "always", "off"] = "sole"
    premium_last_deal: bool = True
    pairs: bool = False
    strict_joker: bool = False
    joker_lead: Literal["unbeatable", "trumpable"] = "unbeatable"

    def check(self, seats: int) -> None:
        if self.pairs and seats != 4:
            raise Malformed("player_count", "pairs", allowed=(4,), given=seats, variant="option")
