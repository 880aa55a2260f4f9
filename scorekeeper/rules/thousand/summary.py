"""A hand of Thousand as scoring and the entry form see it."""

from typing import Literal

from scorekeeper.rules.hand import Summary
from scorekeeper.rules.thousand.auction import Call
from scorekeeper.rules.thousand.pack import worth_of
from scorekeeper.rules.thousand.seats import Seats
from scorekeeper.rules.thousand.tally import Tally
from scorekeeper.rules.thousand.trickplay import Claim

Phase = Literal["auction", "exchange", "play", "closed"]
Ending = Literal["made", "failed", "conceded", "cross"]


class Played(Summary, frozen=True):
    seats: Seats
    phase: Phase
    bids: tuple[Call, ...]
    passed: tuple[int, ...]
    highest: Call | None
    # None until it is named, or until play shows that the winning bid stands.
    contract: Call | None
    # Who is to call, or after the auction to lead.
    due: int | None
    talon: tuple[str, ...] | None
    # A resting dealer's, before rounding, if known.
    talon_points: int | None
    # What has been recorded of the exchange.
    taken: tuple[str, ...]
    discard: tuple[str, ...]
    gifts: tuple[tuple[int, str], ...]
    # The recorded play.
    marriages: tuple[Claim, ...]
    trump: str | None
    gone: tuple[str, ...]
    tricks: tuple[int, ...]
    # So far, while the hand is open.
    tally: Tally
    ending: Ending | None
    # The table said whether the contract was made.
    called: bool
    last_step: int

    def marriage_points(self, seat: int) -> int:
        return worth_of(claim.suit for claim in self.marriages if claim.seat == seat)

    def points(self, seat: int) -> int:
        return self.tally.card_points[seat] + self.marriage_points(seat)

    @property
    def given_up(self) -> bool:
        return self.ending in ("conceded", "cross")
