from scorekeeper.rules.fields import Positive
from scorekeeper.rules.table import HouseRules


class Rules(HouseRules, frozen=True):
    max_stake: Positive = 10
