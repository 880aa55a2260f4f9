"""The sheet of the banker's Joker: running totals, who held the bank, and where the match fell."""

from collections.abc import Iterator, Sequence

from scorekeeper.rules.banker.entries import CALLS
from scorekeeper.rules.banker.hand import Bank
from scorekeeper.rules.banker.options import Rules
from scorekeeper.rules.cards import JOKER
from scorekeeper.rules.messages import message
from scorekeeper.rules.paper import Band, Cell, Fact, Ink, Now, Paper, Text, fact, points, signed
from scorekeeper.rules.scores import Mark
from scorekeeper.rules.sheet import ScoredRow


class BankerPaper(Paper[Rules, Bank, None]):
    def hand(self, row: ScoredRow, hand: Bank, later: Sequence[Mark]) -> Iterator[Band]:
        cells = [_cell(row, hand, seat) for seat in self.sides]
        yield Band(cells, Ink(_call(hand.match)) if row.counted else None)

    def badges(self, now: Now[Bank, None], side: int) -> Iterator[Fact]:
        if side == now.dealer:
            yield fact("bank")

    def headline(self, now: Now[Bank, None]) -> Iterator[Fact]:
        hand = now.hand
        if hand and any(hand.stakes):
            yield fact("staked", points=sum(hand.stakes))
        else:
            yield fact("stake_limit", points=self.table.rules.max_stake)


def _cell(row: ScoredRow, hand: Bank, seat: int) -> Cell:
    banks, score, stake = seat == hand.dealer, row.scores[seat], hand.stakes[seat]
    note: Text = "–"
    if banks:
        note = message("bank_score", score=signed(score)) if score else message("bank")
    elif stake:
        note = signed(score) if score else message("stake", points=stake)
    total = Ink(points(row.totals[seat])) if row.counted else None
    return Cell(seat, total, [Ink(note)], shaded=banks)


def _call(match: int | None) -> Text:
    if match is None:
        return message("miss")
    return "★ ×2" if CALLS[match - 1] == JOKER else message("match", call=CALLS[match - 1])
