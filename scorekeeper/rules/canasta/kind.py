"""Canasta from hand to hand. Its one counter is the number of hands played."""

from collections.abc import Iterator

from scorekeeper.rules import entries as common
from scorekeeper.rules.canasta.display import house_values, open_hand_of, sides_of, work_out
from scorekeeper.rules.canasta.entries import (
    AskOut,
    CarryOver,
    Deal,
    Discard,
    Draw,
    Melding,
    RedThree,
    Result,
    TakePile,
)
from scorekeeper.rules.canasta.hand import CanastaHand
from scorekeeper.rules.canasta.options import Rules
from scorekeeper.rules.canasta.scoring import lines_of, marks_of
from scorekeeper.rules.canasta.tally import HandSummary
from scorekeeper.rules.findings import Finding, finding
from scorekeeper.rules.kind import Kind
from scorekeeper.rules.messages import Message, Values
from scorekeeper.rules.scores import Score, Standing, add_lines, leaders
from scorekeeper.rules.table import PARTNERSHIPS, Sides, Table, each_alone


class Canasta(Kind[Rules, HandSummary, int]):
    name = "canasta"
    seats = (2, 4)
    house_rules = Rules
    presets = {
        "classic": {},
        "palace": {"wilds_may_outnumber": False, "concealed_by": "side"},
        "two_handed": {"draw": 2, "go_out": "two"},
    }
    entries = (Deal, CarryOver, Melding, RedThree, Draw, TakePile, Discard, AskOut, Result)
    statistics = ("natural_canasta", "mixed_canasta", "went_out", "concealed", "all_red_threes")

    def default_preset(self, seats: int) -> str:
        return "two_handed" if seats == 2 else "classic"

    def sides(self, seats: int, rules: Rules) -> Sides:
        return PARTNERSHIPS if seats == 4 else each_alone(seats)

    def deal(self, table: Table[Rules], deal: common.Deal) -> CanastaHand:
        assert isinstance(deal, Deal)
        return CanastaHand(table, deal)

    def opening(self, table: Table[Rules]) -> int:
        return 0

    def carry_over(self, table: Table[Rules], entry: common.CarryOver) -> int:
        assert isinstance(entry, CarryOver)
        return entry.hands_played

    def review(
        self, table: Table[Rules], standing: Standing[int], summary: HandSummary
    ) -> Iterator[Finding]:
        for side, minimum in enumerate(_minimums(table, standing)):
            opening = summary.openings[side]
            if opening and opening.binding and opening.points < minimum:
                yield finding(
                    "opening_too_low",
                    opening.seat,
                    *opening.evidence,
                    variant="whole_hand" if opening.whole_hand else "turn",
                    side=side,
                    points=opening.points,
                    minimum=minimum,
                )

    def score(
        self, table: Table[Rules], standing: Standing[int], summary: HandSummary
    ) -> Score[int]:
        sides = range(len(table.sides))
        lines = tuple(line for side in sides for line in lines_of(table, summary, side))
        marks = tuple(mark for side in sides for mark in marks_of(table, summary, side))
        played = standing.counters + 1
        winners = _winners(table.rules, add_lines(standing.totals, lines), played)
        return Score(lines, played, marks, winners)

    def upcoming(
        self, table: Table[Rules], standing: Standing[int], open_hand: HandSummary | None
    ) -> Values:
        limit = table.rules.max_hands
        return {
            "opening_minimums": _minimums(table, standing),
            "hands_left": max(limit - standing.counters, 1) if limit else None,
            **house_values(table),
            "hand": open_hand_of(table, open_hand) if open_hand else None,
        }

    def details(self, table: Table[Rules], standing: Standing[int], summary: HandSummary) -> Values:
        return {
            "opening_minimums": _minimums(table, standing),
            "out": summary.out,
            "concealed": summary.concealed,
            "sides": sides_of(summary, table.rules),
        }

    def workings(
        self, table: Table[Rules], standing: Standing[int], summary: HandSummary
    ) -> Iterator[Message]:
        for side, total in enumerate(standing.totals):
            yield from work_out(table, summary, side, total)


def _minimums(table: Table[Rules], standing: Standing[int]) -> list[int]:
    return [table.rules.opening_minimum(total) for total in standing.totals]


def _winners(rules: Rules, totals: tuple[int, ...], hands_played: int) -> tuple[int, ...]:
    """A tie is shared at the hand limit, and played off at the target."""
    ahead = leaders(totals)
    if 0 < rules.max_hands <= hands_played:
        return ahead
    return ahead if len(ahead) == 1 and max(totals) >= rules.target else ()
