"""Random legal play of Joker."""

from functools import partial

from tests.rules.exact_bids.player import deal_cards, records, size_due
from tests.rules.table import event

RANKS = "6 7 8 9 10 J Q K A".split()
PACK = [rank + suit for rank in RANKS for suit in "SCDH"]
JOKERS = ("6S", "6C")
SCHEDULES = {
    "standard": [1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 9, 8, 7, 6, 5, 4, 3, 2, 1, 9, 9, 9, 9],
    "nines": [9] * 16,
}


def house_rules(rng, seats):
    values = {
        "schedule": list(SCHEDULES),
        "scoring": ["standard", "minus"],
        "khisht": [-200, -100, 0],
        "khisht_nines": [None, -500],
        "khisht_per_card": [False, True],
        "erasure": ["sole", "always", "off"],
        "premium_last_deal": [True, False],
        "pairs": [False, seats == 4],
        "strict_joker": [False, True],
        "joker_lead": ["unbeatable", "trumpable"],
    }
    return {option: rng.choice(choices) for option, choices in values.items()}


def hand(rng, game, dealer):
    seats, rules = game.table.seats, game.table.rules
    size = size_due(game, SCHEDULES[rules.schedule])
    hands, turned = deal_cards(rng, PACK, seats, size)
    if size == 9:
        trump = rng.choice([*"SCDH", "none"])
    else:
        trump = "none" if turned in JOKERS else turned[-1]
    return records(rng, dealer, trump, hands, partial(_trick, rng, rules, trump), dealer + 1)


def _height(card):
    return RANKS.index(card[:-1])


def _trick(rng, rules, trump, hands, order):
    plays = [_lead(rng, rules, hands[order[0]])]
    first, lead = plays[0]
    suit = lead.get("suit", first[-1])
    hands[order[0]].remove(first)
    for seat in order[1:]:
        plays.append(rng.choice(_answers(rules, trump, suit, lead, hands[seat])))
        hands[seat].remove(plays[-1][0])
    powers = [_power(rules, trump, suit, place, *play) for place, play in enumerate(plays)]
    cards, calls = [card for card, _ in plays], [call for _, call in plays if call]
    return event("trick", cards=cards, calls=calls), order[powers.index(max(powers))]


def _lead(rng, rules, held):
    card = rng.choice(held)
    if card not in JOKERS:
        return card, {}
    if rng.random() < 0.2 or (rules.strict_joker and set(held) - set(JOKERS)):
        return card, {"as": "plain"}
    demand = rng.choice([None, "highest", "lowest"])
    return card, {"as": rng.choice(["high", "low"]), "suit": rng.choice("SCDH"), "demand": demand}


def _answers(rules, trump, suit, lead, held):
    """Every legal card, each with its call."""

    def allowed(cards):
        following = sorted((card for card in cards if card[-1] == suit), key=_height)
        if following:
            demanded = {"highest": following[-1:], "lowest": following[:1]}
            return demanded.get(lead.get("demand"), following)
        if "suit" in lead and rules.joker_lead == "unbeatable":
            return cards
        return [card for card in cards if card[-1] == trump] or cards

    ordinary = [card for card in held if card not in JOKERS]
    answers = [(card, {}) for card in allowed(ordinary)]
    for joker in (card for card in held if card in JOKERS):
        answers += [(joker, {"as": "high"}), (joker, {"as": "low"})]
        if joker in allowed([*ordinary, joker]):
            answers.append((joker, {"as": "plain"}))
    return answers


def _power(rules, trump, suit, place, card, call):
    """Ordinary cards are 10 and up in the suit led, and 30 and up in trumps."""
    role = call.get("as", "plain")
    if role == "plain":
        return (
            30 + _height(card) if card[-1] == trump else (card[-1] == suit) * (10 + _height(card))
        )
    if place:
        return 100 + place if role == "high" else 0
    if role == "low":
        return 1
    return 20 if rules.joker_lead == "trumpable" and suit != trump else 100
