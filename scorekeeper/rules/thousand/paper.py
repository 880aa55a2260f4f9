"""Thousand as it is written on paper: running totals, ringed contracts, bolts and the barrel."""

from collections.abc import Iterator, Sequence

from scorekeeper.rules.entries import CarryOver
from scorekeeper.rules.messages import message
from scorekeeper.rules.paper import Band, Cell, Fact, Ink, Now, Paper, Pen, amount, fact, signed
from scorekeeper.rules.scores import Mark, Standing
from scorekeeper.rules.sheet import ScoredRow
from scorekeeper.rules.thousand.counters import Counters
from scorekeeper.rules.thousand.options import Rules
from scorekeeper.rules.thousand.play import Played

# How a contract ended.
RINGS: dict[str, Pen] = {
    "contract_made": "ring",
    "contract_failed": "crossed_ring",
    "concession": "dashed_ring",
    "cross": "dashed_ring",
}
SETBACKS = {"bolt": "bolt", "fall": "fall", "dump_truck": "truck"}


class ThousandPaper(Paper[Rules, Played, Counters]):
    def hand(self, row: ScoredRow, hand: Played, later: Sequence[Mark]) -> Iterator[Band]:
        if row.counted:
            yield Band(self.totals(row))

    def totals(self, row: ScoredRow) -> list[Cell]:
        return [self._cell(row, seat) for seat in self.sides]

    def _cell(self, row: ScoredRow, seat: int) -> Cell:
        marks, score = [mark for mark in row.marks if mark.seat == seat], row.scores[seat]
        call = next((mark for mark in marks if mark.code in RINGS), None)
        contract = call.values["contract"] if call else None
        notes = [Ink(str(contract), RINGS[call.code], label=call)] if call else []
        # A ringed contract speaks for itself, unless something else moved the total.
        if score and abs(score) != contract and not isinstance(row.row.entries[0], CarryOver):
            notes.append(Ink(signed(score)))
        notes += [self._drawn(mark) for mark in marks if mark is not call]
        on_barrel = any(mark.code in ("barrel", "locked") for mark in marks)
        return Cell(seat, amount(row.totals[seat]), notes, shaded=on_barrel)

    def _drawn(self, mark: Mark) -> Ink:
        if mark.code in SETBACKS:
            return Ink("", "bad", SETBACKS[mark.code], mark)
        if mark.code != "marriage":
            tries = self._tries(mark.values["tries_used"]) if mark.code == "barrel" else ""
            return Ink(tries, "warning", "barrel", mark)
        suit = mark.values["suit"]
        sign = "4×" if suit == "aces" else message("suit", suit=suit)
        return Ink(sign, "bad" if suit in ("H", "D") else "plain", label=mark)

    def _tries(self, used: object) -> str:
        """The tries used on the barrel, as both the sheet and the header write them."""
        allowed = self.table.rules.barrel_tries
        return f"{used}/{allowed}" if allowed else str(used or "")

    def badges(self, now: Now[Played, Counters], side: int) -> Iterator[Fact]:
        rules, total, counters = self.table.rules, now.standing.totals[side], now.standing.counters
        if rules.on_barrel(total) or rules.locked(total):
            tries = self._tries(counters.tries_used[side]) if rules.on_barrel(total) else ""
            yield Fact(message("barrel_tries" if tries else "barrel", tries=tries), tries, "barrel")
        if bolts := counters.bolts[side]:
            yield Fact(message("bolts", count=bolts), str(bolts), "bolt")

    def headline(self, now: Now[Played, Counters]) -> Iterator[Fact]:
        hand = now.hand
        if now.standing.counters.golden_left:
            yield fact("golden")
        if hand and (call := hand.contract or hand.highest):
            yield fact("plays" if hand.contract else "bids", seat=call.seat, points=call.points)
            if call.dark:
                yield fact("dark")
        if hand and hand.trump:
            yield fact("trump", suit=hand.trump, brief=message("suit", suit=hand.trump))

    def goal(self, standing: Standing[Counters]) -> int:
        return self.table.rules.target
