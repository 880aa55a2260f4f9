"""What one player scores for one deal."""

from scorekeeper.rules.exact_bids.reckoning import Reckoning
from scorekeeper.rules.joker.options import Rules
from scorekeeper.rules.joker.schedule import FULL_DEAL


def reckon(rules: Rules, size: int, bid: int, tricks: int) -> Reckoning:
    if tricks == bid:
        return _made(rules, size, bid)
    if tricks > bid:
        return Reckoning("over", "trick", 10, tricks)
    if rules.scoring == "minus":
        return Reckoning("short" if tricks else "khisht", "trick_short", -100, bid - tricks)
    return Reckoning("short", "trick", 10, tricks) if tricks else _khisht(rules, size)


def _made(rules: Rules, size: int, bid: int) -> Reckoning:
    if bid == 0:
        return Reckoning("pass_made", flat=50)
    if bid == size:
        return Reckoning("all_tricks", "trick", 100, bid)
    if rules.scoring == "minus":
        return Reckoning("bid_made", "trick", 100, bid)
    return Reckoning("bid_made", "trick", 50, bid, flat=50)


def _khisht(rules: Rules, size: int) -> Reckoning:
    if rules.khisht_per_card:
        return Reckoning("khisht", "card", -100, size)
    if size == FULL_DEAL and rules.khisht_nines is not None:
        return Reckoning("khisht", flat=rules.khisht_nines)
    return Reckoning("khisht", flat=rules.khisht)
