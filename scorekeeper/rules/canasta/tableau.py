"""A side's melds, and the meld that newly laid cards belong to."""

from scorekeeper.rules.canasta.cards import RED_THREES, WILDS
from scorekeeper.rules.canasta.meld import WILD_MELD, Meld, in_sequence
from scorekeeper.rules.canasta.options import Rules
from scorekeeper.rules.cards import rank_of, suit_of
from scorekeeper.rules.refusals import Impossible


class Tableau:
    """A meld keeps its place in `melds`, which is the order in which they were begun."""

    def __init__(self, rules: Rules) -> None:
        self.melds: list[Meld] = []
        self._place_of_rank: dict[str, int] = {}
        # Two cards of different ranks are a sequence laid short only where sequences are played.
        self._shortest_sequence = 2 if rules.sequences else 3

    def lay(self, cards: tuple[str, ...], rank: str | None = None, suit: str | None = None) -> int:
        """Add the cards to their meld, or begin one, and return its place."""
        if not RED_THREES.isdisjoint(cards):
            raise Impossible("red_three_melded")
        place = self._sequence_for(cards, suit) if suit else self._meld_for(cards, rank)
        self.melds[place] = self.melds[place].plus(cards)
        return place

    def lay_top_card(self, top: str, using: tuple[str, ...]) -> int:
        """The pile's top card joins a meld of its rank if it can, and else a sequence."""
        cards, rank, suit = (top, *using), rank_of(top), suit_of(top)
        joins_rank = not using and rank in self._place_of_rank
        if not joins_rank and self._adjoining(cards, suit) is not None:
            return self.lay(cards, suit=suit)
        return self.lay(cards)

    def _meld_for(self, cards: tuple[str, ...], rank: str | None) -> int:
        names = {card[:-1] for card in cards if card not in WILDS}
        if rank:
            names.add(WILD_MELD if rank == "2" else rank)
        if len(names) <= 1:
            name = names.pop() if names else WILD_MELD
            if name not in self._place_of_rank:
                self._place_of_rank[name] = self._begin(name)
            return self._place_of_rank[name]
        suit = suit_of(cards[0])
        if rank or len(cards) < self._shortest_sequence or not in_sequence(cards, suit):
            raise Impossible("mixed_ranks", cards=cards)
        return self._begin(suit)

    def _sequence_for(self, cards: tuple[str, ...], suit: str) -> int:
        place = self._adjoining(cards, suit)
        if place is not None:
            return place
        if len(cards) < 3 or not in_sequence(cards, suit):
            raise Impossible("no_sequence_adjoins", cards=cards, suit=suit)
        return self._begin(suit)

    def _adjoining(self, cards: tuple[str, ...], suit: str) -> int | None:
        """Of the sequences that the cards would extend, the one nearest to a canasta."""
        places = [
            place
            for place, meld in enumerate(self.melds)
            if meld.name == suit and in_sequence(meld.cards + cards, suit)
        ]
        return max(places, key=lambda place: len(self.melds[place].cards), default=None)

    def _begin(self, name: str) -> int:
        self.melds.append(Meld(name))
        return len(self.melds) - 1
