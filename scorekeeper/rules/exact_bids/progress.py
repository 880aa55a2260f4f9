"""How far a game has come through its schedule."""

from msgspec import Struct

from scorekeeper.rules.exact_bids.reckoning import Reckoning


class Progress(Struct, frozen=True):
    on_paper: int = 0
    # For each deal scored since, each seat's reckoning.
    deals: tuple[tuple[Reckoning, ...], ...] = ()

    @property
    def played(self) -> int:
        return self.on_paper + len(self.deals)

    def after(self, deal: tuple[Reckoning, ...]) -> "Progress":
        return Progress(self.on_paper, (*self.deals, deal))
