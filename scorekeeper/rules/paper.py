"""The sheet kit: how a game is written on paper, as data that one renderer draws.

The sheet is a list of bands, each a line of cells across the page. A game subclasses `Paper` to
say which bands a hand fills, and what stands in the header above them. Its words are messages,
whose phrases are in the [paper] section of its words files.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Generic, Literal

from msgspec import Struct

from scorekeeper.rules.hand import S
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.scores import C, Mark, Standing
from scorekeeper.rules.table import R, Table

if TYPE_CHECKING:
    from scorekeeper.rules.sheet import ScoredRow

# A string is shown as it is, so it holds only figures and signs. The others are put into words.
Text = str | Message | Mark

Pen = Literal[
    "plain", "light", "good", "bad", "warning",
    "ring", "crossed_ring", "dashed_ring", "erased", "tag", "bad_tag",
    "red_card", "split_card", "open_card", "round_card",
]  # fmt: skip

# Where a cell's `parts` go: in a narrow column at its left, listed above its figure like a sum,
# or side by side with the figure under a legend.
Layout = Literal["plain", "beside", "sum", "columns"]


class Ink(Struct, frozen=True):
    """One thing written in a cell. `label` says what it means, to those who cannot see it."""

    text: Text = ""
    pen: Pen = "plain"
    # A symbol in icons.svg.
    icon: str | None = None
    label: Text | None = None


class Cell(Struct, frozen=True):
    """A tap on it explains `side`'s points."""

    side: int
    # In large type, with the notes in small type under it.
    figure: Ink | None = None
    notes: Sequence[Ink] = ()
    # What leads to the figure, named by the paper's `legend`.
    parts: Sequence[str] = ()
    shaded: bool = False


class Band(Struct, frozen=True):
    """A line across the sheet. Its cells share the width equally; a caption spans it."""

    cells: Sequence[Cell] = ()
    margin: Ink | None = None
    caption: Text | None = None
    style: Literal["row", "awards", "subtotal"] = "row"


class Fact(Struct, frozen=True):
    """A few words in the header. Where they do not fit, the icon and `brief` stand for them."""

    text: Text
    brief: Text | None = None
    icon: str | None = None
    # For what must be read from across the table. It enlarges the whole of its line.
    large: bool = False


class Figure(Struct, frozen=True):
    """A line of a finished game's summary, with a number for each side."""

    label: Text
    values: Sequence[int]


class Now(Struct, Generic[S, C], frozen=True):
    """What the header of a game in play is made from."""

    standing: Standing[C]
    # The open hand, if there is one.
    hand: S | None
    # Who dealt it, or else who deals the next. Nobody is due before the first deal.
    dealer: int | None


class Paper(Generic[R, S, C]):
    """The plain sheet: each side's running total, with the row's score under it.

    `hand` and `adjustment` may look only at what they are given, as their bands are kept for as
    long as the row is.
    """

    layout: ClassVar[Layout] = "plain"
    # The phrase that names each of a cell's parts; for columns, the figure's too.
    legend: ClassVar[Sequence[str]] = ()
    # Whether partners have a column each, side by side.
    by_seat: ClassVar[bool] = False
    # Whether a row's number is bare. Where a band's margin is a number too, it needs a sign.
    numbered: ClassVar[bool] = True

    def __init__(self, table: Table[R]) -> None:
        self.table = table
        self.sides = range(len(table.sides))

    def hand(self, row: "ScoredRow", hand: S, later: Sequence[Mark]) -> Iterable[Band]:
        """The bands of a hand that counts or is in play. With none, the row says "In play"."""
        return [Band(self.totals(row))] if row.counted else []

    def adjustment(self, row: "ScoredRow") -> Sequence[Cell]:
        """The cells of a fine, a ruling, or totals from paper. The kit captions them."""
        return self.totals(row)

    def later_marks(self, rows: Sequence["ScoredRow"]) -> Mapping["ScoredRow", Sequence[Mark]]:
        """The marks that are drawn on an earlier row than their own, which gets them as `later`."""
        return {}

    def foot(self, rows: Sequence["ScoredRow"]) -> Band | None:
        """What stands under the last row."""
        return None

    def badges(self, now: Now[S, C], side: int) -> Iterable[Fact]:
        """What stands under a side's total."""
        return ()

    def headline(self, now: Now[S, C]) -> Iterable[Fact]:
        """What everyone should know of the open or coming hand. With none, the goal is stated."""
        return ()

    def goal(self, standing: Standing[C]) -> int | None:
        """The total that wins, which the chart draws as a line."""
        return None

    def figures(self, rows: Sequence["ScoredRow"]) -> Sequence[Figure]:
        """A finished game's summary. With none, it counts the marks of the kind's `statistics`."""
        return ()

    def totals(self, row: "ScoredRow") -> list[Cell]:
        return [
            Cell(side, amount(total), [Ink(signed(score))])
            for side, (total, score) in enumerate(zip(row.totals, row.scores, strict=True))
        ]


def points(value: object) -> str:
    """With a real minus sign."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else points(value)


def amount(value: int) -> Ink:
    """A total or a score, in red if it is below zero."""
    return Ink(points(value), "bad" if value < 0 else "plain")


def fact(code: str, /, *, brief: Text | None = None, **values: object) -> Fact:
    return Fact(message(code, **values), brief)
