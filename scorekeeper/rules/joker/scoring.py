"""The four pulkas, what each deal scores, and the premiums and erasures within a pulka."""

from collections.abc import Sequence
from itertools import chain

from msgspec import Struct

from scorekeeper.rules.exact_bids.scoring import Progress, Reckoning
from scorekeeper.rules.joker.options import Rules
from scorekeeper.rules.table import Table

FULL_DEAL = 9

_UP = tuple(range(1, FULL_DEAL))
_NINES = (FULL_DEAL,) * 4

PULKAS = {"standard": (_UP, _NINES, _UP[::-1], _NINES), "nines": (_NINES,) * 4}
SIZES = {name: tuple(chain(*pulkas)) for name, pulkas in PULKAS.items()}


def pulka_of(schedule: str, place: int) -> tuple[int, range] | None:
    """The number of the pulka that holds a deal, and the places of all its deals.

    Both count from 1, as on paper. A deal played after the end is in no pulka.
    """
    first = 1
    for number, sizes in enumerate(PULKAS[schedule], start=1):
        places = range(first, first + len(sizes))
        if place in places:
            return number, places
        first = places.stop
    return None


def reckon(rules: Rules, size: int, bid: int, tricks: int) -> Reckoning:
    if tricks == bid:
        return _made(rules, size, bid)
    if tricks > bid:
        return Reckoning("over", "trick", 10, tricks)
    if rules.scoring == "minus":
        return Reckoning("short" if tricks else "khisht", "trick_short", -100, bid - tricks)
    return Reckoning("short", "trick", 10, tricks) if tricks else _khisht(rules, size)


def _made(rules: Rules, size: int, bid: int) -> Reckoning:
    if bid == 0:
        return Reckoning("pass_made", flat=50)
    if bid == size:
        return Reckoning("all_tricks", "trick", 100, bid)
    if rules.scoring == "minus":
        return Reckoning("bid_made", "trick", 100, bid)
    return Reckoning("bid_made", "trick", 50, bid, flat=50)


def _khisht(rules: Rules, size: int) -> Reckoning:
    if rules.khisht_per_card:
        return Reckoning("khisht", "card", -100, size)
    if size == FULL_DEAL and rules.khisht_nines is not None:
        return Reckoning("khisht", flat=rules.khisht_nines)
    return Reckoning("khisht", flat=rules.khisht)


class BestDeal(Struct, frozen=True):
    """A player's best deal of a pulka, by its place in the schedule."""

    seat: int
    place: int
    points: int


class Pulka:
    def __init__(self, table: Table[Rules], progress: Progress, number: int, places: range) -> None:
        self.table = table
        self.number = number
        self.places = places
        recorded = enumerate(progress.deals, start=progress.on_paper + 1)
        self.deals = {place: deal for place, deal in recorded if place in places}
        self.over = progress.played == places[-1]
        self.begun_on_paper = progress.on_paper in places

    def faultless(self) -> list[int]:
        """The seats that made every bid recorded."""
        seats = range(self.table.seats)
        return [seat for seat in seats if all(deal[seat].made for deal in self.deals.values())]

    def premiums(self) -> list[BestDeal]:
        if not self.over or self.begun_on_paper:
            return []
        return [self._best_deal(seat) for seat in self.faultless()]

    def erasures(self) -> list[BestDeal]:
        earners = [premium.seat for premium in self.premiums()]
        erasure = self.table.rules.erasure
        if erasure == "off" or (erasure == "sole" and len(earners) > 1):
            return []
        best_deals = map(self._best_deal, self._opponents_of(earners))
        return [best for best in best_deals if best.points > 0]

    def awards(self) -> list[tuple[str, int, BestDeal]]:
        """Each premium and erasure: its code, and whether its deal is added or taken away."""
        return [
            *(("premium", 1, best) for best in self.premiums()),
            *(("erased", -1, best) for best in self.erasures()),
        ]

    def points(self) -> list[int]:
        """Per seat, what the deals recorded have brought, with any premium or erasure."""
        seats = range(self.table.seats)
        points = [sum(deal[seat].points for deal in self.deals.values()) for seat in seats]
        for _, sign, best in self.awards():
            points[best.seat] += sign * best.points
        return points

    def candidates(self, seat: int) -> dict[int, int]:
        """The seat's points, by place, in the deals of a whole pulka that may be its best."""
        places = self.places if self.table.rules.premium_last_deal else self.places[:-1]
        return {place: self.deals[place][seat].points for place in places}

    def _opponents_of(self, earners: Sequence[int]) -> list[int]:
        """Those who earned no premium themselves, and play against someone who did."""
        side_of = self.table.side_of
        return [
            seat
            for seat in range(self.table.seats)
            if seat not in earners and any(side_of(seat) != side_of(each) for each in earners)
        ]

    def _best_deal(self, seat: int) -> BestDeal:
        """Of equal deals, the first."""
        points = self.candidates(seat)
        place = max(points, key=points.__getitem__)
        return BestDeal(seat, place, points[place])


def pulka_at(table: Table[Rules], progress: Progress) -> Pulka | None:
    """The pulka of the deal with which `progress` ends."""
    found = pulka_of(table.rules.schedule, progress.played)
    return Pulka(table, progress, *found) if found else None
