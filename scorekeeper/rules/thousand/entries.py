"""What a table can record of Thousand, from a bare result down to every card."""

from typing import Annotated, Literal

from msgspec import Meta

from scorekeeper.rules import entries
from scorekeeper.rules.entries import Entry, Part, check_length, check_one_null
from scorekeeper.rules.fields import Card, Count, PerSeat, Positive, Seat
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.refusals import Malformed
from scorekeeper.rules.thousand.cards import MarriageSuit, hand_size, talon_size

Holding = Annotated[tuple[Card, ...], Meta(max_length=10)]
FewCards = Annotated[tuple[Card, ...], Meta(min_length=2, max_length=4)]


class Deal(entries.Deal, frozen=True, tag="deal"):
    """Opens a hand. `hands` are the cards first dealt: null if unknown, empty for a resting dealer.

    With two players `talon` is all four cards that were not dealt.
    """

    hands: PerSeat[Holding | None] | None = None
    talon: FewCards | None = None

    def check(self, seats: int) -> None:
        for seat, cards in enumerate(self.hands or ()):
            if cards is not None and not (seats == 4 and seat == self.dealer):
                check_length(f"hands[{seat}]", cards, hand_size(seats))
        if self.talon is not None:
            check_length("talon", self.talon, talon_size(seats))

    def sentence(self) -> Message:
        parts = [
            message("hand", seat=seat, cards=cards)
            for seat, cards in enumerate(self.hands or ())
            if cards
        ]
        if self.talon:
            parts.append(message("talon", cards=self.talon))
        return message("deal_shown" if parts else "deal", dealer=self.dealer, parts=tuple(parts))


class Bid(Entry, frozen=True, tag="bid"):
    """A call in the auction, the forced 100 included. A `dark` one is made with cards unseen."""

    seat: Seat
    points: Positive
    dark: bool = False

    def sentence(self) -> Message:
        return message("bid_dark" if self.dark else "bid", seat=self.seat, points=self.points)


class Pass(Entry, frozen=True, tag="pass"):
    """A seat leaves the auction."""

    seat: Seat


class Talon(Entry, frozen=True, tag="talon"):
    """The cards that the declarer took: three, or with two players two or four."""

    cards: FewCards

    def check(self, seats: int) -> None:
        if seats != 2:
            check_length("cards", self.cards, talon_size(seats))
        elif len(self.cards) == 3:
            raise Malformed("two_or_four", "cards")


class Discard(Entry, frozen=True, tag="discard"):
    """With two players, the cards that the declarer laid aside: as many as were taken."""

    cards: FewCards

    def check(self, seats: int) -> None:
        if seats != 2:
            raise Malformed("not_for_this_many", "type", players=seats)
        if len(self.cards) == 3:
            raise Malformed("two_or_four", "cards")


class Gift(Entry, frozen=True, tag="gift"):
    """With three or four players, the card that the declarer gave to an opponent."""

    to: Seat
    card: Card

    def check(self, seats: int) -> None:
        if seats == 2:
            raise Malformed("not_for_this_many", "type", players=seats)


class Contract(Entry, frozen=True, tag="contract"):
    """What the declarer undertakes to score. Without it, the winning bid is the contract."""

    seat: Seat
    points: Positive
    dark: bool = False

    def sentence(self) -> Message:
        code = "contract_dark" if self.dark else "contract"
        return message(code, seat=self.seat, points=self.points)


class Concede(Entry, frozen=True, tag="concede"):
    """The declarer gives the hand up, or with `cross` crosses it out. Closes the hand."""

    cross: bool = False

    def sentence(self) -> Message:
        return message("cross" if self.cross else "concede")


class Meld(Entry, frozen=True, tag="meld"):
    """A marriage or four aces, recorded just before the trick in which it is led."""

    seat: Seat
    suit: MarriageSuit

    def sentence(self) -> Message:
        return _declaration(self.seat, self.suit)


class Trick(entries.Trick, frozen=True, tag="trick"):
    """A trick's cards in order of play. The last trick closes the hand."""

    cards: FewCards

    def check(self, seats: int) -> None:
        check_length("cards", self.cards, min(seats, 3))


class Marriage(Part, frozen=True):
    """A marriage, or four aces, and who declared it."""

    seat: Seat
    suit: MarriageSuit


class Result(Entry, frozen=True, tag="result"):
    """The outcome of the whole hand. One of `card_points` may be null: what is left of 120.

    `no_tricks` defaults to the seats with no card points. `made` decides the contract at a table
    that calls out rounded points. `talon_points` are a resting dealer's, before rounding.
    """

    card_points: PerSeat[Count | None]
    marriages: Annotated[tuple[Marriage, ...], Meta(max_length=10)] = ()
    no_tricks: Annotated[tuple[Seat, ...], Meta(max_length=4)] | None = None
    made: bool | None = None
    talon_points: Count | None = None

    def check(self, seats: int) -> None:
        check_one_null("card_points", self.card_points)
        if self.talon_points is not None and seats != 4:
            raise Malformed("not_for_this_many", "talon_points", players=seats)

    def sentence(self) -> Message:
        parts = []
        if None in self.card_points:
            parts.append(message("rest", seat=self.card_points.index(None)))
        parts += [_declaration(each.seat, each.suit) for each in self.marriages]
        if self.no_tricks is not None:
            code = "no_tricks" if self.no_tricks else "all_tricks"
            parts.append(message(code, seats=self.no_tricks))
        if self.made is not None:
            parts.append(message("made" if self.made else "failed"))
        if self.talon_points is not None:
            parts.append(message("talon_points", points=self.talon_points))
        code = "result_and" if parts else "result"
        return message(code, card_points=self.card_points, parts=tuple(parts))


class Redeal(entries.Redeal, frozen=True, tag="redeal"):
    """Closes the open hand unscored, at the request of `seat`. The same dealer deals again."""

    reason: Literal["four_nines", "weak_hand", "weak_talon", "misdeal"] | None = None

    def sentence(self) -> Message:
        parts = []
        if self.seat is not None:
            parts.append(message("redeal_seat", seat=self.seat))
        if self.reason:
            parts.append(message("redeal_reason", reason=self.reason))
        return message("redeal_for" if parts else "redeal", parts=tuple(parts))


class Penalty(entries.Penalty, frozen=True, tag="penalty"):
    """A fine of 120."""

    offence: Literal["exposed_card", "three_nines_cut", "misdeal"]


class CarryOver(entries.CarryOver, frozen=True, tag="carry_over"):
    """The standing of a game begun on paper, with the counters beside it. First row only."""

    bolts: PerSeat[Count] | None = None
    falls: PerSeat[Count] | None = None
    concessions: PerSeat[Count] | None = None
    tries_used: PerSeat[Count] | None = None

    def sentence(self) -> Message:
        parts = tuple(
            message(counter, counts=counts)
            for counter in ("bolts", "falls", "concessions", "tries_used")
            if (counts := getattr(self, counter)) and any(counts)
        )
        return message("carry_over_and" if parts else "carry_over", totals=self.totals, parts=parts)


def _declaration(seat: int, suit: MarriageSuit) -> Message:
    return message("meld_aces" if suit == "aces" else "meld", seat=seat, suit=suit)


ENTRIES = (
    Deal,
    Bid,
    Pass,
    Talon,
    Discard,
    Gift,
    Contract,
    Concede,
    Meld,
    Trick,
    Result,
    Redeal,
    Penalty,
    CarryOver,
)
