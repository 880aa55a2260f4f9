"""The laws of play: what a joker may call, who takes a trick, and what each player owes it."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec import structs

from scorekeeper.rules.cards import RANKS, Pack, suit_of
from scorekeeper.rules.exact_bids import entries
from scorekeeper.rules.exact_bids.hand import ExactBidsHand
from scorekeeper.rules.findings import Evidence, Finding, finding
from scorekeeper.rules.joker.entries import JokerCall
from scorekeeper.rules.joker.options import Rules
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.tricks import Doubt, Duties, Trick, breach, winning_place

Wild = Mapping[int, JokerCall]

MUST_TRUMP = Duties(must_trump=True)
MAY_DISCARD = Duties(must_trump=False)


class JokerHand(ExactBidsHand[Rules, JokerCall]):
    pack = Pack(RANKS[: RANKS.index("6") + 1])
    jokers = frozenset({"6S", "6C"})

    def wild_cards(self, places: Sequence[int], entry: entries.Trick[JokerCall]) -> Wild:
        cards, calls = entry.cards or (), entry.calls or ()
        if len(calls) != len(places):
            raise Impossible("wrong_call_count", wanted=len(places), given=len(calls))
        called = dict(zip(places, calls, strict=True))
        for place, call in called.items():
            _check_call(call, cards[place], led=place == 0)
        return {place: call for place, call in called.items() if call.role != "plain"}

    def winning_place(self, cards: Sequence[str], wild: Wild) -> int:
        if not wild:
            return winning_place(cards, self.trump, self.pack)
        high = max((place for place, call in wild.items() if call.role == "high"), default=None)
        led = _suit_led(cards, wild)
        suits: list[str | None]
        if high == 0:
            trumpable = self.table.rules.joker_lead == "trumpable" and led != self.trump
            suits = [self.trump] if trumpable else []
        elif high is None:
            suits = [self.trump, led]
        else:
            return high
        for suit in suits:
            rivals = [at for at, card in enumerate(cards) if card[-1] == suit and at not in wild]
            if rivals:
                return max(rivals, key=lambda at: self.pack.strength[cards[at]])
        return 0

    def breaches(self, trick: Trick, wild: Wild) -> Iterator[Finding]:
        rules, lead, led = self.table.rules, wild.get(0), _suit_led(trick.cards, wild)
        if lead and rules.strict_joker:
            yield from self._early_lead(trick, led)
        yield from self.failures_to_follow(trick, wild, led, self._duties(wild))
        if lead and lead.demand:
            yield from self._ignored_demands(trick, wild, led, lead.demand)

    def doubts(self, trick: Trick, wild: Wild, unseen: Collection[str]) -> Iterator[Doubt]:
        lead, led = wild.get(0), _suit_led(trick.cards, wild)
        yield from self.doubts_of_following(trick, wild, led, unseen, self._duties(wild))
        if not (lead and lead.demand):
            return
        strength, sign = self.pack.strength, 1 if lead.demand == "highest" else -1
        following = [each for each in unseen if suit_of(each) == led]
        for place, card in enumerate(trick.cards):
            if place not in wild and suit_of(card) == led:
                due = (each for each in following if sign * strength[each] > sign * strength[card])
                yield Doubt(trick, place, "demand_ignored", frozenset(due))

    def remarks(self, trick: Trick, wild: Wild) -> Iterator[Message]:
        for place, (seat, card) in enumerate(zip(trick.seats, trick.cards, strict=True)):
            if call := wild.get(place):
                yield message(f"joker_{call.role}", seat=seat)
                if call.suit:
                    yield message(f"calls_{call.demand or 'suit'}", seat=seat, suit=call.suit)
            elif card in self.jokers:
                yield message("joker_plain", seat=seat, card=card)

    def _duties(self, wild: Wild) -> Duties:
        unbeatable = 0 in wild and self.table.rules.joker_lead == "unbeatable"
        return MAY_DISCARD if unbeatable else MUST_TRUMP

    def _ignored_demands(
        self, trick: Trick, wild: Wild, led: str, demand: str
    ) -> Iterator[Finding]:
        """Those who followed suit, but not with the card demanded."""
        choose = max if demand == "highest" else min
        for place, card in enumerate(trick.cards):
            if place in wild or suit_of(card) != led:
                continue
            held = self.suited_cards(trick, place)
            following = (each for each in held if suit_of(each) == led)
            due = choose(following, key=self.pack.strength.__getitem__)
            if due != card:
                yield _worded(breach(trick, place, "demand_ignored", due, held, led), demand)

    def _early_lead(self, trick: Trick, led: str) -> Iterator[Finding]:
        """A joker led by one who held an ordinary card: seen, or certain from the count."""
        seat, card = trick.seats[0], trick.cards[0]
        held = self.dealt.holdings.before(seat, trick.number)
        if ordinary := next((each for each in held if each not in self.jokers), None):
            yield _worded(breach(trick, 0, "strict_joker", ordinary, held, led), "held")
            return
        jokers = sum(each in held or self.dealt.may_still_hold(seat, each) for each in self.jokers)
        in_hand = self.deal.size - trick.number
        if in_hand > jokers:
            values = {"variant": "counted", "trick": trick.number + 1, "in_hand": in_hand}
            yield finding("strict_joker", seat, Evidence(trick.step, card), card=card, **values)


def _check_call(call: JokerCall, card: str, *, led: bool) -> None:
    if led and call.role != "plain":
        if call.suit is None:
            raise Impossible("suit_not_named")
    # A six that is led sets its own suit, so saying so does no harm.
    elif call.demand or call.suit not in (None, suit_of(card) if led else None):
        raise Impossible("only_a_lead_calls")


def _suit_led(cards: Sequence[str], wild: Wild) -> str:
    named = wild[0].suit if 0 in wild else None
    return named or suit_of(cards[0])


def _worded(found: Finding, variant: str) -> Finding:
    return structs.replace(found, values={**found.values, "variant": variant})
