"""Where the cards lay before the auction, as far as the record shows."""

from collections.abc import Sequence

from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.thousand.entries import Deal
from scorekeeper.rules.thousand.pack import PACK, hand_size, talon_size
from scorekeeper.rules.thousand.seats import Seats

# In place of a seat: dealt to the talon, or laid aside.
ASIDE = -1


class Dealing:
    def __init__(self, seats: Seats, deal: Deal) -> None:
        self.seats = seats
        self.hand_size = hand_size(seats.count)
        # The hands known in full, by seat, and the talon under ASIDE.
        self.piles: dict[int, tuple[str, ...]] = {}
        self.origin: dict[str, int] = {}
        for seat, cards in enumerate(deal.hands or ()):
            if cards and seat == seats.resting:
                raise Impossible("dealer_rests", seat=seat)
            if cards:
                self._place(cards, seat)
        if deal.talon:
            self._place(deal.talon, ASIDE)
        if self.piles:
            PACK.check(card for pile in self.piles.values() for card in pile)
            self._deduce_last_pile()

    @property
    def talon(self) -> tuple[str, ...] | None:
        return self.piles.get(ASIDE)

    def show_talon(self, cards: tuple[str, ...]) -> None:
        """These cards lay in the talon. With two players they may be half of it."""
        PACK.check(cards)
        for card in cards:
            if not self.may_be_dealt(card, ASIDE):
                raise Impossible("not_in_talon", card=card)
            self.origin[card] = ASIDE
        if len(cards) == talon_size(self.seats.count):
            self.piles[ASIDE] = cards
            self._deduce_last_pile()

    def may_be_dealt(self, card: str, pile: int) -> bool:
        origin = self.origin.get(card)
        return pile not in self.piles if origin is None else origin == pile

    def candidates(self, pile: int) -> Sequence[str]:
        """Every card that may have been dealt to a seat, or to the talon."""
        return self.piles.get(pile) or [c for c in PACK.cards if self.may_be_dealt(c, pile)]

    def _place(self, cards: tuple[str, ...], pile: int) -> None:
        self.piles[pile] = cards
        self.origin.update(dict.fromkeys(cards, pile))

    def _deduce_last_pile(self) -> None:
        unknown = [pile for pile in (*self.seats.playing, ASIDE) if pile not in self.piles]
        if len(unknown) == 1:
            self._place(tuple(self.candidates(unknown[0])), unknown[0])
