"""The findings that depend on the score before a hand."""

from collections.abc import Iterator

from scorekeeper.rules.findings import Evidence, Finding, finding
from scorekeeper.rules.scores import Standing
from scorekeeper.rules.thousand.auction import Call
from scorekeeper.rules.thousand.counters import Counters
from scorekeeper.rules.thousand.options import FORCED_BID, GOLDEN_CONTRACT, Rules
from scorekeeper.rules.thousand.summary import Played


def review_hand(rules: Rules, standing: Standing[Counters], hand: Played) -> Iterator[Finding]:
    if not rules.negative_may_bid:
        for call in _free_calls(hand, golden=standing.counters.golden_left > 0):
            if (total := standing.totals[call.seat]) < 0:
                evidence = Evidence(call.step)
                yield finding(
                    "negative_bidder", call.seat, evidence, points=call.points, total=total
                )
    if (contract := hand.contract) is None:
        return
    due = hand.seats.first_bidder
    if standing.counters.golden_left and (contract.seat, contract.points) != (due, GOLDEN_CONTRACT):
        evidence = Evidence(contract.step)
        yield finding("golden_contract", contract.seat, evidence, points=contract.points, due=due)
    # A concession after a trick, or in the dark, has been found by the hand itself.
    unexamined = hand.given_up and not (hand.gone or contract.dark)
    if unexamined and (bar := concession_bar(rules, standing, contract.seat)):
        yield finding("concession_barred", contract.seat, Evidence(hand.last_step), variant=bar)


def concession_bar(rules: Rules, standing: Standing[Counters], seat: int) -> str | None:
    """What in the score, if anything, forbids a seat to concede."""
    if standing.counters.golden_left:
        return "golden"
    if rules.barrel == "off":
        return None
    if standing.totals[seat] >= rules.barrel_at:
        return "barrel"
    anyone = rules.concession_barred == "anyone_on_barrel"
    return "others_barrel" if anyone and max(standing.totals) >= rules.barrel_at else None


def _free_calls(hand: Played, *, golden: bool) -> Iterator[Call]:
    """The bids that were not forced, and the contract of a seat that must have made one."""
    first_bidder = hand.seats.first_bidder
    forced = (FORCED_BID, GOLDEN_CONTRACT) if golden else (FORCED_BID,)
    for bid in hand.bids:
        if bid.seat != first_bidder or bid.points not in forced:
            yield bid
    contract = hand.contract
    if contract and contract.seat not in (first_bidder, *(bid.seat for bid in hand.bids)):
        yield contract
