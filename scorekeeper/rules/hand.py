"""The first fold: the entries of one hand give a summary, knowing nothing of the score."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, TypeVar

from msgspec import Struct

from scorekeeper.rules.entries import Entry, Redeal
from scorekeeper.rules.findings import Evidence, Finding
from scorekeeper.rules.messages import Message


class Summary(Struct, frozen=True):
    """All that scoring needs of a hand, however finely it was recorded. Partial while open."""

    dealer: int


class Play(Struct, frozen=True):
    seat: int
    card: str


class Step(Struct, frozen=True):
    """What a replay draws for one entry."""

    # The cards that the entry put on the table, in order.
    plays: tuple[Play, ...] = ()
    winner: int | None = None
    trump: str | None = None
    # Per seat, the cards known with hindsight to have been in hand just before the entry.
    held: tuple[tuple[str, ...], ...] = ()
    remarks: tuple[Message, ...] = ()


S = TypeVar("S", bound=Summary)


class Hand(ABC, Generic[S]):
    """Follows one hand from its deal. It is mutable, and lives only while a row is being read."""

    def __init__(self) -> None:
        self.step = 0
        self.closed = False
        self.findings: list[Finding] = []
        # Work done beyond taking in the entries, in units of about one entry's.
        self.extra_work = 0

    @abstractmethod
    def enter(self, entry: Entry) -> None:
        """Take in the entry at `self.step`, or raise `Impossible`. Set `closed` at the end."""

    def redeal(self, entry: Redeal) -> None:
        """Look over a redeal, which has closed the hand."""

    def check(self) -> None:
        """Raise `Impossible` if the entries so far cannot all be true. It may be called often."""

    @abstractmethod
    def summary(self) -> S:
        """Called once, after the last entry so far. Findings made with hindsight go here.

        It refuses only what `check` refuses.
        """

    def steps(self) -> Mapping[int, Step]:
        """What a replay draws, by entry index. Called after `summary`, and only for a replay."""
        return {}

    def find(self, code: str, seat: int | None, /, *evidence: Evidence, **values: object) -> None:
        """Record a finding. Its evidence is the current entry unless given."""
        self.findings.append(Finding(code, seat, values, evidence or (Evidence(self.step),)))
