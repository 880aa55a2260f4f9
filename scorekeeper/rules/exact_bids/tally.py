"""What one deal comes to, however finely it was recorded."""

from scorekeeper.rules.hand import Summary


class Tally(Summary, frozen=True):
    size: int
    # A suit or "none"; None if it was not recorded.
    trump: str | None
    # Per seat. While the hand is open these are the bids made and the tricks taken so far.
    bids: tuple[int | None, ...]
    tricks: tuple[int, ...]
    # Who bids next, until everyone has; and who leads next, until the hand is over.
    bidder: int | None
    leader: int | None
    # Known once the dealer alone has still to bid.
    forbidden_bid: int | None
    gone: tuple[str, ...]

    @property
    def played_out(self) -> bool:
        return sum(self.tricks) == self.size
