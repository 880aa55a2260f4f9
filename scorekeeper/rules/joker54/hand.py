"""The laws of play: follow suit or play anything, and a high joker takes the trick."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from scorekeeper.rules.cards import JOKER, suit_of
from scorekeeper.rules.exact_bids import entries
from scorekeeper.rules.exact_bids.hand import ExactBidsHand
from scorekeeper.rules.findings import Evidence, Finding, finding
from scorekeeper.rules.joker54.entries import Joker54Call
from scorekeeper.rules.joker54.options import PACK, Rules
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.tricks import Doubt, Duties, Trick, winning_place

Wild = Mapping[int, Joker54Call]

DUTIES = Duties(must_trump=False)
OPPOSITE = {"high": Joker54Call("low"), "low": Joker54Call("high")}


class Joker54Hand(ExactBidsHand[Rules, Joker54Call]):
    pack = PACK
    jokers = frozenset({JOKER})

    def wild_cards(self, places: Sequence[int], entry: entries.Trick[Joker54Call]) -> Wild:
        calls, wanted = entry.calls or (), min(len(places), 1)
        if len(calls) != wanted:
            raise Impossible("wrong_call_count", wanted=wanted, given=len(calls))
        return dict(zip(places, (calls[0], OPPOSITE[calls[0].role]), strict=False))

    def winning_place(self, cards: Sequence[str], wild: Wild) -> int:
        if not wild:
            return winning_place(cards, self.trump, PACK)
        for place, call in wild.items():
            if call.role == "high":
                return place
        ordinary = [card for card in cards if card != JOKER]
        return cards.index(ordinary[winning_place(ordinary, self.trump, PACK)])

    def breaches(self, trick: Trick, wild: Wild) -> Iterator[Finding]:
        number = trick.number + 1
        if 0 in wild and number < self.deal.size:
            yield finding("joker_lead", trick.seats[0], Evidence(trick.step, JOKER), trick=number)
        # At a table of two, the jokers can make up a whole trick.
        if first := next((card for card in trick.cards if card != JOKER), None):
            yield from self.failures_to_follow(trick, wild, suit_of(first), DUTIES)

    def doubts(self, trick: Trick, wild: Wild, unseen: Collection[str]) -> Iterator[Doubt]:
        if first := next((card for card in trick.cards if card != JOKER), None):
            yield from self.doubts_of_following(trick, wild, suit_of(first), unseen, DUTIES)

    def remarks(self, trick: Trick, wild: Wild) -> Iterator[Message]:
        for place, call in wild.items():
            yield message(f"joker_{call.role}", seat=trick.seats[place])
