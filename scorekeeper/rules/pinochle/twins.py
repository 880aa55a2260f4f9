"""Twin cards look alike, so a record has several readings. This searches for the legal ones.

A reading chooses the suit of each marriage recorded only by name, which copy of a card went
into each meld, and which copy was played. It may put a copy that nobody has seen into a hand.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, product

from msgspec import Struct

from scorekeeper.rules.pinochle.melds import BARRED_BY, Cards, Melded, MeldName
from scorekeeper.rules.pinochle.sightings import Sightings

# The melds that one copy of a card has been in.
Uses = tuple[MeldName, ...]


class Twins(Struct, frozen=True):
    """What a reading says of one seat's copies of one card."""

    # The melded copies that were in hand at the card's latest meld.
    melded: tuple[Uses, ...] = ()
    # The copies that had left the hand by then.
    gone: int = 0
    # The unseen copies that the reading puts in this hand.
    supposed: int = 0


# By seat and card.
Reading = Mapping[tuple[int, str], Twins]

_UNTOUCHED = Twins()


class Search:
    """Readings of `melds` in which all are legal but the `excused`, named by their steps."""

    def __init__(
        self, sightings: Sightings, melds: Sequence[Melded], excused: Collection[int] = ()
    ) -> None:
        self._sightings = sightings
        self._melds = melds
        self._excused = excused
        self._tried: set[object] = set()

    def readings(self) -> Iterator[Reading]:
        return self._extend({}, 0)

    def _extend(self, reading: Reading, place: int) -> Iterator[Reading]:
        if place == len(self._melds):
            yield reading
            return
        meld = self._melds[place]
        lay = self._lay_anyhow if meld.step in self._excused else self._lay
        for cards in meld.ways(self._sightings.trump, self._sightings.pack):
            for after in lay(reading, meld, cards):
                # Many orders of choices lead to the same position.
                position = (place, frozenset(after.items()))
                if position not in self._tried:
                    self._tried.add(position)
                    yield from self._extend(after, place + 1)

    def _lay(self, reading: Reading, meld: Melded, cards: Cards) -> Iterator[Reading]:
        """Each legal way to make the meld of these cards."""
        keys = [(meld.seat, card) for card in dict.fromkeys(cards)]
        choices = [list(self._copies(reading, meld, card, cards.count(card))) for _, card in keys]
        if not all(choices):
            return
        # One fresh card is needed, and it never helps to use up more than one must.
        most_fresh = max(1, sum(min(fresh for fresh, _ in each) for each in choices))
        for choice in product(*choices):
            if 0 < sum(fresh for fresh, _ in choice) <= most_fresh:
                yield {**reading, **dict(zip(keys, (twins for _, twins in choice), strict=True))}

    def _copies(
        self, reading: Reading, meld: Melded, card: str, wanted: int
    ) -> Iterator[tuple[int, Twins]]:
        """Each way to supply the meld with this card: the fresh copies used, and what results."""
        own = self._sightings.seats[meld.seat]
        twins = reading.get((meld.seat, card), _UNTOUCHED)
        gone = own.times_gone(card, 0, meld.step)
        in_hand = own.could_hold(card, meld.step) + twins.supposed
        spare, barred = self._spare(reading, card), BARRED_BY[meld.name]
        # A played card is read as a melded one, since a fresh twin can do all that it could.
        for kept in combinations(twins.melded, max(0, len(twins.melded) - gone + twins.gone)):
            usable = [at for at, uses in enumerate(kept) if barred.isdisjoint(uses)]
            for fresh in range(wanted + 1):
                unseen = max(0, fresh + len(kept) - in_hand)
                if unseen > spare:
                    break
                for reused in combinations(usable, wanted - fresh):
                    melded = _after(kept, reused, fresh, meld.name)
                    yield fresh, Twins(melded, gone, twins.supposed + unseen)

    def _lay_anyhow(self, reading: Reading, meld: Melded, cards: Cards) -> Iterator[Reading]:
        """An excused meld may reuse any card, but a seat's first marriage has none to reuse."""
        marriages = (each for each in self._melds if each.name == "marriage")
        if meld is not next((each for each in marriages if each.seat == meld.seat), None):
            yield reading
            return
        own, after = self._sightings.seats[meld.seat], dict(reading)
        for card in cards:
            twins = reading.get((meld.seat, card), _UNTOUCHED)
            melded_before = own.melded.get(card, meld.step) < meld.step
            if not (melded_before or twins.supposed or own.could_hold(card, meld.step)):
                if not self._spare(reading, card):
                    return
                after[meld.seat, card] = Twins(twins.melded, twins.gone, 1)
        yield after

    def _spare(self, reading: Reading, card: str) -> int:
        supposed = (reading.get((seat, card), _UNTOUCHED).supposed for seat in (0, 1))
        return self._sightings.spare(card) - sum(supposed)


def _after(
    kept: Sequence[Uses], reused: Collection[int], fresh: int, name: MeldName
) -> tuple[Uses, ...]:
    """A card's melded copies after a meld, in a fixed order so that equal positions match."""
    older = [tuple(sorted((*uses, name))) if at in reused else uses for at, uses in enumerate(kept)]
    return tuple(sorted(older + [(name,)] * fresh))
