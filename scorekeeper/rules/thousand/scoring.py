"""Scoring a closed hand, in the order that the rules give."""

from collections.abc import Iterator

from scorekeeper.rules.scores import Line, Score, Standing, line
from scorekeeper.rules.thousand.auction import Call
from scorekeeper.rules.thousand.counters import Counters, NewRow
from scorekeeper.rules.thousand.options import FINE, THIRD, Rules
from scorekeeper.rules.thousand.play import Played

_CONCESSION_PAY = 60
_ENDING_MARKS = {
    "made": "contract_made",
    "failed": "contract_failed",
    "conceded": "concession",
    "cross": "cross",
}


def score_hand(rules: Rules, standing: Standing[Counters], hand: Played) -> Score[Counters]:
    contract, row = hand.contract, NewRow(rules, standing)
    assert contract is not None, "no hand closes without a contract"
    _mark_play(row, hand, contract)
    _give_bolts(row, hand, contract.seat)
    for seat, lines in enumerate(_earnings(rules, standing.counters, hand, contract)):
        if row.was_on_barrel[seat]:
            _try_from_barrel(row, hand, seat, lines, declares=seat == contract.seat)
        elif rules.locked(row.before[seat]) and seat != contract.seat:
            row.add(seat, "locked", 0, forgone=_sum(lines), barrel=rules.barrel_at)
        else:
            row.write(lines)
    _count_concession(row, hand, contract.seat)
    row.settle(contract.seat)
    if row.golden_left and not row.winners:
        _use_golden_hand(row, made=hand.ending == "made")
    return row.score()


def _earnings(rules: Rules, counters: Counters, hand: Played, contract: Call) -> list[list[Line]]:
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


def _mark_play(row: NewRow, hand: Played, contract: Call) -> None:
    row.mark(contract.seat, _ENDING_MARKS[str(hand.ending)], contract=contract.points)
    if not hand.given_up:
        for claim in hand.marriages:
            row.mark(claim.seat, "marriage", suit=claim.suit)


def _give_bolts(row: NewRow, hand: Played, declarer: int) -> None:
    if hand.ending == "cross":
        for seat in hand.seats.opponents(declarer):
            _give_bolt(row, seat)
    elif hand.ending != "conceded":
        for seat in hand.seats.playing:
            if seat in hand.tally.trickless:
                for _ in range(2 if row.golden_left else 1):
                    _give_bolt(row, seat)
            elif row.rules.bolt_count == "consecutive":
                row.bolts[seat] = 0


def _give_bolt(row: NewRow, seat: int) -> None:
    if row.was_on_barrel[seat]:
        return
    row.bolts[seat] += 1
    row.mark(seat, "bolt", count=row.bolts[seat])
    if row.bolts[seat] < THIRD or row.rules.bolt_penalty == "off":
        return
    row.bolts[seat] -= THIRD
    if row.rules.bolt_penalty == "reset":
        row.clear(seat, "bolt_reset")
    else:
        row.add(seat, "bolt_penalty", -FINE)


def _try_from_barrel(
    row: NewRow, hand: Played, seat: int, lines: list[Line], *, declares: bool
) -> None:
    rules, earned = row.rules, _sum(lines)
    if declares and hand.ending == "made" and row.totals[seat] + earned >= rules.target:
        row.write(lines)
        row.winners = (seat,)
    elif declares and hand.ending == "failed" and rules.barrel_failure == "lose_contract":
        row.write(lines)
        row.fall(seat)
    elif seat == hand.seats.resting:
        row.add(seat, "barrel_rest", 0, forgone=earned)
    else:
        row.tries_used[seat] += 1
        row.add(seat, "barrel_try", 0, forgone=earned, tries_used=row.tries_used[seat])
        if row.tries_used[seat] == rules.barrel_tries:
            row.add(seat, "barrel_fall", -rules.barrel_penalty, tries=rules.barrel_tries)
            row.fall(seat)


def _count_concession(row: NewRow, hand: Played, declarer: int) -> None:
    if hand.ending == "conceded":
        row.has_conceded[declarer] = True
        row.concessions[declarer] += 1
        if row.rules.concession_third != "off":
            row.concessions[declarer] %= THIRD
    elif hand.ending != "cross" and row.rules.concession_third == "consecutive":
        row.concessions[declarer] = 0


def _use_golden_hand(row: NewRow, *, made: bool) -> None:
    row.golden_left -= 1
    row.golden_made |= made
    if row.golden_left or row.golden_made or row.rules.golden_failure == "keep":
        return
    for seat in row.seats:
        row.clear(seat, "golden_reset")
        row.bolts[seat] = 0
    if row.rules.golden_failure == "replay":
        row.golden_left = len(row.seats)


def _sum(lines: list[Line]) -> int:
    return sum(each.points for each in lines)
