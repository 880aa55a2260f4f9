"""Events that are no content of a row: they start, revise, reseat or talk about a game."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType

from scorekeeper.rules.entries import Entry, Event, Part, check_one_of
from scorekeeper.rules.fields import Id, Name, Positive, Seat
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.refusals import Malformed

Digest = Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]


class Player(Part, frozen=True):
    id: Id
    name: Digest


class Start(Event, frozen=True, tag="start"):
    """The first event. It holds every house rule, so a changed default changes no old game."""

    kind: str
    preset: Annotated[str, Meta(pattern="^[a-z0-9_]{1,40}$")]
    rules: dict[str, Any]
    rules_version: Positive
    players: tuple[Player, ...]


class Revision(Event, frozen=True, tag="revision"):
    """Replaces the content of row `of`, or inserts a forgotten row before row `before`.

    `entries` is one stand-alone event, or a hand from its deal. An empty list strikes a row out.
    """

    entries: tuple[Entry, ...]
    of: Id | None = None
    before: Id | None = None

    def check(self, seats: int) -> None:
        check_one_of(of=self.of, before=self.before)
        if self.before and not self.entries:
            raise Malformed("too_short", "entries", least=1)
        for place, entry in enumerate(self.entries):
            try:
                entry.check(seats)
            except Malformed as refusal:
                raise refusal.within(f"entries[{place}]") from None

    def sentence(self) -> Message:
        if self.before:
            return message("row_inserted", row=self.before)
        return message("row_revised" if self.entries else "row_struck", row=self.of)


class AmendRules(Event, frozen=True, tag="amend_rules"):
    """Overrides house rules, and rescores the whole game."""

    rules: dict[str, Any]


class SwapSeats(Event, frozen=True, tag="swap_seats"):
    """The two who began in these seats were entered the wrong way round.

    The scores and the substitutes stay with the seats.
    """

    seats: tuple[Seat, Seat]

    def check(self, seats: int) -> None:
        if self.seats[0] == self.seats[1]:
            raise Malformed("same_seat", "seats")

    def sentence(self) -> Message:
        return message("swap_seats", one=self.seats[0], other=self.seats[1])


class Substitute(Event, frozen=True, tag="substitute"):
    """A new player takes over a seat: from row `from_row`, else from the open or next hand.

    The player's id is this event's id. Substitutes already recorded for later rows of the seat
    keep those rows, unless `keeps_later` is false. The server stores it as true where that
    matters, as a stored event without it holds the seat to the end.
    """

    seat: Seat
    name: Name
    from_row: Id | None = None
    keeps_later: bool | UnsetType = UNSET


class ComeBack(Event, frozen=True, tag="come_back"):
    """A player has their own seat again: from row `from_row`, else from the open or next hand."""

    player: Id
    from_row: Id | None = None


class TakeBack(Event, frozen=True, tag="take_back"):
    """Cancels a mistaken `substitute` or `come_back`, named by the id of that event."""

    substitution: Id


class Talk(Event, frozen=True):
    """Changes neither sheet nor seating, so it needs no `after` and is allowed after the end."""


class Rename(Talk, frozen=True, tag="rename"):
    """Corrects a player's name, which outdates the confirmations."""

    player: Id
    name: Name


class Dispute(Talk, frozen=True, tag="dispute"):
    """Contests a row. The reason is the event's note."""

    row: Id


class Decision(Talk, frozen=True, tag="decision"):
    """Decides a dispute: the row is `upheld` as it stands, or has been `corrected`."""

    dispute: Id
    outcome: Literal["upheld", "corrected"]

    def sentence(self) -> Message:
        return message(f"decision_{self.outcome}")


class Confirmation(Talk, frozen=True, tag="confirmation"):
    """A player signs the sheet, naming the head that they saw by its seq and hash."""

    seat: Seat
    seen_seq: Positive
    seen_hash: Digest


class Erasure(Talk, frozen=True, tag="erasure"):
    """The names and notes with these digests were erased. Only the server writes this event."""

    texts: tuple[Digest, ...]
