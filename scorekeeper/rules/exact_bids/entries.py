"""The entries of a game of exact bids. Each game says how its jokers are called."""

from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, field

from scorekeeper.rules import entries
from scorekeeper.rules.entries import Entry, Part, check_one_null, check_one_of
from scorekeeper.rules.fields import Card, Count, PerSeat, Positive, Seat
from scorekeeper.rules.messages import Message, message

Trump = Literal["S", "C", "D", "H", "none"]
Held = Annotated[tuple[Card, ...], Meta(max_length=54)]


class Deal(entries.Deal, frozen=True, tag="deal"):
    """Opens a hand of `size` cards each. Tricks can list their cards only if `trump` is given."""

    size: Positive
    trump: Trump | None = None
    hands: PerSeat[Held | None] | None = None

    def sentence(self) -> Message:
        code = (
            "deal" + ("_trump" if self.trump else "") + ("_hands" if any(self.hands or ()) else "")
        )
        return message(code, dealer=self.dealer, size=self.size, trump=self.trump, hands=self.hands)


class Bid(Entry, frozen=True, tag="bid"):
    """The number of tricks that a seat undertakes to win. A pass is 0."""

    seat: Seat
    tricks: Count

    def sentence(self) -> Message:
        return message("bid" if self.tricks else "pass", seat=self.seat, tricks=self.tricks)


class Call(Part, frozen=True):
    """How a joker was played."""

    role: str = field(name="as")

    def words(self) -> tuple[str, ...]:
        return (f"joker_{self.role}",)


C = TypeVar("C", bound=Call)


class Trick(Entry, Generic[C], frozen=True, tag="trick"):
    """A trick's cards in order of play, or only its winner."""

    cards: PerSeat[Card] | None = None
    leader: Seat | None = None
    calls: tuple[C, ...] | None = None
    winner: Seat | None = None

    def check(self, seats: int) -> None:
        check_one_of(cards=self.cards, winner=self.winner)
        if self.winner is not None:
            check_one_of(leader=self.leader, winner=self.winner)
            check_one_of(calls=self.calls or None, winner=self.winner)

    def sentence(self) -> Message:
        if self.cards is None:
            return message("trick_winner", winner=self.winner)
        calls = tuple(word for call in self.calls or () for word in call.words())
        code = "trick" + ("" if self.leader is None else "_leader") + ("_calls" if calls else "")
        return message(code, cards=self.cards, leader=self.leader, calls=calls)


class Result(Entry, frozen=True, tag="result"):
    """The tricks that each seat took in the whole hand; one may be null. Closes the hand."""

    tricks: PerSeat[Count | None]

    def check(self, seats: int) -> None:
        check_one_null("tricks", self.tricks)

    def sentence(self) -> Message:
        if None in self.tricks:
            return message("result_rest", tricks=self.tricks, rest=self.tricks.index(None))
        return message("result", tricks=self.tricks)


class CarryOver(entries.CarryOver, frozen=True, tag="carry_over"):
    """The standing of a game begun on paper, and how many deals it has had. First row only."""

    hands_played: Count = 0
