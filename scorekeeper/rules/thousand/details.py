"""What the sheet shows of a hand besides its points, and the arithmetic behind them."""

from collections.abc import Iterator

from scorekeeper.rules.messages import Message, Values, message
from scorekeeper.rules.thousand.auction import Call
from scorekeeper.rules.thousand.counters import Counters
from scorekeeper.rules.thousand.earnings import doubling
from scorekeeper.rules.thousand.options import Rules
from scorekeeper.rules.thousand.pack import MARRIAGE_WORTH
from scorekeeper.rules.thousand.summary import Played


def details(counters: Counters, hand: Played) -> Values:
    contract, seats = hand.contract, range(hand.seats.count)
    return {
        "phase": hand.phase,
        "first_bidder": hand.seats.first_bidder,
        "resting": hand.seats.resting,
        "golden": counters.golden_left > 0,
        "highest_bid": call_values(hand.highest),
        "declarer": contract.seat if contract else None,
        "contract": contract.points if contract else None,
        "dark": bool(contract and contract.dark),
        "outcome": hand.ending,
        "card_points": hand.tally.card_points,
        "marriages": marriage_values(hand),
        "points": [hand.points(seat) for seat in seats],
        "no_tricks": hand.tally.trickless,
        "tricks": hand.tricks,
        "trump": hand.trump,
        "talon": hand.taken or hand.talon,
        "talon_points": hand.talon_points,
    }


def call_values(call: Call | None) -> Values | None:
    return {"seat": call.seat, "points": call.points, "dark": call.dark} if call else None


def marriage_values(hand: Played) -> list[Values]:
    return [
        {"seat": claim.seat, "suit": claim.suit, "points": MARRIAGE_WORTH[claim.suit]}
        for claim in hand.marriages
    ]


def workings(rules: Rules, counters: Counters, hand: Played) -> Iterator[Message]:
    if (contract := hand.contract) is None:
        return
    if hand.given_up:
        yield message(str(hand.ending), seat=contract.seat, contract=contract.points)
    else:
        yield from _counting(rules, hand, contract)
    doubled = [s for s in range(hand.seats.count) if doubling(rules, counters, contract, s)]
    if doubled and hand.ending != "cross":
        yield message("golden" if counters.golden_left else "dark", seats=tuple(doubled))


def _counting(rules: Rules, hand: Played, contract: Call) -> Iterator[Message]:
    if hand.tally.set_aside:
        taker, unplayed = hand.tally.set_aside
        yield message("set_aside", seat=taker, points=unplayed)
    for seat in hand.seats.round_from[contract.seat]:
        points, cards = hand.points(seat), hand.tally.card_points[seat]
        if suits := tuple(claim.suit for claim in hand.marriages if claim.seat == seat):
            values = {"cards": cards, "marriages": points - cards, "suits": suits}
            yield message("cards_and_marriages", seat=seat, points=points, **values)
        else:
            yield message("cards", seat=seat, points=points)
        if seat == contract.seat:
            code = f"called_{hand.ending}" if hand.called else str(hand.ending)
            yield message(code, seat=seat, points=points, contract=contract.points)
        elif rules.rounded(points) != points:
            yield message("rounded", seat=seat, points=points, rounded=rules.rounded(points))
        if seat in hand.tally.trickless:
            yield message("no_trick", seat=seat)
    if rules.resting_dealer != "none" and hand.talon_points is not None:
        rounded = rules.rounded(hand.talon_points)
        yield message("talon", seat=hand.dealer, points=hand.talon_points, rounded=rounded)
