"""How high a seat may call, judged by the best holding that it may have had."""

from collections.abc import Callable, Collection, Iterator
from itertools import combinations

from scorekeeper.rules.findings import Evidence, Finding, finding
from scorekeeper.rules.thousand.auction import Auction, Call
from scorekeeper.rules.thousand.options import Rules
from scorekeeper.rules.thousand.pack import ALL_POINTS, MARRIAGE_CARDS, MARRIAGE_WORTH, worth_of
from scorekeeper.rules.thousand.whereabouts import Whereabouts


def over_cap(auction: Auction, cards: Whereabouts, excused: Collection[int]) -> Iterator[Finding]:
    """The calls above a limit. Those of an `excused` seat answer to `max_bid` alone."""
    rules, contract = auction.rules, auction.contract
    if contract is None:
        return
    for call in (*auction.bids, auction.named):
        if call is None:
            continue
        if call.points > rules.max_bid:
            yield _over(call, "max_bid", rules.max_bid)
        elif call.points > ALL_POINTS and not call.dark and call.seat not in excused:
            cap = _cap_on(call, auction, cards, contract.seat)
            if call.points > cap:
                yield _over(call, "marriages", cap)


def _over(call: Call, variant: str, cap: int) -> Finding:
    evidence = Evidence(call.step)
    return finding(
        "bid_over_cap", call.seat, evidence, variant=variant, points=call.points, cap=cap
    )


def _cap_on(call: Call, auction: Auction, cards: Whereabouts, declarer: int) -> int:
    """The seat's cap, or any lower figure that is enough for the call."""
    rules, seat, highest = auction.rules, call.seat, auction.highest
    cap = 0
    if call is auction.named:
        cap = _cap(rules, call.points, lambda held: cards.may_keep(seat, held, declarer))
        if highest and highest.seat == seat:
            return max(cap, highest.points)
        if cap >= call.points:
            return cap
    # A bid rests on the cards first dealt. So may a contract whose bid went unrecorded.
    return max(cap, _cap(rules, call.points, lambda held: cards.may_be_dealt(seat, held, declarer)))


def _cap(rules: Rules, enough: int, may_hold: Callable[[Collection[str]], bool]) -> int:
    if rules.bid_cap == "none":
        return rules.max_bid
    suits = []
    for suit in rules.marriages:
        if may_hold(MARRIAGE_CARDS[suit]):
            if rules.bid_cap == "any_marriage" or ALL_POINTS + MARRIAGE_WORTH[suit] >= enough:
                return enough
            suits.append(suit)
    worths = (
        worth_of(together)
        for size in range(1, len(suits) + 1)
        for together in combinations(suits, size)
        if size == 1 or may_hold([card for suit in together for card in MARRIAGE_CARDS[suit]])
    )
    return ALL_POINTS + max(worths, default=0)
