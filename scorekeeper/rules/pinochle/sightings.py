"""Where the record puts each card, using as few copies as it can.

These are the facts that hold however twin cards are read. `twins` searches the readings.
"""

from collections.abc import Iterable, Sequence

from scorekeeper.rules.cards import Pack
from scorekeeper.rules.holdings import Holdings
from scorekeeper.rules.pinochle.cards import COPIES, HAND_SIZE, dix_of, stock_tricks
from scorekeeper.rules.pinochle.entries import Deal
from scorekeeper.rules.pinochle.melds import Melded
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.tricks import Trick

Move = Trick | Melded


class SeatSightings:
    """One seat's cards. Steps and proofs are indexes of entries."""

    def __init__(self) -> None:
        # The cards seen in the hand and not seen to leave it, and where each was seen.
        self.held: list[str] = []
        self.proofs: list[int] = []
        # (card, step, proof) for each card played or exchanged away.
        self.gone: list[tuple[str, int, int]] = []
        # (card, step, proof) for each turned card taken.
        self.taken: list[tuple[str, int, int]] = []
        # The step at which each card was first melded.
        self.melded: dict[str, int] = {}

    def receive(self, card: str, proof: int) -> None:
        self.held.append(card)
        self.proofs.append(proof)

    def take(self, card: str, step: int, proof: int) -> None:
        self.receive(card, proof)
        self.taken.append((card, step, proof))

    def times_gone(self, card: str, since: int, before: int) -> int:
        if not self.gone:
            return 0
        return len([at for each, at, _ in self.gone if each == card and since <= at < before])

    def could_hold(self, card: str, step: int) -> int:
        """The copies in hand at `step`, if those seen later had already been drawn."""
        if not (self.gone or self.taken):
            return self.held.count(card)
        later = [at for each, at, _ in self.gone if each == card and at >= step]
        untaken = [at for each, at, _ in self.taken if each == card and at >= step]
        return self.held.count(card) + len(later) - len(untaken)


class Sightings:
    """Follows a hand's moves under one trump suit. Raises `Impossible` if the pack cannot."""

    def __init__(self, deal: Deal, trump: str, pack: Pack) -> None:
        self.trump = trump
        self.pack = pack
        self.seats = (SeatSightings(), SeatSightings())
        self.seen: dict[str, int] = {}
        # The card face up under the stock, if it is known, and the entry that put it there.
        self.turned, self._turned_at = deal.turned, 0
        self._stock_tricks = stock_tricks(pack)
        self._last_trick: Trick | None = None
        if deal.turned:
            self._see(deal.turned)
        for own, cards in zip(self.seats, deal.hands or (), strict=False):
            pack.count(cards or (), self.seen)
            for card in cards or ():
                own.receive(card, 0)

    def follow(self, moves: Iterable[Move]) -> None:
        for move in moves:
            if isinstance(move, Trick):
                if move.number == self._stock_tricks and self._last_trick:
                    self._draw_turned(self._last_trick, move.step)
                self._last_trick = move
                self._give_up(move.seats[0], move.cards[0], move.step)
                self._give_up(move.seats[1], move.cards[1], move.step)
            else:
                self._meld(move)

    def spare(self, card: str) -> int:
        """The copies of which the record says nothing."""
        return COPIES - self.seen.get(card, 0)

    def elsewhere(self, seat: int, card: str, step: int) -> list[int]:
        """The entries which show that a copy of the card was not in the seat's hand at `step`."""
        own, other = self.seats[seat], self.seats[1 - seat]
        steps = [at for each, at, _ in own.gone if each == card and at < step]
        steps += [proof for each, _, proof in other.gone if each == card]
        steps += [at for each, at in zip(other.held, other.proofs, strict=True) if each == card]
        if self.turned == card:
            steps.append(self._turned_at)
        return sorted(set(steps))

    def holdings(self, tricks: Sequence[Trick]) -> Holdings:
        """What each seat is known to have held in `tricks`, played with the stock empty."""
        holdings = Holdings(len(self.seats))
        for seat, own in enumerate(self.seats):
            played = own.gone[-len(tricks) :]
            for trick, (card, _, proof) in zip(tricks, played, strict=True):
                holdings.play(seat, card, trick.number, proof)
            for card, proof in zip(own.held, own.proofs, strict=True):
                holdings.show(seat, (card,), proof)
        return holdings

    def _draw_turned(self, last: Trick, step: int) -> None:
        """The loser of the last trick before the stock runs out draws the turned card."""
        if self.turned:
            self.seats[1 - last.winner].take(self.turned, step, self._turned_at)
            self.turned = None

    def _see(self, card: str) -> None:
        self.seen[card] = times = self.seen.get(card, 0) + 1
        if times > COPIES:
            raise Impossible("too_many_copies", card=card, copies=COPIES)

    def _give_up(self, seat: int, card: str, step: int) -> None:
        own = self.seats[seat]
        if card in own.held:
            place = own.held.index(card)
            del own.held[place]
            own.gone.append((card, step, own.proofs.pop(place)))
            return
        self._see(card)
        self._check_room(seat, card)
        own.gone.append((card, step, step))

    def _check_room(self, seat: int, card: str) -> None:
        """Refuse a newly seen card in a hand whose every card is already known."""
        # With no trick recorded, nobody knows which of the cards seen have since been played.
        if self._last_trick:
            size = HAND_SIZE - max(0, self._last_trick.number - self._stock_tricks)
            if len(self.seats[seat].held) >= size:
                raise Impossible("card_not_held", seat=seat, card=card)

    def _meld(self, meld: Melded) -> None:
        cards, *other_ways = meld.ways(self.trump, self.pack)
        if other_ways:
            return
        own = self.seats[meld.seat]
        for card in dict.fromkeys(cards):
            # Melding a card again after playing it may be a misuse, so it proves no new copy.
            first = own.melded.setdefault(card, meld.step)
            spent = own.times_gone(card, first, meld.step) if first < meld.step else 0
            for _ in range(cards.count(card) - own.held.count(card) - spent):
                self._see(card)
                if meld.timely:
                    self._check_room(meld.seat, card)
                own.receive(card, meld.step)
        if meld.exchange:
            self._exchange(meld)

    def _exchange(self, meld: Melded) -> None:
        dix = dix_of(self.trump, self.pack)
        if self.turned == dix:
            return
        self._give_up(meld.seat, dix, meld.step)
        if self.turned:
            self.seats[meld.seat].take(self.turned, meld.step, meld.step)
        self.turned, self._turned_at = dix, meld.step
