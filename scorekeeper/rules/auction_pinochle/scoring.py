"""From a closed hand to its lines, and from the totals to a winner."""

from collections.abc import Iterator

from scorekeeper.rules.auction_pinochle.hand import Played
from scorekeeper.rules.auction_pinochle.options import Rules
from scorekeeper.rules.hand_limit import Limits
from scorekeeper.rules.messages import message
from scorekeeper.rules.scores import Line, Score, Standing, add_lines, leaders, line, mark
from scorekeeper.rules.table import Table


def score(table: Table[Rules], standing: Standing[int], hand: Played) -> Score[int]:
    assert hand.contract
    rules, declarers = table.rules, table.side_of(hand.contract.seat)
    lines: list[Line] = []
    for side in range(len(table.sides)):
        own = list(_earned(rules, hand, side))
        if side == declarers:
            outcome, own = _contract(rules, hand, side, own)
        lines += own
    marks = (mark(hand.contract.seat, outcome, contract=hand.contract.points),)

    totals, played = add_lines(standing.totals, lines), standing.counters + 1
    winners, won_by = Limits(rules.max_hands, rules.target).winners(table, totals, played), None
    if rules.both_reach == "declarer" and totals[declarers] >= rules.target:
        winners = (declarers,)
        won_by = None if winners == leaders(totals) else message("declarers_first")
    return Score(tuple(lines), played, marks, winners, won_by)


def _earned(rules: Rules, hand: Played, side: int) -> Iterator[Line]:
    """What a side scores, the contract apart. Points that it loses get a line that says why."""
    meld, cards = hand.meld_points[side], hand.card_points[side]
    if not hand.conceded and cards < rules.min_card_points:
        yield line(side, "too_few_cards", 0, cards=cards, least=rules.min_card_points)
        return
    if meld and meld < rules.min_meld:
        yield line(side, "meld_too_small", 0, meld=meld, least=rules.min_meld)
    elif meld and rules.meld_needs_trick and side in hand.no_tricks:
        yield line(side, "meld_without_trick", 0, meld=meld)
    elif meld:
        yield line(side, "meld", meld)
    if not hand.conceded:
        yield line(side, "cards", cards)


def _contract(rules: Rules, hand: Played, side: int, earned: list[Line]) -> tuple[str, list[Line]]:
    """The declarer's mark, and the lines that the side gets."""
    assert hand.contract
    contract, made = hand.contract.points, sum(each.points for each in earned)
    if hand.contract.moon and rules.moon:
        if len(set(hand.no_tricks) - {side}) == len(hand.card_points) - 1:
            return "moon_made", [line(side, "moon_made", rules.moon)]
        return "conceded" if hand.conceded else "set", [line(side, "moon_missed", -rules.moon)]
    if hand.conceded:
        return "conceded", [line(side, "conceded", -contract, contract=contract)]
    if (meld := hand.meld_points[side]) < rules.min_meld:
        return "set", [line(side, "set_on_meld", -contract, meld=meld, least=rules.min_meld)]
    if made < contract:
        reasons = [each for each in earned if each.code not in ("meld", "cards")]
        return "set", [*reasons, line(side, "set", -contract, contract=contract, made=made)]
    return "made", earned


def still_needed(table: Table[Rules], hand: Played) -> int | None:
    """The card points with which the declarers would make their contract, as the meld stands."""
    rules, contract = table.rules, hand.contract
    if contract is None or (contract.moon and rules.moon):
        return None
    meld = hand.meld_points[table.side_of(contract.seat)]
    return max(contract.points - meld, rules.min_card_points) if meld >= rules.min_meld else None
