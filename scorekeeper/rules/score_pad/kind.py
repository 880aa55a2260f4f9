"""The whole pad. Its one counter is the number of hands played."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from scorekeeper.rules.entries import Deal, Entry, check_length
from scorekeeper.rules.facts import side_name
from scorekeeper.rules.fields import MOST_SEATS, Count, PerSide, Points
from scorekeeper.rules.form import Form, Screen, numbers
from scorekeeper.rules.hand import Hand, Summary
from scorekeeper.rules.hand_limit import (
    CarryOver,
    CountsHands,
    LimitedPaper,
    Limits,
    hands_on_paper,
)
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.paper import Fact, Now, fact
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.scores import Score, Standing, add_lines, line, mark
from scorekeeper.rules.table import HouseRules, Sides, Table, Teams, in_teams, team_counts


class Rules(HouseRules, frozen=True):
    wins: Literal["highest", "lowest"] = "highest"
    target: Count = 0
    max_hands: Count = 0
    teams: Teams = "alone"
    zero_sum: bool = False

    @property
    def lowest_wins(self) -> bool:
        return self.wins == "lowest"

    @property
    def limits(self) -> Limits:
        return Limits(self.max_hands, self.target, plays_off=False)


class Result(Entry, frozen=True, tag="result"):
    """What each side scored, as the table worked it out. Closes the hand."""

    scores: PerSide[Points]

    def check_sides(self, sides: int) -> None:
        check_length("scores", self.scores, sides)


class Next(Struct, frozen=True):
    """`hand` is the number of the open or the coming hand, from 1."""

    hand: int


class Written(Summary, frozen=True):
    # Empty while the hand is open.
    scores: tuple[int, ...]


class PadHand(Hand[Written]):
    def __init__(self, table: Table[Rules], deal: Deal) -> None:
        super().__init__()
        self.table, self.dealer = table, deal.dealer
        self.scores: tuple[int, ...] = ()

    def enter(self, entry: Entry) -> None:
        assert isinstance(entry, Result)
        scores, sides = entry.scores, len(self.table.sides)
        if len(scores) != sides:
            raise Impossible("wrong_side_count", wanted=sides, given=len(scores))
        if self.table.rules.zero_sum and sum(scores) != 0:
            raise Impossible("not_zero_sum", sum=sum(scores))
        self.scores, self.closed = scores, True

    def summary(self) -> Written:
        return Written(self.dealer, self.scores)


class PadPaper(LimitedPaper[Rules, Written]):
    def headline(self, now: Now[Written, int]) -> Iterator[Fact]:
        if self.table.rules.lowest_wins:
            yield fact("lowest_wins")
        yield from super().headline(now)

    def badges(self, now: Now[Written, int], side: int) -> Iterator[Fact]:
        leaders = self.table.leaders(now.standing.totals)
        if side in leaders and len(leaders) < len(self.sides):
            yield Fact(message("leads"), "★")


class ScorePad(CountsHands[Rules, Written]):
    name = "score_pad"
    emblem = ("QS", "8H")
    seats = range(2, MOST_SEATS + 1)
    usual_seats = 4
    house_rules = Rules
    presets = {"plain": {}}
    entries = (CarryOver, Result)
    statistics = ("best_score",)
    is_many_games = True
    judges_dealer = False

    def early_options(self, seats: int, rules: Rules) -> Sequence[str]:
        return ("wins", "target", "teams") if len(team_counts(seats)) > 1 else ("wins", "target")

    def sides(self, seats: int, rules: Rules) -> Sides:
        return in_teams(seats, rules.teams)

    def side_counts(self, seats: int) -> set[int]:
        return team_counts(seats)

    def rules_of_play(self, rules: Rules) -> Hashable:
        return rules.zero_sum, rules.teams

    def deal(self, table: Table[Rules], deal: Deal) -> PadHand:
        return PadHand(table, deal)

    def score(self, table: Table[Rules], standing: Standing[int], summary: Written) -> Score[int]:
        played = standing.counters + 1
        lines = tuple(line(side, "scored", points) for side, points in enumerate(summary.scores))
        best, *level = table.leaders(summary.scores)
        marks = () if level else tuple(mark(seat, "best_score") for seat in table.sides[best])
        totals = add_lines(standing.totals, lines)
        return Score(lines, played, marks, table.rules.limits.winners(table, totals, played))

    def describe_next(
        self, table: Table[Rules], standing: Standing[int], open_hand: Written | None
    ) -> Next:
        return Next(standing.counters + 1)

    def workings(
        self, table: Table[Rules], standing: Standing[int], summary: Written
    ) -> Iterator[Message]:
        yield message("given", scores=summary.scores)

    def paper(self, table: Table[Rules]) -> PadPaper:
        return PadPaper(table, table.rules.limits)

    def form(self, table: Table[Rules]) -> Form:
        sides = [side_name(side) for side in range(len(table.sides))]
        scores = numbers(None, "result", "scores", sides, minus=True, digits=6)
        return Form(
            screens=[Screen(name="scores", due=True, items=[scores])],
            carried_over=hands_on_paper(table.rules.max_hands),
        )
