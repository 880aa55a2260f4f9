"""One hand: the auction, the contract, the meld, and then the tricks or their count."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from scorekeeper.rules import tricks
from scorekeeper.rules.auction_pinochle.entries import Bid, Concede, Contract, Meld, Pass, Result
from scorekeeper.rules.auction_pinochle.melds import Melded, melds_in, melds_named
from scorekeeper.rules.auction_pinochle.options import Rules
from scorekeeper.rules.entries import Deal, Entry, Trick
from scorekeeper.rules.hand import Hand, Play, Step, Summary
from scorekeeper.rules.holdings import Holdings
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.table import Table


class Played(Summary, frozen=True):
    # Who is to call or, once there is a contract, to lead.
    due: int | None
    highest: Bid | None
    passed: tuple[int, ...]
    contract: Contract | None
    # By seat, for those whose meld was recorded by names or cards.
    melds: Mapping[int, Sequence[Melded]]
    # Per side, as shown, whether or not it will score.
    meld_points: tuple[int, ...]
    card_points: tuple[int, ...]
    tricks: int
    no_tricks: tuple[int, ...]
    conceded: bool


class AuctionHand(Hand[Played]):
    def __init__(self, table: Table[Rules], deal: Deal) -> None:
        super().__init__()
        self.table, self.rules, self.dealer = table, table.rules, deal.dealer
        self.size = table.rules.hand_size(table.seats)
        self.due: int | None = table.left_of(deal.dealer)
        self.highest: Bid | None = None
        self.bidders: set[int] = set()
        self.passed: set[int] = set()
        self.contract: Contract | None = None
        # By seat: the index of its `meld` entry, and the cards that this shows.
        self.shown: dict[int, tuple[int, Sequence[str]]] = {}
        self.melds: dict[int, Sequence[Melded]] = {}
        self.holdings = Holdings(table.seats)
        self.tricks: list[tricks.Trick] = []
        self.meld_points = [0] * len(table.sides)
        self.card_points = [0] * len(table.sides)
        self.no_tricks: Iterable[int] = ()
        self.conceded = False

    def enter(self, entry: Entry) -> None:
        if isinstance(entry, Bid | Pass | Contract):
            if self.contract:
                raise Impossible("auction_over")
            if isinstance(entry, Contract):
                self._declare(entry)
            else:
                self._call(entry)
        elif self.contract is None:
            raise Impossible("no_contract")
        elif isinstance(entry, Result):
            self._count(entry, self.contract)
        elif self.tricks and not isinstance(entry, Trick):
            raise Impossible("play_begun")
        elif isinstance(entry, Concede):
            self._take_meld_points(entry.meld_points)
            self.conceded = self.closed = True
        elif self.contract.trump is None:
            raise Impossible("no_trump")
        elif isinstance(entry, Meld):
            self._meld(entry, self.contract.seat, self.contract.trump)
        elif isinstance(entry, Trick):
            self._trick(entry, self.contract)

    def summary(self) -> Played:
        duties = tricks.Duties(must_trump=True, must_beat=self.rules.must_beat)
        for trick in self.tricks:
            self.findings += tricks.breaches(trick, self.holdings, self.rules.deck, duties)
        return Played(
            dealer=self.dealer,
            due=self.due,
            highest=self.highest,
            passed=tuple(sorted(self.passed)),
            contract=self.contract,
            melds=self.melds,
            meld_points=tuple(self.meld_points),
            card_points=tuple(self.card_points),
            tricks=len(self.tricks),
            no_tricks=tuple(sorted(set(self.no_tricks))),
            conceded=self.conceded,
        )

    def steps(self) -> Mapping[int, Step]:
        steps = {trick.step: trick.replay(self.holdings) for trick in self.tricks}
        for seat, (step, cards) in self.shown.items():
            said = tuple(each.told(seat) for each in self.melds.get(seat, ()))
            steps[step] = Step(tuple(Play(seat, card) for card in cards), remarks=said)
        return steps

    def _call(self, call: Bid | Pass) -> None:
        seat = call.seat
        if seat in self.passed and isinstance(call, Bid):
            self.find("bid_after_pass", seat)
        elif seat in self.passed:
            self.find("out_of_turn", seat, variant="passed")
        elif seat != self.due:
            self.find("out_of_turn", seat, due=self.due)
        if isinstance(call, Pass):
            self.passed.add(seat)
        else:
            self.passed.discard(seat)
            beaten = self.highest if self.highest and call.points <= self.highest.points else None
            self._judge_points(call, beaten)
            self.highest = beaten or call
            self.bidders.add(seat)
        round_ = self.table.round_from(self.table.left_of(seat))
        self.due = next((each for each in round_ if each not in self.passed), None)

    def _declare(self, contract: Contract) -> None:
        won = self.highest or Bid(self.dealer, self.rules.dealer_bid)
        was_auction = self.highest or self.passed
        if was_auction and (contract.seat, contract.points) != (won.seat, won.points):
            self.find("contract_mismatch", contract.seat, holder=won.seat, points=won.points)
        self._judge_points(contract)
        if contract.moon and not self.rules.moon:
            self.find("rule_not_in_use", contract.seat)
        self.contract, self.due = contract, contract.seat

    def _judge_points(self, call: Bid | Contract, higher: Bid | None = None) -> None:
        rules, seat, points = self.rules, call.seat, call.points
        is_stuck = (seat, points) == (self.dealer, rules.dealer_bid) and self.bidders <= {seat}
        if higher:
            self.find("bid_too_low", seat, variant="no_raise", points=points, bid=higher.points)
        elif points < rules.min_bid and not is_stuck:
            self.find("bid_too_low", seat, variant="minimum", points=points, bid=rules.min_bid)
        if points % rules.step_at(points) and not is_stuck:
            self.find("bid_step", seat, points=points, step=rules.step_at(points))

    def _meld(self, meld: Meld, declarer: int, trump: str) -> None:
        seat, cards = meld.seat, list(meld.cards or ())
        if seat in self.shown:
            raise Impossible("second_meld", seat=seat)
        if meld.names is not None:
            self.melds[seat], cards = melds_named(meld.names, self.rules, trump, self.size)
        elif meld.cards is not None:
            self.melds[seat] = melds_in(cards, self.rules, trump)
        self._check_tens(meld.points or 0, "points")
        self.shown[seat] = self.step, cards
        self.holdings.show(seat, cards, self.step)
        self._check_cards()
        points = meld.points or sum(each.points for each in self.melds.get(seat, ()))
        self.meld_points[self.table.side_of(seat)] += points
        needs_marriage = self.rules.trump_marriage and seat == declarer and meld.points is None
        if needs_marriage and not {"K" + trump, "Q" + trump} <= set(cards):
            self.find("no_trump_marriage", seat, suit=trump)

    def _trick(self, trick: Trick, contract: Contract) -> None:
        table, deck, number = self.table, self.rules.deck, len(self.tricks)
        due = self.tricks[-1].winner if self.tricks else contract.seat
        seats = table.round_from(due if trick.leader is None else trick.leader)
        if seats[0] != due:
            self.find("out_of_turn", seats[0], due=due)
        for seat, card in zip(seats, trick.cards, strict=True):
            self.holdings.play(seat, card, number, self.step)
        self._check_cards()
        self.due = winner = seats[tricks.winning_place(trick.cards, contract.trump, deck)]
        played = tricks.Trick(number, self.step, seats, trick.cards, contract.trump, winner)
        self.tricks.append(played)
        self.card_points[table.side_of(winner)] += deck.points(trick.cards)
        if len(self.tricks) == self.size:
            self.card_points[table.side_of(winner)] += self.rules.last_trick
            buried = self.rules.all_card_points - sum(self.card_points)
            self.card_points[table.side_of(contract.seat)] += buried
            self.no_tricks, self.closed = set(range(len(table.sides))) - self._takers(), True

    def _count(self, result: Result, contract: Contract) -> None:
        self._take_meld_points(result.meld_points)
        whole, stated = self.rules.all_card_points, sum(filter(None, result.card_points))
        if stated > whole or (stated < whole and None not in result.card_points):
            raise Impossible("wrong_sum", sum=stated, whole=whole)
        for side, typed in enumerate(result.card_points):
            self._check_tens(typed or 0, "card_points", side)
        counted = [whole - stated if each is None else each for each in result.card_points]
        for side, (points, won) in enumerate(zip(counted, self.card_points, strict=True)):
            if points < won:
                raise Impossible("fewer_than_tricks", side=side, points=won).at("card_points", side)
        for side in result.no_tricks or ():
            buried = self.rules.most_buried if side == self.table.side_of(contract.seat) else 0
            if side in self._takers() or counted[side] > buried:
                raise Impossible("trickless_with_points", side=side).at("card_points", side)
        empty = {side for side, points in enumerate(counted) if not points} - self._takers()
        self.no_tricks = empty if result.no_tricks is None else result.no_tricks
        self.card_points, self.closed = counted, True

    def _take_meld_points(self, points: Sequence[int] | None) -> None:
        if points is not None:
            if self.shown:
                raise Impossible("meld_twice_over")
            for side, each in enumerate(points):
                self._check_tens(each, "meld_points", side)
            self.meld_points = list(points)

    def _takers(self) -> set[int]:
        return {self.table.side_of(trick.winner) for trick in self.tricks}

    def _check_tens(self, points: int, *member: str | int) -> None:
        if self.rules.counting == "tens" and points % 10:
            raise Impossible("not_tens", points=points).at(*member)

    def _check_cards(self) -> None:
        hands = self.holdings.everyone_before(0)
        self.rules.deck.check(chain(*hands))
        for seat, cards in enumerate(hands):
            if len(cards) > self.size:
                raise Impossible("too_many_cards", seat=seat, size=self.size)
