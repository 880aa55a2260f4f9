"""A game whose hands are a deal and a count. Its one counter is the number of hands played."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from scorekeeper.rules import entries as common
from scorekeeper.rules.entries import Entry
from scorekeeper.rules.final_count.entries import Counts, SideCount
from scorekeeper.rules.final_count.paper import CountPaper, sum_of
from scorekeeper.rules.findings import Evidence, Finding, finding
from scorekeeper.rules.hand import Hand, Summary
from scorekeeper.rules.hand_limit import CountsHands, Limits
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.paper import Pen
from scorekeeper.rules.refusals import Impossible, Member
from scorekeeper.rules.scores import Line, Mark, Score, Standing, add_lines, line, mark
from scorekeeper.rules.table import R, Table

Side = TypeVar("Side", bound=SideCount)

# The result always follows the deal.
_RESULT = Evidence(1)


class Counted(Summary, Generic[Side], frozen=True):
    """`sides` is empty until the result is in."""

    sides: tuple[Side, ...] = ()
    out: int | None = None


class Next(Struct, frozen=True):
    """`opening_minimums` are per side. `hands_left` is null where there is no limit."""

    opening_minimums: list[int]
    hands_left: int | None


class Details(Struct, frozen=True):
    """`opening_minimums` are per side. `out` is the seat that went out."""

    opening_minimums: list[int]
    out: int | None


class CountedHand(Hand[Counted[Any]]):
    def __init__(self, kind: "CountedKind[R, Any]", table: Table[R], dealer: int) -> None:
        super().__init__()
        self.kind, self.table, self.counted = kind, table, Counted[Any](dealer)

    def enter(self, entry: Entry) -> None:
        assert isinstance(entry, Counts)
        wanted, given = len(self.table.sides), len(entry.sides)
        if given != wanted:
            raise Impossible("wrong_side_count", wanted=wanted, given=given)
        self.counted = Counted(self.counted.dealer, entry.sides, entry.out)
        self.kind.check(self.table, self.counted)
        self.closed = True

    def summary(self) -> Counted[Any]:
        return self.counted


class CountedKind(CountsHands[R, Counted[Side]]):
    family = "canasta"
    shared_words = ("final_count",)
    usual_seats = 4
    # The marks that the sheet draws as small cards.
    pens: ClassVar[Mapping[str, Pen]]

    @abstractmethod
    def minimums(self, rules: R, standing: Standing[int]) -> list[int]:
        """Per side, the card points that its opening must reach."""

    @abstractmethod
    def limits(self, rules: R) -> Limits:
        """What ends the game."""

    @abstractmethod
    def check(self, table: Table[R], hand: Counted[Side]) -> None:
        """Raise `Impossible` for counts that the cards cannot make."""

    @abstractmethod
    def lines(self, rules: R, side: int, count: Side, out: int | None) -> Iterable[Line]:
        """`out` is the seat that went out, if it is on this side."""

    @abstractmethod
    def feats(self, rules: R, count: Side) -> Mapping[str, int]:
        """How many times each partner gets each mark."""

    @abstractmethod
    def faults(self, rules: R, count: Side, minimum: int, went_out: bool) -> Iterable[Message]:
        """A side's findings. One whose code begins with "out_" names the player who went out.

        With a `field` among its values, **Fix it** opens on that field.
        """

    def deal(self, table: Table[R], deal: common.Deal) -> CountedHand:
        return CountedHand(self, table, deal.dealer)

    def paper(self, table: Table[R]) -> CountPaper[R]:
        return CountPaper(table, self)

    def review(
        self, table: Table[R], standing: Standing[int], summary: Counted[Side]
    ) -> Iterator[Finding]:
        minimums = self.minimums(table.rules, standing)
        for side, count in enumerate(summary.sides):
            seats = table.sides[side]
            for fault in self.faults(table.rules, count, minimums[side], summary.out in seats):
                seat = summary.out if fault.code.startswith("out_") else seats[0]
                yield finding(fault.code, seat, _RESULT, side=side, **fault.values)

    def member_at_fault(self, found: Finding) -> Member:
        side = found.values.get("side")
        if not isinstance(side, int):
            return ()
        of_melded = found.code in ("opening_too_low", "special_after_meld")
        field = "melded_points" if of_melded else found.values.get("field")
        return ("sides", side, field) if isinstance(field, str) else ("sides", side)

    def score(self, table: Table[R], standing: Standing[int], summary: Counted[Side]) -> Score[int]:
        rules, played = table.rules, standing.counters + 1
        lines: list[Line] = []
        marks: list[Mark] = [] if summary.out is None else [mark(summary.out, "went_out")]
        for side, (seats, count) in enumerate(zip(table.sides, summary.sides, strict=True)):
            lines += self.lines(rules, side, count, summary.out if summary.out in seats else None)
            for code, times in self.feats(rules, count).items():
                marks += [mark(seat, code) for seat in seats] * times
        totals = add_lines(standing.totals, lines)
        winners = self.limits(rules).winners(table, totals, played)
        return Score(tuple(lines), played, tuple(marks), winners)

    def describe_next(
        self, table: Table[R], standing: Standing[int], open_hand: Counted[Side] | None
    ) -> Next:
        limit = self.limits(table.rules).hands
        left = max(limit - standing.counters, 1) if limit else None
        return Next(self.minimums(table.rules, standing), left)

    def describe_hand(
        self, table: Table[R], standing: Standing[int], summary: Counted[Side]
    ) -> Details:
        return Details(self.minimums(table.rules, standing), summary.out)

    def workings(
        self, table: Table[R], standing: Standing[int], summary: Counted[Side]
    ) -> Iterator[Message]:
        lines = self.score(table, standing, summary).lines
        for side, minimum in enumerate(self.minimums(table.rules, standing)):
            base, cards, score = sum_of(lines, side)
            yield message("minimum", side=side, minimum=minimum)
            yield message("sum", side=side, base=base, cards=cards, score=score)


def multiples(side: int, **counted: tuple[int, int]) -> Iterator[Line]:
    """A line for each code that the side has some of, given how many and the worth of each."""
    for code, (count, each) in counted.items():
        if count and each:
            yield line(side, code, count * each, count=count, each=abs(each))


def check_supply(**supplies: tuple[int, int]) -> None:
    """Each is how many of something the counts need, and how many the packs hold."""
    for name, (given, most) in supplies.items():
        if given > most:
            raise Impossible(f"too_many_{name}", given=given, most=most)
