"""A hand's result: what each side counted, and who went out."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import structs

from scorekeeper.rules.entries import Entry, Part, check_length
from scorekeeper.rules.fields import Count
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.scores import Line, line


class SideCount(Part, frozen=True):
    melded_points: Count = 0
    hand_points: Count = 0

    def check_least(self, side: int, field: str, least: int) -> None:
        """`least` is what the cards behind the side's other counts must be worth."""
        if (points := getattr(self, field)) < least:
            refusal = Impossible(f"too_few_{field}", side=side, points=points, least=least)
            raise refusal.at("sides", side, field)

    def card_lines(self, side: int, *, against: bool = False) -> Iterator[Line]:
        """The melded cards, which may count `against` the side, and those left in hand."""
        if points := self.melded_points:
            yield line(side, "melded_against", -points) if against else line(side, "melded", points)
        if self.hand_points:
            yield line(side, "in_hand", -self.hand_points)

    def clauses(self) -> Iterator[Message]:
        """Each field has the phrase of its name, and a field of words has one for each word."""
        for name, value in structs.asdict(self).items():
            if value or name == "melded_points":
                is_word = isinstance(value, str) and name != "special"
                yield message(f"{name}_{value}" if is_word else name, value=value)


class Counts(Entry, frozen=True):
    """A game's `Result` declares these fields, with its own type of count."""

    if TYPE_CHECKING:
        sides: tuple[SideCount, ...]
        out: int | None = None

    def check_sides(self, sides: int) -> None:
        check_length("sides", self.sides, sides)

    def sentence(self) -> Message:
        sides = [
            message("side", side=side, parts=list(count.clauses()))
            for side, count in enumerate(self.sides)
        ]
        return message("nobody_out" if self.out is None else "out", seat=self.out, sides=sides)
