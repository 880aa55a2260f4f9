"""A breach is found as soon as no deal that fits the record would excuse it, and never before."""

import random
from importlib import import_module
from itertools import combinations

import pytest

from scorekeeper.rules.codec import codec_for
from scorekeeper.rules.registry import kind_named
from scorekeeper.rules.rows import read
from tests.rules.exact_bids.driver import joker, trick, won_by
from tests.rules.pinochle import player as pinochle
from tests.rules.table import Table, event
from tests.rules.thousand.driver import contract, thousand
from tests.rules.thousand.player import PACK, PARTS, RandomHand, house_rules


def findings_after_each_entry(table, entries):
    kind, setting = table.kind, table.game.table
    parsed = tuple(codec_for(kind).parse(each, setting.seats) for each in entries)
    return [read(kind, setting, parsed[:count]).findings for count in range(1, len(parsed) + 1)]


def told(table):
    book = table.phrasebooks()[0]
    return [book.finding(found) for _row, found in table.game.findings()]


def test_a_hand_holds_the_cards_that_the_others_have_no_room_for():
    """Boris throws a heart on a spade, and never plays one."""
    table = thousand(3, must_trump=False).open(contract(0, 100))
    tricks = "AS 9H 9D, AH JH QH, 10H KH JD, AD QD KD, 10D 9C JC, AC QC KC".split(",")
    for cards in tricks[:-1]:
        table.record(trick(cards))
    before = [found for found in table.findings if found[1] == 1]
    table.record(trick(tricks[-1]))
    # Two tricks remain, and the 10♣ is the only unseen card that is no spade.
    assert before == []
    assert ("revoke", 1) in table.findings
    assert (
        "Boris did not follow suit in trick 1. "
        "However the unseen cards lie, that hand held one of 10♠ K♠ Q♠ J♠ 9♠."
    ) in told(table)


SPADES, CLUBS = "AS KS QS JS 10S 9S 8S 7S 6S", "AC KC QC JC 10C 9C 8C 7C 6C"
DIAMONDS = "AD KD QD JD 10D 9D 8D 7D"


def test_three_recorded_hands_of_nine_give_the_fourth():
    hands = [f"{DIAMONDS} AH", None, SPADES, CLUBS]
    table = joker(4, schedule="nines").deal(trump="none", hands=hands)
    table.record(trick("AD KH AS AC"))
    assert told(table) == [
        "Boris did not follow suit in trick 1. "
        "However the unseen cards lie, that hand held one of 6♦."
    ]


def test_a_card_may_have_gone_in_a_trick_that_was_not_recorded():
    hands = [f"{DIAMONDS} AH", None, SPADES, CLUBS]
    table = joker(4, schedule="nines").deal(trump="none", hands=hands)
    table.record(won_by(0), trick("AD KH AS AC"))
    assert table.findings == []


def test_a_player_who_had_either_to_follow_or_to_trump_is_accused_of_neither_in_particular():
    """Boris has eight cards left, and the 6♥ is the only unseen one that he could lawfully hold."""
    hands = ["AD AH QH JH 10H 9H 8H 7H 6C", None, SPADES, None]
    table = joker(4, schedule="nines").deal(trump="C", hands=hands)
    table.record(trick("AD KH AS KD"))
    assert table.findings == [("illegal_card", 1)]
    said, cards = told(table)[0].removesuffix(".").split(" one of ")
    assert said.startswith("Boris played a card that was not allowed in trick 1.")
    assert set(cards.split()) == set("Q♦ J♦ 10♦ 9♦ 8♦ 7♦ 6♦ A♣ K♣ Q♣ J♣ 10♣ 9♣ 8♣ 7♣".split())


def test_a_jokers_demand_is_judged_by_elimination_too():
    hands = [f"{DIAMONDS} 6S", None, SPADES.replace("6S", "6D"), CLUBS]
    table = joker(4, schedule="nines").deal(trump="none", hands=hands)
    table.record(trick("6S KH AS AC", "high H highest"))
    assert table.findings == [("demand_ignored", 1)]


@pytest.mark.parametrize("kind", ["thousand", "joker", "joker54", "pinochle"])
def test_legal_play_is_accused_at_no_point(kind):
    player = import_module(f"tests.rules.{kind}.player")
    for seed in range(40):
        rng = random.Random(seed)
        counts = kind_named(kind).seats
        seats = counts[seed % len(counts)]
        # The more of the pack is dealt, the more there is to infer.
        whole = {"joker": {"schedule": "nines"}, "joker54": {"sizes": [53 // seats]}}
        table = Table(kind, seats, **player.house_rules(rng, seats) | whole.get(kind, {}))
        finely, _coarsely = player.hand(rng, table.game, 0)
        assert not any(findings_after_each_entry(table, finely)), seed


@pytest.mark.parametrize("players", [2, 3, 4])
def test_only_the_revoker_is_ever_accused_and_stays_accused(players):
    for seed in range(60):
        rng = random.Random(seed)
        table = thousand(players, **house_rules(rng, players))
        hand = RandomHand(rng, table.game, 0, revoke=True)
        entries = hand.finely({part for part in PARTS if rng.random() < 0.6})
        accused = [{f.seat for f in found} for found in findings_after_each_entry(table, entries)]
        assert accused == sorted(accused, key=len), seed
        assert set().union(*accused) == {hand.revoker} - {None}, seed


class HandWithNoMarriage(RandomHand):
    def _marriages(self, cards):
        return []


def test_a_revoke_is_found_at_the_very_trick_that_leaves_no_innocent_hand():
    """Against a search of every hand that the revoker could still hold, with no deal recorded."""
    sooner = 0
    for seed in range(100):
        rng = random.Random(seed)
        table = thousand(3, must_trump=False, must_beat=False)
        hand = HandWithNoMarriage(rng, table.game, 0, revoke=True)
        if hand.revoker is None:
            continue
        entries = [event("deal", dealer=0), contract(hand.declarer, 100), *hand.play]
        own = {*hand.dealt[hand.revoker], *hand.taken * (hand.revoker == hand.declarer)}
        own = {card for card in own if all(card != gift["card"] for gift in hand.given)}
        own |= {gift["card"] for gift in hand.given if gift["to"] == hand.revoker}
        unseen, lacks, shown = set(PACK), set(), False
        for played, found in zip(
            hand.play, findings_after_each_entry(table, entries)[2:], strict=True
        ):
            [card], led = own.intersection(played["cards"]), played["cards"][0][-1]
            unseen -= set(played["cards"])
            shown |= card[-1] in lacks
            lacks |= {led} - {card[-1]}
            hands = combinations(unseen, len(unseen) // 3)
            may_be_innocent = any(all(each[-1] not in lacks for each in rest) for rest in hands)
            assert bool(found) is (shown or not may_be_innocent), seed
            sooner += bool(found) and not shown
    assert sooner >= 3


def test_pinochles_last_cards_are_known_once_the_stock_is_empty():
    """A reply to the last trick but one becomes a revoke, with both cards left of the suit led."""
    eliminated = 0
    for seed in range(150):
        table = Table("pinochle", 2, target=0)
        play = pinochle.Play(random.Random(seed), table.game.table.rules, 0)
        play.to_the_end()
        *entries, changed, last = play.finely()
        led, reply = (pinochle.Card(card[:-1], card[-1]) for card in changed["cards"])
        kept, others = last["cards"][:: 1 if pinochle.takes(reply, led, play.trump) else -1]
        if led.suit == reply.suit == others[-1] != kept[-1]:
            table.record(*entries, changed | {"cards": [led.face, kept]})
            [(_row, found)] = table.game.findings()
            assert found.code == "revoke", seed
            eliminated += found.values.get("variant") == "eliminated"
    assert eliminated
