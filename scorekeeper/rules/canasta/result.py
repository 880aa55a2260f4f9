"""The entry that closes a hand."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from scorekeeper.rules.canasta.entries import MOST_CARDS, Cards, SomeCards
from scorekeeper.rules.entries import Entry, Part, check_one_of
from scorekeeper.rules.fields import Count, PerSide, Seat
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.refusals import Malformed

WildMeld = Literal["big", "small", "unfinished"]

_CANASTA_COUNTS = ("natural", "mixed", "sequences")


class SideResult(Part, frozen=True):
    """One side's cards at the end of a hand.

    What is left in hand is `hand_points` or `hand_cards`. What was melded is `melds`, or
    `melded_points` with the counts of canastas, or neither to keep what `meld` entries say.
    """

    red_threes: Count | None = None
    hand_points: Count | None = None
    hand_cards: Cards | None = None
    melds: Annotated[tuple[SomeCards, ...], Meta(max_length=MOST_CARDS)] | None = None
    melded_points: Count | None = None
    natural: Count = 0
    mixed: Count = 0
    sequences: Count = 0
    wild: WildMeld | None = None

    def check(self) -> None:
        check_one_of(hand_points=self.hand_points, hand_cards=self.hand_cards)
        counted = [name for name in (*_CANASTA_COUNTS, "wild") if getattr(self, name)]
        if self.melded_points is not None:
            if self.melds is not None:
                raise Malformed("not_with", "melded_points", other="melds")
        elif counted and self.melds is not None:
            raise Malformed("not_with", counted[0], other="melds")
        elif counted:
            raise Malformed("needed_with", "melded_points", other=counted[0])

    def clauses(self) -> Iterator[Message]:
        yield from (message("cards", cards=cards) for cards in self.melds or ())
        if self.melded_points is not None:
            yield message("melded_points", points=self.melded_points)
        for name in (*_CANASTA_COUNTS, "red_threes"):
            if count := getattr(self, name):
                yield message(name, count=count)
        if self.wild:
            yield message(f"wild_{self.wild}")
        if self.hand_cards:
            yield message("hand_cards", cards=self.hand_cards)
        else:
            yield message("hand_points", points=self.hand_points or 0)


class Result(Entry, frozen=True, tag="result"):
    """The whole hand as it ended, and the seat that went `out`, if any. Closes the hand."""

    sides: PerSide[SideResult]
    out: Seat | None = None
    concealed: bool = False

    def check(self, seats: int) -> None:
        for place, side in enumerate(self.sides):
            try:
                side.check()
            except Malformed as refusal:
                raise refusal.within(f"sides[{place}]") from None
        if self.concealed and self.out is None:
            raise Malformed("needed_with", "out", other="concealed")

    def sentence(self) -> Message:
        ending = "nobody_out" if self.out is None else "concealed" if self.concealed else "out"
        sides = [
            message("side", side=place, parts=list(side.clauses()))
            for place, side in enumerate(self.sides)
        ]
        return message(
            "result", ending=[message(ending, seat=self.out)], first=sides[:1], second=sides[1:]
        )
