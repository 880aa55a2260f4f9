"""One round of bids, from the dealer's left to the dealer."""

from collections.abc import Iterator, Sequence

from scorekeeper.rules.exact_bids.entries import Bid
from scorekeeper.rules.findings import Evidence, Finding, finding
from scorekeeper.rules.refusals import Impossible


class Bidding:
    def __init__(self, order: Sequence[int], size: int) -> None:
        self.size = size
        self.dealer = order[-1]
        self.waiting = list(order)
        self.bids: list[int | None] = [None] * len(order)

    @property
    def bidder(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    @property
    def forbidden_bid(self) -> int | None:
        """What would make the bids add up to the deal, once only the dealer has still to bid."""
        if self.bidder != self.dealer:
            return None
        unclaimed = self.size - sum(filter(None, self.bids))
        return unclaimed if unclaimed >= 0 else None

    def enter(self, bid: Bid, step: int) -> Iterator[Finding]:
        if self.bids[bid.seat] is not None:
            raise Impossible("second_bid", seat=bid.seat)
        if bid.tricks > self.size:
            raise Impossible("bid_above_size", tricks=bid.tricks, size=self.size)
        due = self.waiting[0]
        if bid.seat != due:
            yield finding("out_of_turn", bid.seat, Evidence(step), due=due, variant="bid")
        elif bid.tricks == self.forbidden_bid:
            yield finding("forbidden_bid", due, Evidence(step), tricks=bid.tricks, size=self.size)
        self.bids[bid.seat] = bid.tricks
        self.waiting.remove(bid.seat)

    def check_over(self) -> None:
        if self.waiting:
            raise Impossible("bids_missing", seats=tuple(self.waiting))
