"""Who plays a hand, and in what order."""

from functools import cache

from msgspec import Struct

from scorekeeper.rules.table import Table
from scorekeeper.rules.thousand.options import Rules


class Seats(Struct, frozen=True):
    count: int
    first_bidder: int
    resting: int | None
    # For each playing seat: all the playing seats clockwise, starting with it.
    round_from: dict[int, tuple[int, ...]]

    @property
    def playing(self) -> tuple[int, ...]:
        return self.round_from[self.first_bidder]

    def opponents(self, seat: int) -> tuple[int, ...]:
        return self.round_from[seat][1:]


def seats_for(table: Table[Rules], dealer: int) -> Seats:
    first_bidder = dealer if table.rules.first_bidder == "dealer" else table.left_of(dealer)
    return _seats(table.seats, first_bidder, dealer if table.seats == 4 else None)


@cache
def _seats(count: int, first_bidder: int, resting: int | None) -> Seats:
    playing = [seat for seat in range(count) if seat != resting]
    rounds = {seat: (*playing[at:], *playing[:at]) for at, seat in enumerate(playing)}
    return Seats(count, first_bidder, resting, rounds)
