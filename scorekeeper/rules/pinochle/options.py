from typing import Literal

from scorekeeper.rules.fields import Count
from scorekeeper.rules.table import HouseRules


class Rules(HouseRules, frozen=True):
    pack: Literal[48, 64] = 48
    target: Count = 1000
    both_reach: Literal["extend", "higher"] = "extend"
    rounding: Literal["seven_up", "none"] = "seven_up"
    double_pinochle: Literal[300, 80] = 300
