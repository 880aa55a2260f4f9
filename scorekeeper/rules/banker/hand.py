"""One turn of the bank: the stakes, then the cards."""

from collections.abc import Mapping

from msgspec import UNSET

from scorekeeper.rules.banker.entries import CALLS, Bid, Result
from scorekeeper.rules.banker.options import Rules
from scorekeeper.rules.cards import RANKS, Pack, rank_of
from scorekeeper.rules.entries import Deal, Entry
from scorekeeper.rules.hand import Hand, Play, Step, Summary
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.table import Table

PACK = Pack(RANKS, jokers=2)


class Bank(Summary, frozen=True):
    # Per seat; 0 for the banker and for whoever stayed out.
    stakes: tuple[int, ...]
    turned: bool
    match: int | None


class BankerHand(Hand[Bank]):
    def __init__(self, table: Table[Rules], deal: Deal) -> None:
        super().__init__()
        self.max_stake = table.rules.max_stake
        self.banker = deal.dealer
        self.stakes = [0] * table.seats
        self.result: Result | None = None
        self.match: int | None = None

    def enter(self, entry: Entry) -> None:
        if isinstance(entry, Bid):
            self._stake(entry)
        elif isinstance(entry, Result):
            self._turn(entry)

    def summary(self) -> Bank:
        return Bank(self.banker, tuple(self.stakes), self.result is not None, self.match)

    def steps(self) -> Mapping[int, Step]:
        if self.result is None or self.result.cards is None:
            return {}
        return {self.step: Step(tuple(Play(self.banker, card) for card in self.result.cards))}

    def _stake(self, bid: Bid) -> None:
        if bid.seat == self.banker:
            raise Impossible("banker_stakes", seat=bid.seat)
        if self.stakes[bid.seat]:
            raise Impossible("second_stake", seat=bid.seat)
        if bid.points > self.max_stake:
            self.find("stake_over_limit", bid.seat, points=bid.points, limit=self.max_stake)
        self.stakes[bid.seat] = bid.points

    def _turn(self, result: Result) -> None:
        stated = None if result.match is UNSET else result.match
        self.match = stated if result.cards is None else _first_match(result.cards)
        if result.match is not UNSET and stated != self.match:
            raise Impossible("match_differs")
        self.result = result
        self.closed = True


def _first_match(cards: tuple[str, ...]) -> int | None:
    """The place of the match in cards turned up to it, or None if all fourteen missed."""
    PACK.check(cards)
    pairs = enumerate(zip(map(rank_of, cards), CALLS, strict=False), start=1)
    match = next((place for place, (rank, call) in pairs if rank == call), None)
    if len(cards) != (match or len(CALLS)):
        raise Impossible("cards_not_to_match")
    return match
