"""Who plays a hand, their calls, and the contract that comes of them."""

from functools import cache

from msgspec import Struct

from scorekeeper.rules.findings import Evidence, Finding, finding
from scorekeeper.rules.table import Table
from scorekeeper.rules.thousand.entries import Bid, Contract
from scorekeeper.rules.thousand.options import FORCED_BID, Rules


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


class Call(Struct, frozen=True):
    """A bid or a contract, and the index of its entry."""

    step: int
    seat: int
    points: int
    dark: bool


class Auction:
    def __init__(self, rules: Rules, seats: Seats, findings: list[Finding]) -> None:
        self.rules = rules
        self.seats = seats
        self.findings = findings
        self.bids: list[Call] = []
        self.passed: list[int] = []
        self.highest: Call | None = None
        self.named: Call | None = None
        # None once nobody is left to call.
        self.due: int | None = seats.first_bidder

    @property
    def contract(self) -> Call | None:
        return self.named or self.highest

    def bid(self, bid: Bid, step: int) -> None:
        call = Call(step, bid.seat, bid.points, bid.dark)
        if call.seat in self.passed:
            self.passed.remove(call.seat)
            self._find("bid_after_pass", call)
        else:
            self._check_turn(call.seat, step)
        self._check_number(call)
        if self.highest is None or call.points > self.highest.points:
            self.highest = call
        elif call.points >= FORCED_BID:
            self._find("bid_too_low", call, variant="no_raise", highest=self.highest.points)
        self.bids.append(call)
        self._move_on(call.seat)

    def drop_out(self, seat: int, step: int) -> None:
        self._check_turn(seat, step)
        held = self.highest.points if self.highest else 0
        if seat == self.seats.first_bidder and held < FORCED_BID:
            self.findings.append(finding("bid_too_low", seat, Evidence(step), variant="pass"))
        if seat not in self.passed:
            self.passed.append(seat)
        self._move_on(seat)

    def name(self, contract: Contract, step: int) -> None:
        self.named = call = Call(step, contract.seat, contract.points, contract.dark)
        self._check_number(call)
        if (highest := self.highest) is None:
            return
        # A seat that has not passed, and names more, may have won with a bid left unrecorded.
        lost = call.seat in self.passed or call.points <= highest.points
        if call.seat != highest.seat and lost:
            self._find("out_of_turn", call, variant="contract", due=highest.seat)
        if call.points < highest.points:
            self._find("contract_lowered", call, bid=highest.points)

    def _check_turn(self, seat: int, step: int) -> None:
        if seat != self.due:
            variant = "auction_over" if self.due is None else "call"
            self.findings.append(
                finding("out_of_turn", seat, Evidence(step), variant=variant, due=self.due)
            )

    def _check_number(self, call: Call) -> None:
        if call.points % self.rules.bid_step:
            self._find("bid_step", call, step=self.rules.bid_step)
        if call.points < FORCED_BID:
            self._find("bid_too_low", call, variant="under_100")
        if call.dark and self.rules.dark == "off":
            self._find("rule_not_in_use", call, variant="dark")

    def _move_on(self, caller: int) -> None:
        holder = self.highest.seat if self.highest else None
        for seat in (*self.seats.opponents(caller), caller):
            if seat != holder and seat not in self.passed:
                self.due = seat
                return
        self.due = None

    def _find(self, code: str, call: Call, /, **values: object) -> None:
        found = finding(code, call.seat, Evidence(call.step), points=call.points, **values)
        self.findings.append(found)
