"""Joker's sheet: the deals of a pulka, then its premiums and its subtotal."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from scorekeeper.rules.exact_bids.hand import Played
from scorekeeper.rules.exact_bids.paper import BidsPaper
from scorekeeper.rules.joker.options import Rules
from scorekeeper.rules.joker.scoring import Pulka, pulka_at
from scorekeeper.rules.messages import message
from scorekeeper.rules.paper import Band, Cell, Ink, Pen, amount, signed
from scorekeeper.rules.scores import Mark
from scorekeeper.rules.sheet import ScoredRow

PULKA_NAMES = ("I", "II", "III", "IV")
# What the end of a pulka does to a player's best deal in it.
AWARDS: dict[str, Pen] = {"premium": "ring", "erased": "erased"}


class JokerPaper(BidsPaper[Rules]):
    def hand(self, row: ScoredRow, hand: Played, later: Sequence[Mark]) -> Iterator[Band]:
        yield from super().hand(row, hand, later)
        if not (pulka := self._pulka_ended(row)):
            return
        if awards := {best.seat: sign * best.points for _, sign, best in pulka.awards()}:
            cells = [self._award(seat, awards.get(seat, 0)) for seat in self.seats]
            yield Band(cells, Ink("★", label=message("premiums")), style="awards")
        brought, name = pulka.points(), PULKA_NAMES[pulka.number - 1]
        cells = [
            Cell(side, amount(row.totals[side]), [Ink(signed(sum(brought[at] for at in seats)))])
            for side, seats in enumerate(self.table.sides)
        ]
        yield Band(cells, Ink(name, label=message("after_pulka", name=name)), style="subtotal")

    def cell(self, row: ScoredRow, hand: Played, seat: int, later: Sequence[Mark]) -> Cell:
        cell = super().cell(row, hand, seat, later)
        if any(mark.seat == seat and mark.code == "khisht" for mark in row.marks):
            cell = replace(cell, notes=[Ink(message("khisht"))])
        award = next((mark for mark in later if mark.seat == seat), None)
        if award and cell.figure:
            label = message(f"{award.code}_deal", **award.values)
            cell = replace(cell, figure=Ink(cell.figure.text, AWARDS[award.code], label=label))
        return cell

    def _award(self, seat: int, points: int) -> Cell:
        side = self.table.side_of(seat)
        if not points:
            return Cell(side)
        figure = Ink(signed(points), "good" if points > 0 else "bad")
        return Cell(side, figure, [Ink(message("premium" if points > 0 else "erased"))])

    def later_marks(self, rows: Sequence[ScoredRow]) -> Mapping[ScoredRow, Sequence[Mark]]:
        deals: dict[object, ScoredRow] = {}
        marked = defaultdict(list)
        for row in rows:
            if row.counted and row.row.is_hand:
                deals[row.after.standing.counters.played] = row
            for mark in row.marks:
                if mark.code in AWARDS:
                    marked[deals[mark.values["place"]]].append(mark)
        return marked

    def foot(self, rows: Sequence[ScoredRow]) -> Band | None:
        """A pulka's subtotal is the total already."""
        last = next((row for row in reversed(rows) if row.counted), None)
        return None if last and self._pulka_ended(last) else super().foot(rows)

    def _pulka_ended(self, row: ScoredRow) -> Pulka | None:
        if not (row.counted and row.row.is_hand):
            return None
        pulka = pulka_at(self.table, row.after.standing.counters)
        return pulka if pulka and pulka.over else None
