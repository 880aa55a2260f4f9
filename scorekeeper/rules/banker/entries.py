from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from scorekeeper.rules.cards import JOKER, RANKS
from scorekeeper.rules.entries import Entry
from scorekeeper.rules.fields import Card, Positive, Seat
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.refusals import Malformed

CALLS = (JOKER, *RANKS)


class Bid(Entry, frozen=True, tag="bid"):
    """A stake against the banker. A seat may stay out."""

    seat: Seat
    points: Positive


class Result(Entry, frozen=True, tag="result"):
    """Where the first match fell, or null for none; or the cards turned. Closes the hand."""

    match: Annotated[int, Meta(ge=1, le=len(CALLS))] | UnsetType | None = UNSET
    cards: tuple[Card, ...] | None = None

    def check(self, seats: int) -> None:
        if self.match is UNSET and self.cards is None:
            raise Malformed("one_of", "match", fields=("match", "cards"))

    def sentence(self) -> Message:
        if self.cards is not None:
            return message("result_cards", cards=self.cards)
        return message("result", match=self.match) if self.match else message("result_no_match")
