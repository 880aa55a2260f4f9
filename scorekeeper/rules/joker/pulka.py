"""A pulka as far as it has been played, and the premiums and erasures with which it ends."""

from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.rules.exact_bids.progress import Progress
from scorekeeper.rules.joker.options import Rules
from scorekeeper.rules.joker.schedule import pulka_of
from scorekeeper.rules.table import Table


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
