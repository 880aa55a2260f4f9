from typing import Annotated

from msgspec import Meta

from scorekeeper.rules import entries
from scorekeeper.rules.entries import Entry, check_length, check_one_null
from scorekeeper.rules.fields import Card, Count, PerSeat, Seat
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.pinochle.cards import HAND_SIZE
from scorekeeper.rules.pinochle.melds import MeldName
from scorekeeper.rules.refusals import Malformed

SomeCards = Annotated[tuple[Card, ...], Meta(min_length=1, max_length=HAND_SIZE)]


class Deal(entries.Deal, frozen=True, tag="deal"):
    """Opens a hand. `turned` sets trump, and is needed before a trick or a meld's cards."""

    turned: Card | None = None
    hands: PerSeat[SomeCards | None] | None = None

    def check(self, seats: int) -> None:
        for seat, cards in enumerate(self.hands or ()):
            if cards is not None:
                check_length(f"hands[{seat}]", cards, HAND_SIZE)

    def sentence(self) -> Message:
        shown = [(seat, cards) for seat, cards in enumerate(self.hands or ()) if cards]
        code = "deal_turned" if self.turned else "deal"
        values: dict[str, object] = {"dealer": self.dealer, "turned": self.turned}
        for label, (seat, cards) in zip(("one", "other"), shown, strict=False):
            values |= {label: seat, f"{label}_cards": cards}
        return Message(code + ("", "_hand", "_hands")[len(shown)], values)


class Trick(entries.Trick, frozen=True, tag="trick"):
    """The two cards of a trick, in order of play. The last trick closes the hand."""

    cards: SomeCards


class Meld(Entry, frozen=True, tag="meld"):
    """A meld, by its cards or only by name. With `exchange`, a dix takes the turned card."""

    seat: Seat
    cards: SomeCards | None = None
    name: MeldName | None = None
    exchange: bool = False

    def check(self, seats: int) -> None:
        if self.cards is None and self.name is None:
            raise Malformed("cards_or_name", "cards")

    def sentence(self) -> Message:
        code = "meld" + _given(name=self.name, cards=self.cards)
        if self.exchange:
            code = "exchange" + _given(cards=self.cards)
        return message(code, seat=self.seat, name=self.name, cards=self.cards)


class DeclareOut(Entry, frozen=True, tag="declare_out"):
    """A claim to have reached the target, with the points so far. Closes the hand."""

    seat: Seat
    card_points: PerSeat[Count] | None = None
    meld_points: PerSeat[Count] | None = None

    def sentence(self) -> Message:
        code = "declare_out" + _given(cards=self.card_points, melds=self.meld_points)
        return message(code, seat=self.seat, cards=self.card_points, melds=self.meld_points)


class Result(Entry, frozen=True, tag="result"):
    """Card points, last trick included, one of which may be null. Closes the hand.

    `meld_points` is for a hand with no recorded meld, and leaves out a turned dix.
    """

    card_points: PerSeat[Count | None]
    meld_points: PerSeat[Count] | None = None

    def check(self, seats: int) -> None:
        check_one_null("card_points", self.card_points)

    def sentence(self) -> Message:
        code = "result" + _given(melds=self.meld_points)
        return message(code, cards=self.card_points, melds=self.meld_points)


class CarryOver(entries.CarryOver, frozen=True, tag="carry_over"):
    """The standing of a game begun on paper, with the target if it has risen. First row only."""

    target: Count | None = None

    def sentence(self) -> Message:
        code = "carry_over" + _given(target=self.target)
        return message(code, totals=self.totals, target=self.target)


def _given(**fields: object) -> str:
    """The ending that picks the wording for the optional fields that are present."""
    return "".join(f"_{name}" for name, value in fields.items() if value is not None)
