"""Twin cards look alike, so a record has several readings. This searches for the legal ones.

A reading chooses the suit of each marriage recorded only by name, which copy of a card went
into each meld, and which copy was played. It may put a copy that nobody has seen into a hand.
"""

from collections.abc import Collection, Iterator, Sequence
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


class Supply(Struct, frozen=True):
    """One card's part in a meld: the copies that come fresh from the hand, and what results."""

    fresh: int
    twins: Twins


# By seat and card.
Reading = dict[tuple[int, str], Twins]

_UNTOUCHED = Twins()


class Search:
    def __init__(self, sightings: Sightings, melds: Sequence[Melded]) -> None:
        self._sightings = sightings
        self._melds = melds
        self._ways = [meld.ways(sightings.trump, sightings.pack) for meld in melds]
        self._supplies: dict[tuple[int, str, Twins, int], list[Supply]] = {}

    def readings(self, excused: Collection[int] = ()) -> Iterator[Reading]:
        """The readings in which every meld is legal, but for those at the `excused` steps."""
        return self._extend({}, 0, excused, set())

    def _extend(
        self, reading: Reading, place: int, excused: Collection[int], tried: set[object]
    ) -> Iterator[Reading]:
        if place == len(self._melds):
            yield reading
            return
        meld = self._melds[place]
        if meld.step in excused and not self._is_first_marriage(meld):
            yield from self._extend(reading, place + 1, excused, tried)
            return
        lay = self._lay_anyhow if meld.step in excused else self._lay
        for cards in self._ways[place]:
            for after in lay(reading, meld, cards):
                # Many orders of choices lead to the same position.
                position = (place, frozenset(after.items()))
                if position not in tried:
                    tried.add(position)
                    yield from self._extend(after, place + 1, excused, tried)

    def _lay(self, reading: Reading, meld: Melded, cards: Cards) -> Iterator[Reading]:
        """Each legal way to make the meld of these cards."""
        choices = {}
        for card in dict.fromkeys(cards):
            twins, spare = reading.get((meld.seat, card), _UNTOUCHED), self._spare(reading, card)
            key = (meld.step, card, twins, spare)
            if key not in self._supplies:
                self._supplies[key] = self._supply(meld, card, cards.count(card), twins, spare)
            if not self._supplies[key]:
                return
            choices[meld.seat, card] = self._supplies[key]
        # One fresh card is needed, and it never helps to use up more than one must.
        most_fresh = max(1, sum(supplies[0].fresh for supplies in choices.values()))
        for choice in product(*choices.values()):
            if 0 < sum(supply.fresh for supply in choice) <= most_fresh:
                yield reading | {
                    key: supply.twins for key, supply in zip(choices, choice, strict=True)
                }

    def _supply(
        self, meld: Melded, card: str, wanted: int, twins: Twins, spare: int
    ) -> list[Supply]:
        """Each way to supply the meld with copies of this card, the fewest fresh ones first."""
        own, barred = self._sightings.seats[meld.seat], BARRED_BY[meld.name]
        gone = own.times_gone(card, 0, meld.step)
        in_hand = own.could_hold(card, meld.step) + twins.supposed
        # A played card is read as a melded one, since a fresh twin can do all that it could.
        still_melded = max(0, len(twins.melded) - (gone - twins.gone))
        supplies = []
        for fresh in range(max(0, wanted - still_melded), wanted + 1):
            unseen = max(0, fresh + still_melded - in_hand)
            if unseen > spare:
                break
            for kept in combinations(twins.melded, still_melded):
                usable = [at for at, uses in enumerate(kept) if barred.isdisjoint(uses)]
                for reused in combinations(usable, wanted - fresh):
                    melded = _after(kept, reused, fresh, meld.name)
                    supplies.append(Supply(fresh, Twins(melded, gone, twins.supposed + unseen)))
        return supplies

    def _is_first_marriage(self, meld: Melded) -> bool:
        own = (each for each in self._melds if each.seat == meld.seat and each.name == "marriage")
        return meld.name == "marriage" and meld is next(own)

    def _lay_anyhow(self, reading: Reading, meld: Melded, cards: Cards) -> Iterator[Reading]:
        """Even if excused, a seat's first marriage needs cards that the seat can have had."""
        own, after = self._sightings.seats[meld.seat], reading.copy()
        for card in cards:
            twins = reading.get((meld.seat, card), _UNTOUCHED)
            melded_before = own.melded.get(card, meld.step) < meld.step
            if not (melded_before or twins.supposed or own.could_hold(card, meld.step)):
                if not self._spare(reading, card):
                    return
                after[meld.seat, card] = Twins(twins.melded, twins.gone, 1)
        yield after

    def _spare(self, reading: Reading, card: str) -> int:
        one, other = reading.get((0, card), _UNTOUCHED), reading.get((1, card), _UNTOUCHED)
        return self._sightings.spare(card) - one.supposed - other.supposed


def _after(
    kept: Sequence[Uses], reused: Collection[int], fresh: int, name: MeldName
) -> tuple[Uses, ...]:
    """A card's melded copies after a meld, in a fixed order so that equal positions match."""
    older = [tuple(sorted((*uses, name))) if at in reused else uses for at, uses in enumerate(kept)]
    return tuple(sorted(older + [(name,)] * fresh))
