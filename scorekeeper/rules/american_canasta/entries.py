"""What a table records of a hand of Modern American Canasta."""

from typing import Annotated, Literal

from msgspec import Meta

from scorekeeper.rules.fields import Count, PerSide, Seat
from scorekeeper.rules.final_count.entries import Counts, SideCount

Threes = Annotated[int, Meta(ge=0, le=4)]
Partners = Annotated[int, Meta(ge=0, le=2)]
Special = Literal[
    "straight", "pairs", "wild_pairs", "garbage",
    "miami_pairs", "zip_code", "blast_off", "triples", "quads", "dream",
]  # fmt: skip


class SideResult(SideCount, frozen=True):
    """One side's cards at the end of a hand. Points are never negative, and leave out laid threes.

    `natural` and `mixed` count canastas, without those of `aces`, `sevens` or `wild` cards.
    `held_aces` and `held_sevens` count the partners who were left with three or more.
    """

    natural: Count = 0
    mixed: Count = 0
    aces: Literal["canasta", "unfinished"] | None = None
    sevens: Literal["canasta", "unfinished"] | None = None
    wild: Literal["twos", "jokers", "other", "unfinished", "unfinished_jokers"] | None = None
    red_threes: Threes = 0
    black_threes: Threes = 0
    held_aces: Partners = 0
    held_sevens: Partners = 0
    special: Special | None = None

    @property
    def unfinished(self) -> list[str]:
        return [meld for meld in ("aces", "sevens", "wild") if cards_in(getattr(self, meld)) == 3]

    @property
    def canastas(self) -> int:
        rare = sum(cards_in(meld) == 7 for meld in (self.aces, self.sevens, self.wild))
        return self.natural + self.mixed + rare


class Result(Counts, frozen=True, tag="result"):
    """The hand as it ended, and the seat that went `out`, if any. Closes the hand."""

    sides: PerSide[SideResult]
    out: Seat | None = None


def cards_in(meld: str | None) -> int:
    """The fewest cards that a meld of aces, sevens or wild cards can hold."""
    if meld is None:
        return 0
    return 3 if meld.startswith("unfinished") else 7
