"""One hand of Thousand: the auction, the declarer's exchange, then play."""

from collections.abc import Mapping

from scorekeeper.rules import entries
from scorekeeper.rules.hand import Hand, Step
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.table import Table
from scorekeeper.rules.thousand.auction import Auction, Call, seats_for
from scorekeeper.rules.thousand.audit import (
    false_marriages,
    illegal_cards,
    known_holdings,
    over_cap,
    review_redeal,
)
from scorekeeper.rules.thousand.cards import worth_of
from scorekeeper.rules.thousand.display import replay_steps
from scorekeeper.rules.thousand.entries import (
    Bid,
    Concede,
    Contract,
    Deal,
    Discard,
    Gift,
    Meld,
    Pass,
    Redeal,
    Result,
    Talon,
    Trick,
)
from scorekeeper.rules.thousand.options import Rules
from scorekeeper.rules.thousand.play import (
    Ending,
    Phase,
    Played,
    Tally,
    TrickPlay,
    count_tricks,
    leeway,
    read_result,
    talon_points,
)
from scorekeeper.rules.thousand.whereabouts import Dealing, Whereabouts
from scorekeeper.rules.tricks import WORK_OF_ELIMINATION


class ThousandHand(Hand[Played]):
    def __init__(self, table: Table[Rules], deal: Deal) -> None:
        super().__init__()
        self.rules = table.rules
        self.dealer = deal.dealer
        self.seats = seats_for(table, deal.dealer)
        self.auction = Auction(self.rules, self.seats, self.findings)
        self.cards = Whereabouts(Dealing(self.seats, deal))
        self.exchange: dict[int, Talon | Gift | Discard | Contract] = {}
        self.play: TrickPlay | None = None
        self.result: Result | None = None
        self.tally: Tally | None = None
        self.ending: Ending | None = None

    def enter(self, entry: entries.Entry) -> None:
        if isinstance(entry, Trick):
            self._trick(entry)
        elif isinstance(entry, (Bid, Pass)):
            self._call(entry)
        elif isinstance(entry, (Talon, Gift, Discard, Contract)):
            self._exchange(entry)
        elif isinstance(entry, Meld):
            self._check_playing(entry.seat)
            self._begin_play().meld(entry, self.step)
        elif isinstance(entry, Result):
            self._result(entry)
        elif isinstance(entry, Concede):
            self._concede(entry)

    def redeal(self, entry: entries.Redeal) -> None:
        assert isinstance(entry, Redeal)
        declarer = self._declarer() if self._auction_over() else None
        self.findings += review_redeal(entry, self.step, self.rules, self.cards, declarer)

    def summary(self) -> Played:
        self._look_back()
        auction, cards, play = self.auction, self.cards, self.play
        nothing = (0,) * self.seats.count
        return Played(
            dealer=self.dealer,
            seats=self.seats,
            phase=self._phase(),
            bids=tuple(auction.bids),
            passed=tuple(auction.passed),
            highest=auction.highest,
            contract=auction.contract if play else auction.named,
            due=self._due(),
            talon=cards.dealing.talon,
            talon_points=self._talon_points(),
            taken=cards.taken,
            discard=cards.discard,
            gifts=tuple(cards.gifts.items()),
            marriages=tuple(play.claims) if play else (),
            trump=play.trump if play else None,
            gone=tuple(play.gone) if play else (),
            tricks=tuple(play.won) if play else nothing,
            tally=self.tally or Tally(tuple(play.points) if play else nothing, ()),
            ending=self.ending,
            called=self.result is not None and self.result.made is not None,
            last_step=self.step,
        )

    def steps(self) -> Mapping[int, Step]:
        return replay_steps(self.step, self.cards, self._declarer(), self.exchange, self.play)

    def _call(self, call: Bid | Pass) -> None:
        self._check_playing(call.seat)
        if self.exchange or self.play:
            raise Impossible("auction_closed")
        if isinstance(call, Bid):
            self.auction.bid(call, self.step)
        else:
            self.auction.drop_out(call.seat, self.step)

    def _exchange(self, entry: Talon | Gift | Discard | Contract) -> None:
        if self.play:
            raise Impossible("play_begun")
        if isinstance(entry, Gift):
            self._check_playing(entry.to)
            self.cards.give(entry.to, entry.card, self.step)
        elif isinstance(entry, Talon):
            self.cards.take(entry.cards, self.step)
        elif isinstance(entry, Discard):
            self.cards.lay_aside(entry.cards, self.step)
        elif self.auction.named:
            raise Impossible("entered_twice", entry="contract")
        else:
            self._check_playing(entry.seat)
            self.auction.name(entry, self.step)
        self.exchange[self.step] = entry
        self.cards.check_exchange(self._declarer())

    def _trick(self, trick: Trick) -> None:
        self._check_playing(trick.leader)
        play = self._begin_play()
        play.trick(trick, self.step)
        if play.finished:
            self._close(play, count_tricks(play), None)

    def _result(self, result: Result) -> None:
        for marriage in result.marriages:
            self._check_playing(marriage.seat)
        play = self._begin_play()
        tally = read_result(result, play)
        play.finish(result.marriages, tally.trickless, self.step)
        self.result = result
        self._close(play, tally, result.made)

    def _close(self, play: TrickPlay, tally: Tally, called_made: bool | None) -> None:
        contract = self._contract()
        marriages = worth_of(claim.suit for claim in play.claims if claim.seat == contract.seat)
        points = tally.card_points[contract.seat] + marriages
        made = points >= contract.points
        if called_made not in (None, made) and abs(points - contract.points) > leeway(self.rules):
            variant = "made" if called_made else "failed"
            values = {"variant": variant, "points": points, "contract": contract.points}
            self.find("contract_mismatch", contract.seat, **values)
        if self.seats.resting is not None and self._talon_points() is None:
            self.find("talon_unknown", self.seats.resting)
        self.ending = "made" if (made if called_made is None else called_made) else "failed"
        self.tally = tally
        self.closed = True

    def _concede(self, concede: Concede) -> None:
        play, contract = self._begin_play(), self._contract()
        if concede.cross and not self.rules.cross:
            self.find("rule_not_in_use", contract.seat, variant="cross")
        if play.tricks or contract.dark:
            self.find(
                "concession_barred", contract.seat, variant="trick" if play.tricks else "dark"
            )
        self.ending = "cross" if concede.cross else "conceded"
        self.closed = True

    def _look_back(self) -> None:
        false = false_marriages(self.play) if self.play else {}
        self.findings += false.values()
        if self.play and self.play.tricks:
            self.findings += illegal_cards(self.play, known_holdings(self.play, false))
            self.extra_work += 0 if self.play.finished else WORK_OF_ELIMINATION
        # Where only play shows a seat's cards, its false marriage is one fault and not two.
        excused = {claim.seat for claim in false} - self.cards.dealing.piles.keys()
        self.findings += over_cap(self.auction, self.cards, excused)

    def _begin_play(self) -> TrickPlay:
        if self.play is None:
            self.play = TrickPlay(self.rules, self.cards, self._contract().seat, self.findings)
        return self.play

    def _check_playing(self, seat: int | None) -> None:
        if seat is not None and seat == self.seats.resting:
            raise Impossible("dealer_rests", seat=seat)

    def _contract(self) -> Call:
        if (contract := self.auction.contract) is None:
            raise Impossible("no_contract")
        return contract

    def _declarer(self) -> int | None:
        contract = self.auction.contract
        return contract.seat if contract else None

    def _auction_over(self) -> bool:
        return self.auction.due is None or bool(self.exchange or self.play)

    def _phase(self) -> Phase:
        if self.closed:
            return "closed"
        if self.play:
            return "play"
        return "exchange" if self._auction_over() else "auction"

    def _due(self) -> int | None:
        if self.play:
            return self.play.leader
        return self._declarer() if self._auction_over() else self.auction.due

    def _talon_points(self) -> int | None:
        if self.seats.resting is None:
            return None
        stated = self.result.talon_points if self.result else None
        return talon_points(self.rules, self.cards.dealing.talon, stated)
