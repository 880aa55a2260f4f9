"""The findings that take hindsight: misused meld cards, and breaches once the stock is empty."""

from collections.abc import Iterator, Sequence
from itertools import chain

from scorekeeper.rules.cards import SUITS, Pack, suit_of
from scorekeeper.rules.findings import Evidence, Finding, finding
from scorekeeper.rules.pinochle.cards import stock_tricks
from scorekeeper.rules.pinochle.entries import Deal
from scorekeeper.rules.pinochle.melds import Melded
from scorekeeper.rules.pinochle.sightings import Move, Sightings
from scorekeeper.rules.pinochle.twins import Reading, Search
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.tricks import Duties, Trick, breaches

DUTIES = Duties(must_trump=True, must_beat="trump_lead")


def audit(deal: Deal, moves: Sequence[Move], pack: Pack) -> list[Finding]:
    """The findings of the kindest reading of the record. Raises `Impossible` if it has none."""
    if deal.turned:
        return Audit(deal, moves, suit_of(deal.turned), pack).findings()
    verdicts = []
    for trump in SUITS:
        try:
            verdicts.append(Audit(deal, moves, trump, pack).findings())
        except Impossible:
            continue
        if not verdicts[-1]:
            break
    if not verdicts:
        raise Impossible("melds_exceed_pack")
    return min(verdicts, key=len)


class Audit:
    def __init__(self, deal: Deal, moves: Sequence[Move], trump: str, pack: Pack) -> None:
        self.trump = trump
        self.pack = pack
        self.sightings = Sightings(deal, trump, pack)
        self.sightings.follow(moves)
        self.melds = [move for move in moves if isinstance(move, Melded)]
        tricks = [move for move in moves if isinstance(move, Trick)]
        self.strict_tricks = tricks[stock_tricks(pack) :]

    def findings(self) -> list[Finding]:
        doubtful = self._doubtful()
        if not doubtful:
            return self._breaches({})
        search = Search(self.sightings, doubtful)
        readings = search.readings()
        if (first := next(readings, None)) is not None:
            return self._fewest_breaches(chain([first], readings))
        misused = _misused(search, doubtful)
        readings = search.readings({meld.step for meld in misused})
        return [*map(self._misuse, misused), *self._fewest_breaches(readings)]

    def _doubtful(self) -> list[Melded]:
        """The marriages with no suit, and the melds that may share a card with another."""
        steps: set[int] = set()
        first_melded: dict[tuple[int, str], int] = {}
        for meld in self.melds:
            ways = meld.ways(self.trump, self.pack)
            if len(ways) > 1:
                steps.add(meld.step)
            for card in chain(*ways):
                earlier = first_melded.setdefault((meld.seat, card), meld.step)
                if earlier != meld.step:
                    steps.update((earlier, meld.step))
        return [meld for meld in self.melds if meld.step in steps]

    def _fewest_breaches(self, readings: Iterator[Reading]) -> list[Finding]:
        if not self.strict_tricks:
            return []
        certain, verdicts = self._breaches({}), []
        for reading in readings:
            if not any(twins.supposed for twins in reading.values()):
                return certain
            verdicts.append(self._breaches(reading))
            if len(verdicts[-1]) == len(certain):
                break
        return min(verdicts, key=len)

    def _breaches(self, reading: Reading) -> list[Finding]:
        if not self.strict_tricks:
            return []
        holdings = self.sightings.holdings(self.strict_tricks)
        for (seat, card), twins in reading.items():
            if twins.supposed:
                # The record never has this copy played, so it is still in the hand.
                holdings.show(seat, (card,), self._melds_with(seat, card)[-1].step)
        return [
            found
            for trick in self.strict_tricks
            for found in breaches(trick, holdings, self.pack, DUTIES)
        ]

    def _melds_with(self, seat: int, card: str) -> list[Melded]:
        return [
            meld
            for meld in self.melds
            if meld.seat == seat and any(card in way for way in meld.ways(self.trump, self.pack))
        ]

    def _misuse(self, meld: Melded) -> Finding:
        """Points at the meld, the seat's earlier melds of its cards, and where their twins went."""
        cards, *other_ways = meld.ways(self.trump, self.pack)
        earlier = {
            each.step
            for card in set(cards).union(*other_ways)
            for each in self._melds_with(meld.seat, card)
            if each.step < meld.step
        }
        evidence = [Evidence(step) for step in (meld.step, *sorted(earlier))]
        if not other_ways:
            reused = self.sightings.seats[meld.seat].melded
            for card in dict.fromkeys(card for card in cards if reused[card] < meld.step):
                steps = self.sightings.elsewhere(meld.seat, card, meld.step)
                evidence += [Evidence(step, card) for step in steps]
        return finding("meld_reuses_cards", meld.seat, *evidence, name=meld.name)


def _misused(search: Search, melds: Sequence[Melded]) -> list[Melded]:
    """Each meld that no reading makes legal together with the legal ones before it."""
    excused = {meld.step for meld in melds}
    if next(search.readings(excused), None) is None:
        raise Impossible("melds_exceed_pack")
    for meld in melds:
        if next(search.readings(excused - {meld.step}), None) is not None:
            excused.remove(meld.step)
    return [meld for meld in melds if meld.step in excused]
