"""All that an entry form needs to know, so that it holds no rule of its own."""

from scorekeeper.rules.messages import Values
from scorekeeper.rules.scores import Standing
from scorekeeper.rules.table import Table
from scorekeeper.rules.thousand.counters import Counters
from scorekeeper.rules.thousand.details import call_values, marriage_values
from scorekeeper.rules.thousand.options import FORCED_BID, GOLDEN_CONTRACT, Rules
from scorekeeper.rules.thousand.pack import (
    MARRIAGE_CARDS,
    MARRIAGE_WORTH,
    PACK,
    MarriageSuit,
    trick_count,
)
from scorekeeper.rules.thousand.review import concession_bar
from scorekeeper.rules.thousand.seats import seats_for
from scorekeeper.rules.thousand.summary import Played


def upcoming(table: Table[Rules], standing: Standing[Counters], hand: Played | None) -> Values:
    rules, counters = table.rules, standing.counters
    golden = counters.golden_left > 0
    scores_talon = table.seats == 4 and rules.resting_dealer != "none"
    return {
        "by_dealer": [roles(table, dealer) for dealer in range(table.seats)],
        "barrel": _on_barrel(rules, standing),
        "locked": [seat for seat, total in enumerate(standing.totals) if rules.locked(total)],
        "bolts": counters.bolts,
        "falls": counters.falls,
        "concessions": counters.concessions,
        "golden": golden,
        "golden_left": counters.golden_left,
        "talon_needed": scores_talon and (hand is None or hand.talon_points is None),
        "min_contract": _min_contract(rules, hand, golden=golden),
        "max_contract": GOLDEN_CONTRACT if golden else rules.max_bid,
        "bid_step": rules.bid_step,
        "may_bid": [rules.negative_may_bid or total >= 0 for total in standing.totals],
        "may_concede": [not concession_bar(rules, standing, seat) for seat in range(table.seats)],
        "may_go_dark": rules.dark != "off",
        "may_cross": rules.cross,
        "marriages": {suit: MARRIAGE_WORTH[suit] for suit in rules.marriages},
        "pack": PACK.cards,
        "pot": rules.stake * table.seats,
        "hand": _open_hand(rules, standing, hand) if hand else None,
    }


def roles(table: Table[Rules], dealer: int | None) -> Values:
    if dealer is None:
        return {"first_bidder": None, "resting": None}
    seats = seats_for(table, dealer)
    return {"first_bidder": seats.first_bidder, "resting": seats.resting}


def _on_barrel(rules: Rules, standing: Standing[Counters]) -> list[Values]:
    return [
        {
            "seat": seat,
            "tries_used": used,
            "tries_left": rules.barrel_tries - used if rules.barrel_tries else None,
            "winning_contract": rules.bid_reaching(rules.target - standing.totals[seat]),
        }
        for seat, used in enumerate(standing.counters.tries_used)
        if rules.on_barrel(standing.totals[seat])
    ]


def _min_contract(rules: Rules, hand: Played | None, *, golden: bool) -> int:
    if golden:
        return GOLDEN_CONTRACT
    return rules.bid_reaching(hand.highest.points) if hand and hand.highest else FORCED_BID


def _open_hand(rules: Rules, standing: Standing[Counters], hand: Played) -> Values:
    bidding = hand.phase == "auction"
    call = hand.contract or hand.highest
    leader = None if bidding else hand.due
    raised = rules.bid_reaching(hand.highest.points + 1) if hand.highest else FORCED_BID
    may_concede = call and not (
        hand.gone or call.dark or concession_bar(rules, standing, call.seat)
    )
    return {
        "dealer": hand.dealer,
        "phase": hand.phase,
        "entries": _possible_entries(hand),
        "highest_bid": call_values(hand.highest),
        "passed": hand.passed,
        "to_call": hand.due if bidding else None,
        "min_bid": raised if bidding and raised <= rules.max_bid else None,
        "may_pass": bidding and bool(hand.highest or hand.due != hand.seats.first_bidder),
        "declarer": call.seat if call and not bidding else None,
        "contract": call_values(hand.contract),
        "may_concede": bool(may_concede),
        "talon": hand.taken or hand.talon,
        "gifts_due": _gifts_due(hand),
        "to_lead": leader,
        "order": () if leader is None else hand.seats.round_from[leader],
        "trump": hand.trump,
        "may_meld": [] if leader is None else _open_marriages(rules, hand, leader),
        "marriages": marriage_values(hand),
        "gone": (*hand.discard, *hand.gone),
        "tricks": hand.tricks,
        "tricks_left": trick_count(hand.seats.count) - sum(hand.tricks),
        "card_points": hand.tally.card_points,
    }


def _possible_entries(hand: Played) -> list[str]:
    exchanging, two_players = hand.phase != "play", hand.seats.count == 2
    may_play = bool(hand.contract or hand.highest)
    possible = {
        "bid": hand.phase == "auction",
        "pass": hand.phase == "auction",
        "talon": exchanging and not hand.taken,
        "gift": bool(_gifts_due(hand)),
        "discard": exchanging and two_players and not hand.discard,
        "contract": exchanging and hand.contract is None,
        **dict.fromkeys(("meld", "trick", "result", "concede"), may_play),
        "redeal": True,
    }
    return [entry for entry, allowed in possible.items() if allowed]


def _gifts_due(hand: Played) -> list[int]:
    if hand.phase == "play" or hand.seats.count == 2 or len(hand.gifts) == 2:
        return []
    call = hand.contract or hand.highest
    receivers = hand.seats.opponents(call.seat) if call else hand.seats.playing
    return [seat for seat in receivers if seat not in dict(hand.gifts)]


def _open_marriages(rules: Rules, hand: Played, leader: int) -> list[MarriageSuit]:
    """Those that the leader may declare now, provided that they are held."""
    if not (hand.tricks[leader] or rules.first_lead_marriage):
        return []
    if any(claim.trick == sum(hand.tricks) for claim in hand.marriages):
        return []
    declared, gone = {claim.suit for claim in hand.marriages}, {*hand.gone, *hand.discard}
    return [
        suit
        for suit in rules.marriages
        if suit not in declared and gone.isdisjoint(MARRIAGE_CARDS[suit])
    ]
