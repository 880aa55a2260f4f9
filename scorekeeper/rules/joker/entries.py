from typing import Annotated, Literal

from msgspec import Meta, field

from scorekeeper.rules.cards import Suit
from scorekeeper.rules.exact_bids import entries

Role = Literal["high", "low", "plain"]
Demand = Literal["highest", "lowest"]


class JokerCall(entries.Call, frozen=True):
    """How a joker was played. Led high or low it names a `suit`, and may make a `demand`."""

    role: Role = field(name="as")
    suit: Suit | None = None
    demand: Demand | None = None

    def words(self) -> tuple[str, ...]:
        said = {"joker": self.role, "names": self.suit, "demands": self.demand}
        return tuple(f"{what}_{value}" for what, value in said.items() if value)


class Trick(entries.Trick[JokerCall], frozen=True, tag="trick"):
    """A trick's `cards` in order of play, with one call for each joker; or only its `winner`."""

    calls: Annotated[tuple[JokerCall, ...], Meta(max_length=2)] | None = None
