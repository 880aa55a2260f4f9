"""What a game must provide. The log, the API and the audit are built on this alone."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic

from msgspec import Struct, to_builtins

from scorekeeper.rules.entries import CarryOver, Deal, Entry
from scorekeeper.rules.findings import Finding
from scorekeeper.rules.form import NO_FORM, Form
from scorekeeper.rules.hand import Hand, S
from scorekeeper.rules.help import Topic
from scorekeeper.rules.messages import Message, Values
from scorekeeper.rules.paper import Paper
from scorekeeper.rules.refusals import Member
from scorekeeper.rules.scores import C, Line, Score, Standing
from scorekeeper.rules.table import R, Sides, Table, each_alone


class Blank(Struct, frozen=True):
    """Nothing to describe."""


class Kind(ABC, Generic[R, S, C]):
    """A game with house rules `R`, hand summaries `S` and counters `C` kept between rows."""

    name: ClassVar[str]
    seats: ClassVar[Sequence[int]]
    house_rules: type[R]
    # Each preset's departures from the defaults. The first preset is the default.
    presets: ClassVar[Mapping[str, Mapping[str, object]]]
    # The kind's own entries. One with the tag of a common entry replaces it.
    entries: ClassVar[Sequence[type[Entry]]]
    # Whether results are recorded by side, so that no amendment may change the sides.
    fixed_sides: ClassVar[bool] = False
    # What each offence of the kind's `penalty` entry costs.
    fines: ClassVar[Mapping[str, int]] = {}
    # The marks that a league counts for each player.
    statistics: ClassVar[Sequence[str]] = ()
    # Folders of `rules` whose phrases it takes, beside those of the folder that has its name.
    shared_words: ClassVar[Sequence[str]] = ()
    # Games of one family are offered together, under its phrases in `[family]`.
    family: ClassVar[str] = "any"
    # Whether other house rules make it another game, which has its own all-time table.
    is_many_games: ClassVar[bool] = False
    # Whether a deal out of turn is a finding.
    judges_dealer: ClassVar[bool] = True
    # Two cards by which players know the game.
    emblem: ClassVar[tuple[str, str]] = ("AS", "AH")

    @property
    def usual_seats(self) -> int:
        """How many play it, unless the table says otherwise."""
        return self.seats[0]

    def default_preset(self, seats: int) -> str:
        return next(iter(self.presets))

    def presets_for(self, seats: int) -> Sequence[str]:
        """Those that set-up may offer. It also leaves out any that the house rules refuse."""
        return list(self.presets)

    def early_options(self, seats: int, rules: R) -> Sequence[str]:
        """The house rules that set-up leads with: tables differ on them, and `rules` use them."""
        return ()

    def sides(self, seats: int, rules: R) -> Sides:
        return each_alone(seats)

    def side_counts(self, seats: int) -> set[int]:
        """How many sides this many players may form, under any house rules."""
        return {len(self.sides(seats, self.house_rules()))}

    def rules_of_play(self, rules: R) -> Hashable:
        """What a hand takes from the house rules. If an amendment leaves it, none is read again."""
        return rules

    def rules_of_possibility(self, rules: R) -> Hashable:
        """The part of that which decides whether a hand can have happened, and when it closes."""
        return self.rules_of_play(rules)

    @abstractmethod
    def deal(self, table: Table[R], deal: Deal) -> Hand[S]:
        """Open a hand, or raise `Impossible`."""

    @abstractmethod
    def opening(self, table: Table[R]) -> C:
        """The counters before the first row."""

    def carry_over(self, table: Table[R], entry: CarryOver) -> C:
        """The counters of a game begun on paper. May raise `Impossible`."""
        return self.opening(table)

    def review(self, table: Table[R], standing: Standing[C], summary: S) -> Iterable[Finding]:
        """The findings that depend on the score. The hand may be open, or redealt."""
        return ()

    def member_at_fault(self, found: Finding) -> Member:
        """What to mend in the entry of a finding's first evidence, if that is known."""
        return ()

    @abstractmethod
    def score(self, table: Table[R], standing: Standing[C], summary: S) -> Score[C]:
        """Score a closed hand. It never refuses: an earlier correction may change `standing`."""

    def adjust(self, table: Table[R], standing: Standing[C], lines: tuple[Line, ...]) -> Score[C]:
        """Score a fine or a ruling, given its own lines."""
        return Score(lines, standing.counters)

    def ending(self, table: Table[R], winners: tuple[int, ...]) -> tuple[Line, ...]:
        """Lines without points for the row that ends the game, however it ends."""
        return ()

    def next_dealer(self, table: Table[R], summary: S) -> int:
        return table.left_of(summary.dealer)

    def describe_next(self, table: Table[R], standing: Standing[C], open_hand: S | None) -> Struct:
        """What the table needs to know now: the API's `next`.

        OpenAPI takes the return type of each `describe_` method from its annotation.
        """
        return Blank()

    def describe_roles(self, table: Table[R], dealer: int | None) -> Struct:
        """More of `next`: who does what under the open hand's dealer, or else the one due."""
        return Blank()

    def describe_hand(self, table: Table[R], standing: Standing[C], summary: S) -> Struct:
        """What the sheet shows of a hand besides points: its `details`. The hand may be open."""
        return Blank()

    def upcoming(self, table: Table[R], standing: Standing[C], open_hand: S | None) -> Values:
        """`describe_next` as JSON values."""
        return _values(self.describe_next(table, standing, open_hand))

    def roles(self, table: Table[R], dealer: int | None) -> Values:
        """`describe_roles` as JSON values."""
        return _values(self.describe_roles(table, dealer))

    def details(self, table: Table[R], standing: Standing[C], summary: S) -> Values:
        """`describe_hand` as JSON values."""
        return _values(self.describe_hand(table, standing, summary))

    def form(self, table: Table[R]) -> Form:
        """What a phone asks, to take a hand."""
        return NO_FORM

    def paper(self, table: Table[R]) -> Paper[R, S, C]:
        """How the game is written on its sheet."""
        return Paper(table)

    def help(self, table: Table[R]) -> Iterable[Topic]:
        """What players look up, such as card values and melds. House rules are added to it."""
        return ()

    def workings(self, table: Table[R], standing: Standing[C], summary: S) -> Iterable[Message]:
        """The arithmetic that leads from a closed hand's cards to its lines."""
        return ()


AnyKind = Kind[Any, Any, Any]


def _values(described: Struct) -> Values:
    values: Values = to_builtins(described)
    return values
