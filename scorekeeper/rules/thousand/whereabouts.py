"""Follows the cards from the deal, through the declarer's exchange, to the tricks.

Any part may go unrecorded. So the questions here are "may it be so?", and only "no" is certain.
"""

from collections.abc import Collection, Sequence

from scorekeeper.rules.holdings import Gap
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.thousand.auction import Seats
from scorekeeper.rules.thousand.cards import PACK, hand_size, talon_size, trick_count
from scorekeeper.rules.thousand.entries import Deal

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


class Whereabouts:
    def __init__(self, dealing: Dealing) -> None:
        self.dealing = dealing
        self.seats = dealing.seats
        self.taken: tuple[str, ...] = ()
        self.discard: tuple[str, ...] = ()
        # By receiver: those recorded, and those that play has given away.
        self.gifts: dict[int, str] = {}
        # Who had a card after the exchange, where a gift, the discard or a trick shows it.
        self.holder: dict[str, int] = {}
        # The entry that shows a card of the exchange, where it is not the deal.
        self._proofs: dict[str, int] = {}

    def take(self, cards: tuple[str, ...], step: int) -> None:
        if self.taken:
            raise Impossible("entered_twice", entry="talon")
        self.dealing.show_talon(cards)
        self.taken = cards
        for card in cards:
            self._proofs.setdefault(card, step)

    def lay_aside(self, cards: tuple[str, ...], step: int) -> None:
        if self.discard:
            raise Impossible("entered_twice", entry="discard")
        PACK.check(cards)
        self.discard = cards
        self.holder.update(dict.fromkeys(cards, ASIDE))
        self._proofs.update(dict.fromkeys(cards, step))

    def give(self, to: int, card: str, step: int) -> None:
        if to in self.gifts:
            raise Impossible("second_gift", seat=to)
        PACK.check((card, *self.holder))
        self.gifts[to] = card
        self.holder[card] = to
        self._proofs[card] = step

    def check_exchange(self, declarer: int | None) -> None:
        """Refuse an exchange that the declarer cannot have made, or nobody, if none is named."""
        if not self.holder:
            return
        if self.taken and self.discard and len(self.taken) != len(self.discard):
            raise Impossible("discard_size", taken=len(self.taken), given=len(self.discard))
        suspects = self.seats.playing if declarer is None else (declarer,)
        givers = [seat for seat in suspects if seat not in self.gifts]
        if not givers:
            raise Impossible("gift_to_declarer")
        if not any(self._may_pick_up(seat, self.holder) for seat in givers):
            raise Impossible("not_declarers_cards", cards=tuple(self.holder))

    def play(self, seat: int, card: str, declarer: int) -> None:
        origin = self.dealing.origin
        if card in self.holder:
            plain = self.holder[card] == seat
        else:
            taken = seat == declarer and card in self.taken
            plain = taken or not origin or origin.get(card) == seat
        if not plain:
            if not self.may_keep(seat, (card,), declarer):
                raise Impossible("card_elsewhere", seat=seat, card=card)
            if seat != declarer and not self.dealing.may_be_dealt(card, seat):
                self.gifts[seat] = card
        self.holder[card] = seat

    def may_keep(self, seat: int, cards: Collection[str], declarer: int) -> bool:
        """Whether the seat may have had all of `cards` when play began."""
        holder = self.holder
        holders = set(map(holder.get, cards))
        if None not in holders or not holders <= {seat, None}:
            return holders == {seat}
        kept = {card for card, who in holder.items() if who == seat}.union(cards)
        if len(kept) > trick_count(self.seats.count):
            return False
        if seat == declarer:
            return self._may_pick_up(declarer, kept.union(self.gifts.values(), self.discard))
        given = [card for card in cards if not self.dealing.may_be_dealt(card, seat)]
        if not given or given == [self.gifts.get(seat)]:
            return True
        if len(given) > 1 or not self._gift_unknown(seat):
            return False
        return self._may_pick_up(declarer, self._picked_up(declarer).union(given))

    def may_be_dealt(self, seat: int, cards: Collection[str], declarer: int | None) -> bool:
        """Whether the seat may have had all of `cards` during the auction."""
        dealing = self.dealing
        if not all(dealing.may_be_dealt(card, seat) for card in cards):
            return False
        if seat in dealing.piles:
            return True
        if declarer is None or len(cards) > dealing.hand_size:
            return len(cards) <= dealing.hand_size
        if seat != declarer:
            return self.gifts.get(seat) not in cards and self.may_keep(seat, cards, declarer)
        picked_up = self._picked_up(declarer)
        receivers = [self.holder[c] for c in cards if c in self.holder and c not in picked_up]
        return (
            len(receivers) == len(set(receivers))
            and all(map(self._gift_unknown, receivers))
            and self._may_pick_up(declarer, picked_up.union(cards))
        )

    def surely_kept(self, seat: int, declarer: int | None) -> list[str]:
        """The cards that the deal and the exchange are known to have left in a hand."""
        cards = self.dealing.piles.get(seat, ())
        if seat in self.gifts:
            cards = (*cards, self.gifts[seat])
        elif seat == declarer and (self.discard or len(self.gifts) == 2):
            cards = (*cards, *self._surely_taken())
        elif seat == declarer:
            # Any of the declarer's cards may have been the one that left unrecorded.
            cards = ()
        return [card for card in cards if self.holder.get(card, seat) == seat]

    def gaps(
        self, seat: int, known: Collection[str], unseen: Collection[str], declarer: int
    ) -> list[Gap]:
        """What the rest of a hand may have been when play began, beside its `known` cards."""
        dealt = {card for card in unseen if self.dealing.may_be_dealt(card, seat)}
        picked_up = {card for card in unseen if self._may_pick_up(declarer, (card,))}
        # So many of its cards need not have been dealt to it: a gift, or those of the talon.
        extra = self._take_size() if seat == declarer else int(self._gift_unknown(seat))
        extra -= sum(not self.dealing.may_be_dealt(card, seat) for card in known)
        missing = trick_count(self.seats.count) - len(known)
        return [Gap(seat, picked_up if place < extra else dealt) for place in range(missing)]

    def proof_of(self, card: str) -> int:
        """The entry that shows where an unplayed card lies."""
        return self._proofs.get(card, 0)

    def set_aside(self) -> tuple[str, ...]:
        """With two players, those of the four unplayed cards that are known."""
        talon = self.dealing.talon if self.taken else None
        return (*self.discard, *(card for card in talon or () if card not in self.taken))

    def _gift_unknown(self, seat: int) -> bool:
        return self.seats.count > 2 and seat not in self.gifts

    def _take_size(self) -> int:
        return len(self.taken or self.discard) or talon_size(self.seats.count)

    def _surely_taken(self) -> tuple[str, ...]:
        talon = self.dealing.talon or ()
        return self.taken or (talon if len(talon) == self._take_size() else ())

    def _picked_up(self, declarer: int) -> set[str]:
        """The cards seen to have passed through the declarer's hand."""
        own = {card for card, who in self.holder.items() if who in (declarer, ASIDE)}
        return own.union(self.gifts.values())

    def _may_pick_up(self, declarer: int, cards: Collection[str]) -> bool:
        """Whether the declarer's hand and the talon taken may have held all of `cards`."""
        origins, piles = self.dealing.origin, self.dealing.piles
        unplaced = from_talon = 0
        for card in cards:
            origin = origins.get(card)
            if origin is None:
                unplaced += 1
            elif origin == ASIDE and (not self.taken or card in self.taken):
                from_talon += 1
            elif origin != declarer:
                return False
        room = 0 if declarer in piles else self.dealing.hand_size
        if not self.taken and ASIDE not in piles:
            room += self._take_size()
        return unplaced <= room and from_talon <= self._take_size()
