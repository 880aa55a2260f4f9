"""One deal: the bids, then tricks or a result. Each game supplies its laws of play."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, Generic

from scorekeeper.rules.cards import Pack
from scorekeeper.rules.entries import Entry
from scorekeeper.rules.exact_bids import entries
from scorekeeper.rules.exact_bids.entries import Bid, C, Deal, Result
from scorekeeper.rules.findings import Evidence, Finding, finding
from scorekeeper.rules.hand import Hand, Step, Summary
from scorekeeper.rules.holdings import Gap, Holdings
from scorekeeper.rules.messages import Message
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.table import R, Table
from scorekeeper.rules.tricks import (
    WORK_OF_ELIMINATION,
    Doubt,
    Duties,
    Trick,
    breach,
    by_elimination,
    doubts_about,
    obligations,
)


class Played(Summary, frozen=True):
    size: int
    # A suit or "none"; None if it was not recorded.
    trump: str | None
    # Per seat. While the hand is open these are the bids made and the tricks taken so far.
    bids: tuple[int | None, ...]
    tricks: tuple[int, ...]
    # Who bids next, until everyone has; and who leads next, until the hand is over.
    bidder: int | None
    leader: int | None
    # Known once the dealer alone has still to bid.
    forbidden_bid: int | None
    gone: tuple[str, ...]

    @property
    def played_out(self) -> bool:
        return sum(self.tricks) == self.size


class Bidding:
    def __init__(self, order: Sequence[int], size: int) -> None:
        self.size = size
        self.dealer = order[-1]
        self.waiting = list(order)
        self.bids: list[int | None] = [None] * len(order)

    @property
    def bidder(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    @property
    def forbidden_bid(self) -> int | None:
        """What would make the bids add up to the deal, once only the dealer has still to bid."""
        if self.bidder != self.dealer:
            return None
        unclaimed = self.size - sum(filter(None, self.bids))
        return unclaimed if unclaimed >= 0 else None

    def enter(self, bid: Bid, step: int) -> Iterator[Finding]:
        if self.bids[bid.seat] is not None:
            raise Impossible("second_bid", seat=bid.seat)
        if bid.tricks > self.size:
            raise Impossible("bid_above_size", tricks=bid.tricks, size=self.size)
        due = self.waiting[0]
        if bid.seat != due:
            yield finding("out_of_turn", bid.seat, Evidence(step), due=due, variant="bid")
        elif bid.tricks == self.forbidden_bid:
            yield finding("forbidden_bid", due, Evidence(step), tricks=bid.tricks, size=self.size)
        self.bids[bid.seat] = bid.tricks
        self.waiting.remove(bid.seat)

    def check_over(self) -> None:
        if self.waiting:
            raise Impossible("bids_missing", seats=tuple(self.waiting))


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

    def unseen(
        self, in_hand: int, unrecorded: Sequence[int], seats: int
    ) -> tuple[list[Gap], Counter[str]]:
        """The gaps in the hands and in the `unrecorded` tricks, and the cards to fill them."""
        undealt = Counter(self.pack.copies) - Counter(self._seen)
        gaps, copies = [], undealt.copy()
        for seat in range(seats):
            own = self._unplayed.get(seat)
            # A recorded hand has gaps only once its cards have begun to go unseen.
            if own is None or unrecorded:
                cards = set(undealt if own is None else own)
                gaps += [Gap(seat, cards, until) for until in (*unrecorded, *[None] * in_hand)]
                copies.update(own or ())
        return gaps, copies

    def _take(self, seats: Sequence[int], cards: Sequence[str]) -> None:
        for seat, card in zip(seats, cards, strict=True):
            if seat not in self._unplayed:
                self.pack.count((card,), self._seen)
            elif card in self._unplayed[seat]:
                self._unplayed[seat].remove(card)
            else:
                raise Impossible("card_not_held", seat=seat, card=card)


class ExactBidsHand(Hand[Played], Generic[R, C]):
    """`wild` is always the calls of a trick's high and low jokers, by their place in it."""

    pack: ClassVar[Pack]
    jokers: ClassVar[frozenset[str]]

    def __init__(self, table: Table[R], deal: Deal, leader: int) -> None:
        super().__init__()
        self.table = table
        self.deal = deal
        self.trump = None if deal.trump == "none" else deal.trump
        self.leader = leader
        self.dealt = Dealt(self.pack, table.seats, deal)
        self.bidding = Bidding(table.round_from(table.left_of(deal.dealer)), deal.size)
        self.taken = [0] * table.seats
        # A trick known only by its winner has no cards.
        self.tricks: list[tuple[Trick, Mapping[int, C]]] = []

    @abstractmethod
    def wild_cards(self, places: Sequence[int], entry: entries.Trick[C]) -> Mapping[int, C]:
        """Match a trick's calls with its jokers at `places`, or raise `Impossible`."""

    @abstractmethod
    def winning_place(self, cards: Sequence[str], wild: Mapping[int, C]) -> int:
        """The place, in order of play, of the card that wins."""

    @abstractmethod
    def breaches(self, trick: Trick, wild: Mapping[int, C]) -> Iterable[Finding]:
        """What the record, with hindsight, shows to be wrong with a trick."""

    @abstractmethod
    def doubts(
        self, trick: Trick, wild: Mapping[int, C], unseen: Collection[str]
    ) -> Iterable[Doubt]:
        """What would be wrong with a trick, had its players held any of the `unseen` cards."""

    @abstractmethod
    def remarks(self, trick: Trick, wild: Mapping[int, C]) -> Iterable[Message]:
        """What a replay says of a trick's jokers."""

    def enter(self, entry: Entry) -> None:
        if isinstance(entry, entries.Trick):
            self._trick(entry)
        elif isinstance(entry, Bid):
            self.findings += self.bidding.enter(entry, self.step)
        elif isinstance(entry, Result):
            self._result(entry)

    def summary(self) -> Played:
        self._look_back()
        return Played(
            dealer=self.deal.dealer,
            size=self.deal.size,
            trump=self.deal.trump,
            bids=tuple(self.bidding.bids),
            tricks=tuple(self.taken),
            bidder=self.bidding.bidder,
            leader=None if self.closed else self.leader,
            forbidden_bid=self.bidding.forbidden_bid,
            gone=tuple(self.dealt.gone),
        )

    def steps(self) -> Mapping[int, Step]:
        holdings = self.dealt.holdings
        before_play = Step(trump=self.trump, held=holdings.everyone_before(0))
        bids = self.table.seats - len(self.bidding.waiting)
        steps = dict.fromkeys(range(bids + 1), before_play)
        for trick, wild in self.tricks:
            drawn = trick.replay(holdings)
            remarks = tuple(self.remarks(trick, wild))
            steps[trick.step] = Step(drawn.plays, drawn.winner, drawn.trump, drawn.held, remarks)
        return steps

    def suited_cards(self, trick: Trick, place: int) -> dict[str, int]:
        """What the player at `place` is known to have held. A joker kept back has no suit."""
        held = self.dealt.holdings.before(trick.seats[place], trick.number)
        for joker in self.jokers:
            if joker != trick.cards[place]:
                held.pop(joker, None)
        return held

    def failures_to_follow(
        self, trick: Trick, wild: Mapping[int, C], led: str, duties: Duties
    ) -> Iterator[Finding]:
        for place, card in enumerate(trick.cards):
            if card[-1] == led or place in wild:
                continue
            held = self.suited_cards(trick, place)
            for code, legal in obligations(held, led, None, self.trump, self.pack, duties):
                if card not in legal:
                    yield breach(trick, place, code, legal[0], held, led)

    def doubts_of_following(
        self, trick: Trick, wild: Mapping[int, C], led: str, unseen: Collection[str], duties: Duties
    ) -> Iterator[Doubt]:
        for place in range(1, len(trick.cards)):
            if place not in wild:
                yield from doubts_about(trick, place, led, unseen, self.pack, duties)

    def _look_back(self) -> None:
        played = [(trick, wild) for trick, wild in self.tricks if trick.cards]
        found = [each for trick, wild in played for each in self.breaches(trick, wild)]
        self.findings += found
        if not 0 < len(played) < self.deal.size:
            return
        self.extra_work += WORK_OF_ELIMINATION
        unrecorded = [trick.number for trick, _wild in self.tricks if not trick.cards]
        in_hand = self.deal.size - len(self.tricks)
        gaps, copies = self.dealt.unseen(in_hand, unrecorded, self.table.seats)
        suited = copies.keys() - self.jokers
        doubts = (each for trick, wild in played for each in self.doubts(trick, wild, suited))
        self.findings += by_elimination(doubts, gaps, copies, found)

    def _trick(self, entry: entries.Trick[C]) -> None:
        self.bidding.check_over()
        number = len(self.tricks)
        if entry.winner is None:
            trick, wild = self._play(entry, number)
        else:
            self.dealt.holdings.play_unseen(number)
            trick, wild = Trick(number, self.step, (), (), self.trump, entry.winner), {}
        self.tricks.append((trick, wild))
        self.taken[trick.winner] += 1
        self.leader = trick.winner
        self.closed = number + 1 == self.deal.size

    def _play(self, entry: entries.Trick[C], number: int) -> tuple[Trick, Mapping[int, C]]:
        if self.deal.trump is None:
            raise Impossible("trump_unknown")
        leader = self.leader if entry.leader is None else entry.leader
        if leader != self.leader:
            self.find("out_of_turn", leader, due=self.leader, variant="lead")
        seats, cards = self.table.round_from(leader), entry.cards or ()
        self.dealt.play(seats, cards, number, self.step)
        wild: Mapping[int, C] = {}
        if entry.calls or not self.jokers.isdisjoint(cards):
            places = [place for place, card in enumerate(cards) if card in self.jokers]
            wild = self.wild_cards(places, entry)
        winner = seats[self.winning_place(cards, wild)]
        return Trick(number, self.step, seats, cards, self.trump, winner), wild

    def _result(self, result: Result) -> None:
        self.bidding.check_over()
        size, stated = self.deal.size, sum(filter(None, result.tricks))
        if stated > size or (stated < size and None not in result.tricks):
            raise Impossible("tricks_do_not_add_up", given=stated, size=size)
        taken = [size - stated if tricks is None else tricks for tricks in result.tricks]
        for seat, recorded in enumerate(self.taken):
            if taken[seat] < recorded:
                refusal = Impossible("fewer_than_recorded", seat=seat, recorded=recorded)
                raise refusal.at("tricks", seat)
        self.taken = taken
        self.closed = True
