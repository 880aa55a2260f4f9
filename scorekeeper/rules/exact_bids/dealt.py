"""Where the cards of one deal are, as far as the record shows."""

from collections.abc import Sequence

from scorekeeper.rules.cards import Pack
from scorekeeper.rules.exact_bids.entries import Deal
from scorekeeper.rules.holdings import Holdings
from scorekeeper.rules.refusals import Impossible


class Dealt:
    def __init__(self, pack: Pack, seats: int, deal: Deal) -> None:
        if deal.size * seats > len(pack.cards):
            raise Impossible("deal_too_big", size=deal.size, most=len(pack.cards) // seats)
        self.pack = pack
        self.holdings = Holdings(seats)
        self.gone: list[str] = []
        self._seen: dict[str, int] = {}
        # For each seat whose hand was recorded, the cards that it has not been seen to play.
        self._unplayed: dict[int, list[str]] = {}
        for seat, cards in enumerate(deal.hands or ()):
            if cards is None:
                continue
            if len(cards) != deal.size:
                raise Impossible("wrong_hand_size", seat=seat, given=len(cards), size=deal.size)
            pack.count(cards, self._seen)
            self._unplayed[seat] = list(cards)
            self.holdings.show(seat, cards, 0)

    def play(self, seats: Sequence[int], cards: Sequence[str], trick: int, step: int) -> None:
        """Take a trick's cards from their hands, or raise `Impossible`."""
        if self._unplayed:
            self._take(seats, cards)
        else:
            self.pack.count(cards, self._seen)
        for seat, card in zip(seats, cards, strict=True):
            self.holdings.play(seat, card, trick, step)
        self.gone += cards

    def may_still_hold(self, seat: int, card: str) -> bool:
        """Whether nothing recorded keeps `card` out of the seat's hand."""
        if seat in self._unplayed:
            return card in self._unplayed[seat]
        return self._seen.get(card, 0) < self.pack.copies[card]

    def _take(self, seats: Sequence[int], cards: Sequence[str]) -> None:
        for seat, card in zip(seats, cards, strict=True):
            if seat not in self._unplayed:
                self.pack.count((card,), self._seen)
            elif card in self._unplayed[seat]:
                self._unplayed[seat].remove(card)
            else:
                raise Impossible("card_not_held", seat=seat, card=card)
