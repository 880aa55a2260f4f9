"""Pinochle as a kind. The one counter kept between rows is the target, which may rise."""

from collections.abc import Hashable, Iterator, Sequence

from scorekeeper.rules import entries as common
from scorekeeper.rules.form import Form
from scorekeeper.rules.help import Topic, card_values, item, topic
from scorekeeper.rules.kind import Kind
from scorekeeper.rules.messages import Message
from scorekeeper.rules.pinochle import display, scoring
from scorekeeper.rules.pinochle.cards import LAST_TRICK, PACKS
from scorekeeper.rules.pinochle.entries import CarryOver, Deal, DeclareOut, Meld, Result, Trick
from scorekeeper.rules.pinochle.form import form
from scorekeeper.rules.pinochle.hand import PinochleHand
from scorekeeper.rules.pinochle.melds import cards_by_name, points_for
from scorekeeper.rules.pinochle.options import Rules
from scorekeeper.rules.pinochle.paper import PinochlePaper
from scorekeeper.rules.pinochle.scoring import Played
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.scores import Score, Standing
from scorekeeper.rules.table import Table


class Pinochle(Kind[Rules, Played, int]):
    name = "pinochle"
    family = "pinochle"
    emblem = ("QS", "JD")
    seats = (2,)
    usual_seats = 2
    house_rules = Rules
    presets = {"classic": {}}
    entries = (Deal, Trick, Meld, DeclareOut, Result, CarryOver)
    statistics = (*scoring.MARKED_MELDS, "claim_made", "claim_failed")

    def rules_of_play(self, rules: Rules) -> Hashable:
        return rules.pack, rules.target > 0, rules.double_pinochle

    def rules_of_possibility(self, rules: Rules) -> Hashable:
        return rules.pack, rules.target > 0

    def early_options(self, seats: int, rules: Rules) -> Sequence[str]:
        return ("pack", "target")

    def deal(self, table: Table[Rules], deal: common.Deal) -> PinochleHand:
        assert isinstance(deal, Deal)
        return PinochleHand(table.rules, deal)

    def form(self, table: Table[Rules]) -> Form:
        return form(table)

    def paper(self, table: Table[Rules]) -> PinochlePaper:
        return PinochlePaper(table)

    def help(self, table: Table[Rules]) -> Iterator[Topic]:
        pack = PACKS[table.rules.pack]
        yield topic("card_values", *card_values(pack.rank_worth), item("last_trick", LAST_TRICK))
        melds = (
            item(f"line.{name}", points_for(name, (), table.rules), ways[0])
            for name, ways in cards_by_name("H", pack).items()
        )
        yield topic("melds", item("hearts_are_trump"), *melds, item("melding_again"))

    def opening(self, table: Table[Rules]) -> int:
        return table.rules.target

    def carry_over(self, table: Table[Rules], entry: common.CarryOver) -> int:
        assert isinstance(entry, CarryOver)
        agreed = table.rules.target
        if entry.target is None or entry.target == agreed:
            return agreed
        if not agreed:
            raise Impossible("no_target").at("target")
        if entry.target < agreed or (entry.target - agreed) % scoring.RISE:
            raise Impossible("target_not_risen", target=entry.target, agreed=agreed).at("target")
        return entry.target

    def score(self, table: Table[Rules], standing: Standing[int], summary: Played) -> Score[int]:
        return scoring.score_hand(table.rules, standing, summary)

    def describe_next(
        self, table: Table[Rules], standing: Standing[int], open_hand: Played | None
    ) -> display.Next:
        return display.upcoming(table.rules, standing, open_hand)

    def describe_hand(
        self, table: Table[Rules], standing: Standing[int], summary: Played
    ) -> display.Details:
        return display.details(standing, summary)

    def workings(
        self, table: Table[Rules], standing: Standing[int], summary: Played
    ) -> Iterator[Message]:
        return display.workings(table.rules, standing, summary)
