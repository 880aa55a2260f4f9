"""What a hand is worth to each seat, before bolts and the barrel have their say."""

from collections.abc import Iterator

from scorekeeper.rules.scores import Line, line
from scorekeeper.rules.thousand.auction import Call
from scorekeeper.rules.thousand.counters import Counters
from scorekeeper.rules.thousand.options import FINE, THIRD, Rules
from scorekeeper.rules.thousand.summary import Played

_CONCESSION_PAY = 60


def earnings(rules: Rules, counters: Counters, hand: Played, contract: Call) -> list[list[Line]]:
    """The lines of each seat."""
    lines: list[list[Line]] = [[] for _ in range(hand.seats.count)]
    if hand.ending == "cross":
        lines[contract.seat].append(line(contract.seat, "cross", 0))
        return lines
    conceded = hand.ending == "conceded"
    earned = (
        _conceded(rules, counters, hand, contract) if conceded else _played(rules, hand, contract)
    )
    for each in earned:
        lines[each.side].append(each)
    for seat, own in enumerate(lines):
        code = doubling(rules, counters, contract, seat)
        if code and (points := sum(each.points for each in own)):
            own.append(line(seat, code, points))
    return lines


def doubling(rules: Rules, counters: Counters, contract: Call, seat: int) -> str | None:
    """Why a seat's score is doubled, if it is. The two reasons do not stack."""
    if counters.golden_left:
        return "golden_double"
    if contract.dark and (seat == contract.seat or rules.dark == "everyone"):
        return "dark_double"
    return None


def _played(rules: Rules, hand: Played, contract: Call) -> Iterator[Line]:
    declarer = contract.seat
    score = contract.points if hand.ending == "made" else -contract.points
    code = f"contract_{hand.ending}"
    yield line(declarer, code, score, contract=contract.points, taken=hand.points(declarer))
    for seat in hand.seats.opponents(declarer):
        cards, marriages = hand.tally.card_points[seat], hand.marriage_points(seat)
        yield line(seat, "card_points", rules.rounded(cards), taken=cards)
        # A marriage is worth whole tens, so it can stand apart from the rounding.
        if marriages:
            suits = tuple(claim.suit for claim in hand.marriages if claim.seat == seat)
            yield line(seat, "marriages", marriages, suits=suits)
    if hand.seats.resting is not None and rules.resting_dealer != "none":
        if (points := hand.talon_points) is None:
            yield line(hand.seats.resting, "talon_unknown", 0)
        else:
            yield line(hand.seats.resting, "talon", rules.rounded(points), taken=points)


def _conceded(rules: Rules, counters: Counters, hand: Played, contract: Call) -> Iterator[Line]:
    declarer = contract.seat
    cost = contract.points if rules.concession_cost == "contract" else 0
    yield line(declarer, "concession", -cost, contract=contract.points)
    if rules.concession_third != "off" and counters.concessions[declarer] + 1 == THIRD:
        yield line(declarer, "third_concession", -FINE)
    free = rules.concession_first_free and not counters.has_conceded[declarer]
    half = -(-contract.points // 10) * 5
    pay = half if rules.concession_pays == "half" else _CONCESSION_PAY
    for seat in hand.seats.opponents(declarer):
        if free:
            yield line(seat, "first_concession", 0, declarer=declarer)
        else:
            yield line(seat, "concession_paid", pay, declarer=declarer, contract=contract.points)
