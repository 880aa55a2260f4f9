"""One hand, entry by entry: who wins each trick, what each meld is worth, and how it closes."""

from collections.abc import Mapping, Sequence

from scorekeeper.rules import tricks
from scorekeeper.rules.cards import suit_of
from scorekeeper.rules.entries import Entry
from scorekeeper.rules.findings import Evidence
from scorekeeper.rules.hand import Hand, Step
from scorekeeper.rules.pinochle.audit import audit, possible_audits
from scorekeeper.rules.pinochle.cards import (
    ALL_CARD_POINTS,
    HAND_SIZE,
    LAST_TRICK,
    PACKS,
    dix_of,
    stock_tricks,
)
from scorekeeper.rules.pinochle.display import replay_steps
from scorekeeper.rules.pinochle.entries import Deal, DeclareOut, Meld, Result, Trick
from scorekeeper.rules.pinochle.melds import Melded, MeldName, mistiming, name_of, points_for
from scorekeeper.rules.pinochle.options import Rules
from scorekeeper.rules.pinochle.scoring import Played
from scorekeeper.rules.pinochle.sightings import Move
from scorekeeper.rules.refusals import Impossible

# The pack makes at most 22 legal melds. The limit leaves room for mistakes, and bounds the search.
MOST_MELDS = 30


class PinochleHand(Hand[Played]):
    def __init__(self, rules: Rules, deal: Deal) -> None:
        super().__init__()
        self.rules = rules
        self.deal = deal
        self.pack = PACKS[rules.pack]
        self.stock_tricks = stock_tricks(self.pack)
        self.trump = suit_of(deal.turned) if deal.turned else None
        self.leader = 1 - deal.dealer
        self.moves: list[Move] = []
        self.tricks: list[tricks.Trick] = []
        self.melds: list[Melded] = []
        self.card_points = [0, 0]
        self.closing: Result | DeclareOut | None = None
        shown = [card for cards in deal.hands or () for card in cards or ()]
        self.pack.check([deal.turned, *shown] if deal.turned else shown)

    def enter(self, entry: Entry) -> None:
        if isinstance(entry, Trick):
            self._play(entry)
        elif isinstance(entry, Meld):
            self._meld(entry)
        elif isinstance(entry, Result):
            self._close(entry, _whole_count(entry.card_points))
        elif isinstance(entry, DeclareOut):
            self._declare_out(entry)

    def check(self) -> None:
        self.extra_work += len(self.moves) // 2
        next(possible_audits(self.deal, self.moves, self.pack))

    def summary(self) -> Played:
        found, work = audit(self.deal, self.moves, self.pack)
        self.findings += found
        self.extra_work += work
        closing, turned = self.closing, self.deal.turned
        return Played(
            dealer=self.deal.dealer,
            turned=turned,
            turned_dix=turned is not None and turned == dix_of(suit_of(turned), self.pack),
            melds=tuple(self.melds),
            stated_melds=closing.meld_points if closing else None,
            tricks=tuple(self.tricks),
            card_points=tuple(self.card_points),
            stated_cards=closing is not None and closing.card_points is not None,
            leader=self.leader,
            claimant=closing.seat if isinstance(closing, DeclareOut) else None,
        )

    def steps(self) -> Mapping[int, Step]:
        return replay_steps(self.deal, self.moves, self.pack)

    def _play(self, entry: Trick) -> None:
        if self.trump is None:
            raise Impossible("turned_card_needed")
        pack, (led, reply) = self.pack, entry.cards
        if led not in pack.worth or reply not in pack.worth:
            pack.check(entry.cards)
        number = len(self.tricks)
        if number == 0:
            # Only now is it known that this hand's tricks are being recorded.
            for meld in self.melds:
                self.find("meld_without_trick", meld.seat, Evidence(meld.step), name=meld.name)
        leader = self.leader if entry.leader is None else entry.leader
        if leader != self.leader:
            self.find("out_of_turn", leader, due=self.leader)
        seats = (leader, 1 - leader)
        self.leader = winner = seats[tricks.beats(reply, led, self.trump, pack)]
        trick = tricks.Trick(number, self.step, seats, entry.cards, self.trump, winner)
        self.tricks.append(trick)
        self.moves.append(trick)
        self.card_points[winner] += pack.worth[led] + pack.worth[reply]
        if number + 1 == self.stock_tricks + HAND_SIZE:
            self.card_points[winner] += LAST_TRICK
            self.closed = True

    def _meld(self, entry: Meld) -> None:
        seat, name = entry.seat, self._name_of(entry)
        if entry.exchange and name != "dix":
            raise Impossible("exchange_needs_dix")
        if len(self.melds) == MOST_MELDS:
            raise Impossible("melds_exceed_pack")
        fault = mistiming(seat, name, self.tricks, self.melds, self.stock_tricks)
        if fault:
            self.find(fault, seat, name=name, trick=len(self.tricks))
        earlier = (meld.name for meld in self.melds if meld.seat == seat)
        points = points_for(name, earlier, self.rules)
        # Once the turned card has been drawn there is nothing to exchange.
        exchange = entry.exchange and fault != "meld_too_late"
        meld = Melded(self.step, seat, name, points, entry.cards, exchange, timely=not fault)
        self.melds.append(meld)
        self.moves.append(meld)

    def _name_of(self, entry: Meld) -> MeldName:
        if entry.cards is None:
            assert entry.name, "`Meld.check` refuses a meld with neither"
            return entry.name
        if self.trump is None:
            raise Impossible("turned_card_needed")
        name = name_of(entry.cards, self.trump, self.pack)
        if entry.name not in (None, name):
            raise Impossible("meld_misnamed", cards=entry.cards, name=name, stated=entry.name)
        return name

    def _declare_out(self, entry: DeclareOut) -> None:
        if not self.rules.target:
            raise Impossible("no_target")
        card_points = entry.card_points or self.card_points
        if sum(card_points) > ALL_CARD_POINTS:
            raise Impossible("too_many_card_points", total=sum(card_points))
        self._close(entry, card_points)

    def _close(self, entry: Result | DeclareOut, card_points: Sequence[int]) -> None:
        for seat, (stated, won) in enumerate(zip(card_points, self.card_points, strict=True)):
            if stated < won:
                refusal = Impossible("less_than_tricks", seat=seat, stated=stated, won=won)
                raise refusal.at("card_points", seat)
        if entry.meld_points and self.melds:
            raise Impossible("melds_given_twice")
        for seat, points in enumerate(entry.meld_points or ()):
            if points % 10:
                raise Impossible("meld_points_not_tens", points=points).at("meld_points", seat)
        self.card_points = list(card_points)
        self.closing = entry
        self.closed = True


def _whole_count(stated: Sequence[int | None]) -> list[int]:
    """A finished hand's card points, a null standing for the rest."""
    total = sum(points or 0 for points in stated)
    if total > ALL_CARD_POINTS or (total < ALL_CARD_POINTS and None not in stated):
        raise Impossible("card_points_sum", total=total)
    return [ALL_CARD_POINTS - total if points is None else points for points in stated]
