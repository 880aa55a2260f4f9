"""Scoring a schedule of deals. After the last of them the highest total wins."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import UNSET, Struct, UnsetType, structs

from scorekeeper.rules import entries
from scorekeeper.rules.cards import SUITS
from scorekeeper.rules.exact_bids.entries import CarryOver
from scorekeeper.rules.exact_bids.form import form
from scorekeeper.rules.exact_bids.hand import Played
from scorekeeper.rules.exact_bids.paper import BidsPaper
from scorekeeper.rules.exact_bids.scoring import Progress, Reckoning
from scorekeeper.rules.findings import Evidence, Finding, finding
from scorekeeper.rules.form import Form
from scorekeeper.rules.help import Topic, item, topic
from scorekeeper.rules.kind import Kind
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.scores import Line, Mark, Score, Standing, add_lines, leaders, line, mark
from scorekeeper.rules.table import R, Table


class Roles(Struct, frozen=True):
    """Who bids and leads first. Once a hand is open, `Next` says whose turn it is."""

    bidder: int | None
    leader: int | None


class Turns(Struct, frozen=True):
    """The order of bidding under one dealer, and who leads first."""

    bidders: tuple[int, ...]
    leader: int


class Next(Struct, frozen=True):
    """`place` counts the schedule's `deals` from 1. `bids` and `tricks` are per seat, so far."""

    place: int
    deals: int
    size: int | None
    sizes_to_come: tuple[int, ...]
    forbidden_total: int | None
    by_dealer: list[Turns]
    stage: Literal["deal", "bid", "play"]
    trump: str | None
    forbidden_bid: int | None
    bidder: int | UnsetType | None
    leader: int | UnsetType | None
    bids: tuple[int | None, ...]
    tricks: tuple[int, ...]
    gone: tuple[str, ...]


class CardPad(Struct, frozen=True):
    """What a form needs to take a trick: the pack, and how a joker may be called."""

    ranks: tuple[str, ...]
    jokers: tuple[str, ...]
    roles: tuple[str, ...]
    most_calls: int
    roles_naming_suit: tuple[str, ...]
    demands: tuple[str, ...]


class Details(Struct, frozen=True):
    """The lists are per seat. `points` and `made` are null until the deal is played out."""

    place: int | None
    size: int
    trump: str | None
    bids: tuple[int | None, ...]
    tricks: tuple[int, ...]
    points: tuple[int, ...] | None
    made: tuple[bool, ...] | None


class ExactBids(Kind[R, Played, Progress]):
    shared_words = ("exact_bids",)

    card_pad: CardPad

    @abstractmethod
    def sizes(self, rules: R) -> Sequence[int]:
        """The schedule: how many cards each player gets, deal by deal."""

    @abstractmethod
    def reckon(self, rules: R, size: int, bid: int, tricks: int) -> Reckoning:
        """What one player scores for one deal."""

    def first_leader(self, table: Table[R], dealer: int) -> int:
        return table.left_of(dealer)

    def extras(self, table: Table[R], progress: Progress) -> tuple[list[Line], list[Mark]]:
        """What else belongs in the row of the deal with which `progress` ends."""
        return [], []

    def form(self, table: Table[R]) -> Form:
        pad = self.card_pad
        suited = [rank + suit for suit in SUITS for rank in pad.ranks]
        pack = [*suited, *(joker for joker in pad.jokers if joker not in suited)]
        leaders = [self.first_leader(table, dealer) for dealer in range(table.seats)]
        return form(table, self.sizes(table.rules), leaders, pack, structs.asdict(pad))

    def paper(self, table: Table[R]) -> BidsPaper[R]:
        return BidsPaper(table, self.sizes(table.rules))

    def help(self, table: Table[R]) -> Iterator[Topic]:
        """Jokers score by sums that house rules change, so it shows worked examples."""
        size = max(self.sizes(table.rules))
        examples = [(0, 0), (1, 1), (2, 2), (3, 3), (size, size), (1, 2), (2, 1), (2, 0)]
        scores = (
            item("bid", self.reckon(table.rules, size, bid, took).points, bid=bid, took=took)
            for bid, took in dict.fromkeys(examples)
            if max(bid, took) <= size
        )
        yield topic("scoring", item("in_a_deal_of", size=size), *scores)
        yield topic(
            "play",
            item("dealers_bid"),
            item("following"),
            item("jokers", None, self.card_pad.jokers),
        )

    def opening(self, table: Table[R]) -> Progress:
        return Progress()

    def carry_over(self, table: Table[R], entry: entries.CarryOver) -> Progress:
        assert isinstance(entry, CarryOver)
        deals = len(self.sizes(table.rules))
        if entry.hands_played >= deals:
            refusal = Impossible("no_deals_left", played=entry.hands_played, deals=deals)
            raise refusal.at("hands_played")
        return Progress(entry.hands_played)

    def review(
        self, table: Table[R], standing: Standing[Progress], summary: Played
    ) -> Iterator[Finding]:
        due = self._size_due(table, standing.counters)
        if due not in (None, summary.size):
            yield finding("wrong_size", summary.dealer, Evidence(0), size=summary.size, due=due)

    def score(
        self, table: Table[R], standing: Standing[Progress], summary: Played
    ) -> Score[Progress]:
        deal = self.reckon_deal(table, summary)
        progress = standing.counters.after(deal)
        lines, marks = [], []
        for seat, each in enumerate(deal):
            values = {"seat": seat, "bid": summary.bids[seat], "tricks": summary.tricks[seat]}
            lines.append(line(table.side_of(seat), each.code, each.points, **values))
            marks.append(mark(seat, "bid_made" if each.made else "bid_missed"))
        more_lines, more_marks = self.extras(table, progress)
        lines += more_lines
        over = self._size_due(table, progress) is None
        winners = leaders(add_lines(standing.totals, lines)) if over else ()
        return Score(tuple(lines), progress, (*marks, *more_marks), winners)

    def reckon_deal(self, table: Table[R], summary: Played) -> tuple[Reckoning, ...]:
        return tuple(
            self.reckon(table.rules, summary.size, bid or 0, tricks)
            for bid, tricks in zip(summary.bids, summary.tricks, strict=True)
        )

    def describe_next(
        self, table: Table[R], standing: Standing[Progress], open_hand: Played | None
    ) -> Next:
        sizes, played, hand = self.sizes(table.rules), standing.counters.played, open_hand
        size = hand.size if hand else self._size_due(table, standing.counters)
        return Next(
            place=played + 1,
            deals=len(sizes),
            size=size,
            sizes_to_come=tuple(sizes[played + 1 :]),
            forbidden_total=size,
            by_dealer=[self._turns(table, dealer) for dealer in range(table.seats)],
            stage="deal" if hand is None else "play" if hand.bidder is None else "bid",
            trump=hand.trump if hand else None,
            forbidden_bid=hand.forbidden_bid if hand else None,
            bidder=hand.bidder if hand else UNSET,
            leader=hand.leader if hand else UNSET,
            bids=hand.bids if hand else (None,) * table.seats,
            tricks=hand.tricks if hand else (0,) * table.seats,
            gone=hand.gone if hand else (),
        )

    def describe_roles(self, table: Table[R], dealer: int | None) -> Roles:
        if dealer is None:
            return Roles(None, None)
        return Roles(table.left_of(dealer), self.first_leader(table, dealer))

    def describe_hand(
        self, table: Table[R], standing: Standing[Progress], summary: Played
    ) -> Details:
        deal = self.reckon_deal(table, summary) if summary.played_out else None
        in_schedule = self._size_due(table, standing.counters) is not None
        return Details(
            place=standing.counters.played + 1 if in_schedule else None,
            size=summary.size,
            trump=summary.trump,
            bids=summary.bids,
            tricks=summary.tricks,
            points=tuple(each.points for each in deal) if deal else None,
            made=tuple(each.made for each in deal) if deal else None,
        )

    def workings(
        self, table: Table[R], standing: Standing[Progress], summary: Played
    ) -> Iterator[Message]:
        total = sum(filter(None, summary.bids))
        yield message("bids", bids=summary.bids, total=total, size=summary.size)
        yield message("tricks", tricks=summary.tricks)
        for seat, each in enumerate(self.reckon_deal(table, summary)):
            yield message(each.working, seat=seat, points=each.points, **structs.asdict(each))

    def _turns(self, table: Table[R], dealer: int) -> Turns:
        bidders = table.round_from(table.left_of(dealer))
        return Turns(bidders, self.first_leader(table, dealer))

    def _size_due(self, table: Table[R], progress: Progress) -> int | None:
        sizes = self.sizes(table.rules)
        return sizes[progress.played] if progress.played < len(sizes) else None
