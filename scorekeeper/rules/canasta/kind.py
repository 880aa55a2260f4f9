"""Canasta from hand to hand. Its one counter is the number of hands played."""

from collections.abc import Hashable, Iterator, Sequence

from scorekeeper.rules import entries as common
from scorekeeper.rules.canasta import display
from scorekeeper.rules.canasta import scoring as points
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
from scorekeeper.rules.canasta.form import form
from scorekeeper.rules.canasta.hand import CanastaHand
from scorekeeper.rules.canasta.options import OPENING_STEPS, Rules
from scorekeeper.rules.canasta.paper import CanastaPaper
from scorekeeper.rules.canasta.scoring import lines_of, marks_of
from scorekeeper.rules.canasta.tally import Played
from scorekeeper.rules.final_count.cards import RANK_POINTS, RED_THREES
from scorekeeper.rules.findings import Finding, finding
from scorekeeper.rules.form import Form
from scorekeeper.rules.hand_limit import CountsHands, Limits
from scorekeeper.rules.help import Topic, card_values, item, openings, topic
from scorekeeper.rules.messages import Message
from scorekeeper.rules.refusals import Member
from scorekeeper.rules.scores import Score, Standing, add_lines
from scorekeeper.rules.table import PARTNERSHIPS, Sides, Table, each_alone


class Canasta(CountsHands[Rules, Played]):
    name = "canasta"
    family = "canasta"
    emblem = ("3H", "2C")
    seats = (2, 4)
    usual_seats = 4
    house_rules = Rules
    presets = {
        "classic": {},
        "palace": {"wilds_may_outnumber": False, "concealed_by": "side"},
        "two_handed": {"draw": 2, "go_out": "two"},
    }
    entries = (Deal, CarryOver, Melding, RedThree, Draw, TakePile, Discard, AskOut, Result)
    statistics = ("natural_canasta", "mixed_canasta", "went_out", "concealed", "all_red_threes")

    def early_options(self, seats: int, rules: Rules) -> Sequence[str]:
        return ("target", "go_out")

    def default_preset(self, seats: int) -> str:
        return "two_handed" if seats == 2 else "classic"

    def presets_for(self, seats: int) -> Sequence[str]:
        return [preset for preset in self.presets if seats == 2 or preset != "two_handed"]

    def sides(self, seats: int, rules: Rules) -> Sides:
        return PARTNERSHIPS if seats == 4 else each_alone(seats)

    def rules_of_possibility(self, rules: Rules) -> Hashable:
        return rules.packs, rules.jokers_per_pack, rules.wild_canasta, rules.sequences

    def deal(self, table: Table[Rules], deal: common.Deal) -> CanastaHand:
        assert isinstance(deal, Deal)
        return CanastaHand(table, deal)

    def form(self, table: Table[Rules]) -> Form:
        return form(table)

    def paper(self, table: Table[Rules]) -> CanastaPaper:
        return CanastaPaper(table)

    def help(self, table: Table[Rules]) -> Iterator[Topic]:
        rules, wild = table.rules, points.WILD_MELD_POINTS
        yield topic(
            "card_values",
            *card_values(RANK_POINTS),
            item(f"red_three_needs_{rules.red_threes_need}", points.RED_THREE, sorted(RED_THREES)),
            item("black_three_in_hand", -rules.black_three_in_hand),
        )
        yield topic(
            "melds",
            item("a_meld"),
            item("natural", points.NATURAL_CANASTA),
            item("mixed", points.MIXED_CANASTA),
            item("sequence", points.SEQUENCE_CANASTA) if rules.sequences else None,
            *(item(f"line.wild_{size}", wild[size]) for size in wild if rules.wild_canasta),
        )
        out = points.GOING_OUT_WITH_SEQUENCES if rules.sequences else points.GOING_OUT
        yield topic(
            "bonuses",
            item("going_out", out),
            None if rules.sequences else item("concealed", points.CONCEALED),
            item("all_red_threes", points.ALL_RED_THREES, count=rules.most_red_threes),
        )
        yield openings(rules.openings, OPENING_STEPS)

    def member_at_fault(self, found: Finding) -> Member:
        side = found.values.get("side")
        if found.values.get("variant") == "whole_hand" and isinstance(side, int):
            return "sides", side, "melded_points"
        return ()

    def review(
        self, table: Table[Rules], standing: Standing[int], summary: Played
    ) -> Iterator[Finding]:
        for side, minimum in enumerate(map(table.rules.opening_minimum, standing.totals)):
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

    def score(self, table: Table[Rules], standing: Standing[int], summary: Played) -> Score[int]:
        sides = range(len(table.sides))
        lines = tuple(line for side in sides for line in lines_of(table, summary, side))
        marks = tuple(mark for side in sides for mark in marks_of(table, summary, side))
        played = standing.counters + 1
        totals, rules = add_lines(standing.totals, lines), table.rules
        winners = Limits(rules.max_hands, rules.target).winners(table, totals, played)
        return Score(lines, played, marks, winners)

    def describe_next(
        self, table: Table[Rules], standing: Standing[int], open_hand: Played | None
    ) -> display.Next:
        return display.upcoming(table, standing, open_hand)

    def describe_hand(
        self, table: Table[Rules], standing: Standing[int], summary: Played
    ) -> display.Details:
        return display.details(table.rules, standing, summary)

    def workings(
        self, table: Table[Rules], standing: Standing[int], summary: Played
    ) -> Iterator[Message]:
        for side, total in enumerate(standing.totals):
            yield from display.workings(table, summary, side, total)
