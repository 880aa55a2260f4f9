"""The house rules. The defaults are the Russian game."""

from collections.abc import Collection
from typing import Literal

from scorekeeper.rules.fields import Count, Positive
from scorekeeper.rules.refusals import Malformed
from scorekeeper.rules.table import HouseRules
from scorekeeper.rules.thousand.cards import (
    ACES,
    MARRIAGE_WORTH,
    PACK,
    MarriageSuit,
    marriages_among,
    worth_of,
)

FORCED_BID = 100
GOLDEN_CONTRACT = 120
# What a fine, a third bolt and a third concession each cost.
FINE = 120
# Bolts and concessions are paid for in threes.
THIRD = 3

# Per rounding: the multiple, and the least remainder that goes up.
_ROUNDINGS = {"nearest_5": (5, 3), "tens_up": (10, 5), "tens_down": (10, 6), "none": (1, 1)}
_ACE_WORTH = {"aces_40": 40, "aces_50": 50}


class Rules(HouseRules, frozen=True):
    target: Literal[1000, 1001] = 1000
    first_bidder: Literal["left", "dealer"] = "left"
    bid_step: Literal[5, 10] = 5
    bid_cap: Literal["marriages", "any_marriage", "none"] = "marriages"
    max_bid: Positive = 300
    negative_may_bid: bool = True
    must_trump: bool = True
    must_beat: bool = False
    first_lead_marriage: bool = False
    ace_marriage: bool = True
    rounding: Literal["nearest_5", "tens_up", "tens_down", "none"] = "nearest_5"
    bolt_count: Literal["cumulative", "consecutive"] = "cumulative"
    bolt_penalty: Literal["minus_120", "reset", "off"] = "minus_120"
    barrel: Literal["capped", "lock", "off"] = "capped"
    barrel_at: Positive = 880
    barrel_tries: Count = 3
    barrel_penalty: Positive = 120
    barrel_failure: Literal["try", "lose_contract"] = "try"
    barrel_leap: bool = False
    barrel_collision: Literal["knock_off", "share"] = "knock_off"
    falls_to_zero: Count = 3
    dump_truck: Literal["plus_555", "both", "off"] = "plus_555"
    concession_cost: Literal["contract", "free"] = "contract"
    concession_pays: Literal["sixty", "half"] = "sixty"
    concession_first_free: bool = False
    concession_third: Literal["off", "cumulative", "consecutive"] = "off"
    concession_barred: Literal["barrel_player", "anyone_on_barrel"] = "barrel_player"
    cross: bool = False
    dark: Literal["declarer", "everyone", "off"] = "declarer"
    golden_round: bool = False
    golden_failure: Literal["keep", "reset", "replay"] = "keep"
    redeal_hand_below: Count = 14
    redeal_talon_below: Count = 5
    resting_dealer: Literal["card_points", "aces_40", "aces_50", "none"] = "card_points"
    set_aside: Literal["last_trick", "declarer"] = "last_trick"
    stake: Count = 0

    def check(self, seats: int) -> None:
        if seats == 4 and self.first_bidder == "dealer":
            raise Malformed("dealer_rests", "first_bidder")
        for option in ("barrel_at", "barrel_tries", "barrel_penalty"):
            if getattr(self, option) >= self.target:
                raise Malformed("too_big", option, most=self.target - 1)

    @property
    def marriages(self) -> list[MarriageSuit]:
        """Those in use, the dearest first."""
        return [suit for suit in MARRIAGE_WORTH if self.ace_marriage or suit != "aces"]

    @property
    def rounds_to_tens(self) -> bool:
        return self.rounding in ("tens_up", "tens_down")

    def rounded(self, points: int) -> int:
        multiple, up_from = _ROUNDINGS[self.rounding]
        return (points + multiple - up_from) // multiple * multiple

    def bid_reaching(self, points: int) -> int:
        """The lowest legal bid of at least `points`."""
        return -(-max(points, FORCED_BID) // self.bid_step) * self.bid_step

    def on_barrel(self, total: int) -> bool:
        return self.barrel == "capped" and total >= self.barrel_at

    def locked(self, total: int) -> bool:
        return self.barrel == "lock" and total >= self.barrel_at

    def talon_points(self, talon: Collection[str]) -> int:
        """What the talon is worth to a resting dealer, before rounding."""
        if self.resting_dealer not in _ACE_WORTH:
            return PACK.points(talon)
        aces = sum(card in ACES for card in talon)
        return aces * _ACE_WORTH[self.resting_dealer] + worth_of(marriages_among(talon))


POLISH = {
    "bid_step": 10,
    "max_bid": 360,
    "must_beat": True,
    "first_lead_marriage": True,
    "ace_marriage": False,
    "rounding": "tens_up",
    "bolt_penalty": "off",
    "barrel": "lock",
    "barrel_at": 800,
    "dump_truck": "off",
    "concession_cost": "free",
    "concession_first_free": True,
    "dark": "off",
    "resting_dealer": "aces_50",
}
