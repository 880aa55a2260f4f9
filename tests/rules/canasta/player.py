"""Random legal Canasta, played turn by turn from a shuffled pack."""

from collections import Counter

from tests.rules.canasta.plan import (
    BLACK_THREES,
    ORDER,
    RED_THREES,
    SUITS,
    Plan,
    rank,
    wilds,
    worth,
)
from tests.rules.table import event

OPTIONS = {
    "target": [500, 1500, 5000],
    "max_hands": [0, 1, 2, 3],
    "packs": [2, 2, 3],
    "jokers_per_pack": [2, 3],
    "openings": [[15, 50, 90, 120], [50, 90, 120, 150]],
    "red_threes_need": ["meld", "canasta"],
    "black_three": ["blocks", "freezes"],
    "black_three_in_hand": [5, 100],
    "draw": [1, 2],
    "concealed_by": ["player", "side"],
    "go_out": ["one", "two", "tough"],
    "wilds_may_outnumber": [True, False],
} | {
    name: [False, False, True]
    for name in ("strict_wilds", "strict_pile", "wild_canasta", "sequences", "surprise")
}


def house_rules(rng, seats):
    return {name: rng.choice(values) for name, values in OPTIONS.items()}


def hand(rng, game, dealer):
    play = Play(rng, game, dealer)
    seat = dealer
    while not play.ending:
        seat = (seat + 1) % play.seats
        play.turn(seat)
    fine = event("result", sides=[play.in_cards(0), play.in_cards(1)], **play.ending)
    coarse = event("result", sides=[play.in_counts(0), play.in_counts(1)], **play.ending)
    return [*play.events, fine], [event("deal", dealer=dealer), coarse]


class Play:
    def __init__(self, rng, game, dealer):
        self.rng, self.rules, self.seats = rng, game.table.rules, game.table.seats
        rules = self.rules
        steps = [sum(total >= step for step in (0, 1500, 3000)) for total in game.totals]
        self.minimums = [rules.openings[step] for step in steps]
        pack = [name + suit for name in ["2", "3", *ORDER] for suit in SUITS]
        self.stock = (pack + ["JK"] * rules.jokers_per_pack) * rules.packs
        rng.shuffle(self.stock)
        dealt = 15 if self.seats == 2 or rules.sequences else 11
        self.hands = [self.off_the_stock(dealt) for _ in range(self.seats)]
        self.unseen = self.off_the_stock(3 if rules.surprise else 0)
        self.pile = self.off_the_stock(1)
        while rank(self.pile[-1]) in ("JK", "2", "3"):
            self.pile += self.off_the_stock(1)
        self.melds, self.red_threes, self.melded = [{}, {}], [0, 0], set()
        # Whoever lies in wait lays nothing but a whole hand.
        self.waiting = {seat for seat in range(self.seats) if rng.random() < 0.1}
        self.events, self.ending = [event("deal", dealer=dealer, upcards=list(self.pile))], None

    def off_the_stock(self, count):
        cards, self.stock = self.stock[:count], self.stock[count:]
        return cards

    def note(self, type_name, seat, **fields):
        self.events.append(event(type_name, seat=seat, **fields))

    def lay_red_threes(self, seat, *, replace=True):
        cards = self.hands[seat]
        while three := next((card for card in cards if card in RED_THREES), None):
            cards.remove(three)
            cards += self.off_the_stock(1 if replace else 0)
            self.red_threes[seat % 2] += 1
            self.note("red_three", seat, card=three)

    def turn(self, seat):
        self.lay_red_threes(seat)
        if seat not in self.waiting and self.rng.random() < 0.8 and self.take_pile(seat):
            return
        held = len(self.hands[seat])
        if self.stock:
            self.note("draw", seat)
            self.hands[seat] += self.off_the_stock(self.rules.draw)
            self.lay_red_threes(seat)
        if len(self.hands[seat]) <= held:
            self.ending = {"out": None}
        else:
            self.meld_and_discard(seat)

    def cards_for_the_top(self, seat):
        """The cards with which the seat may take the pile, or None."""
        rules, melds, name = self.rules, self.melds[seat % 2], rank(self.pile[-1])
        if name not in ORDER or (rules.strict_pile and len(melds.get(name, [])) >= 7):
            return None
        same = [card for card in self.hands[seat] if rank(card) == name]
        if len(same) >= 2:
            return same[:2]
        freezing = RED_THREES + (BLACK_THREES if rules.black_three == "freezes" else ())
        if not melds or rules.strict_pile or wilds(self.pile) or set(freezing) & set(self.pile):
            return None
        if name in melds:
            return []
        wild = wilds(self.hands[seat])[:1]
        return same + wild if same and wild and not rules.strict_wilds else None

    def take_pile(self, seat):
        using, side = self.cards_for_the_top(seat), seat % 2
        *under, top = self.unseen + self.pile
        if using is None or len(self.hands[seat]) - len(using) < 2:
            return False
        taking = Plan(self.rules, [*self.hands[seat], top], self.melds[side])
        taking.lay(rank(top), [top, *using], keep=0)
        opening = None
        if not self.melds[side]:
            opening = Plan(self.rules, taking.cards, taking.melds).lay_all(2, opening=True)
            if taking.points() + opening.points() < self.minimums[side]:
                return False
        self.note("take_pile", seat, using=using)
        self.hands[seat], self.melds[side] = taking.cards, taking.melds
        self.melded.add(seat)
        self.pile, self.unseen = [], []
        if opening:
            self.carry_out(seat, opening)
        self.hands[seat] += under
        self.lay_red_threes(seat, replace=False)
        if opening:
            self.discard(seat)
        else:
            self.meld_and_discard(seat)
        return True

    def meld_and_discard(self, seat):
        rules, cards, melds = self.rules, self.hands[seat], self.melds[seat % 2]
        minimum = 0 if melds else self.minimums[seat % 2]
        plan = Plan(rules, cards, melds).lay_all(0, opening=not melds)
        if plan.goes_out():
            concealed = (
                seat not in self.melded
                and not (melds and rules.concealed_by == "side")
                and not plan.laid.keys() & melds.keys()
                and any(len(meld) >= 7 for meld in plan.laid.values())
            )
            if (concealed or plan.points() >= minimum) and self.partner_agrees(seat):
                self.ending = {"out": seat, "concealed": concealed}
        if not self.ending:
            plan = Plan(rules, cards, melds).lay_all(2, opening=not melds)
        if self.ending or (plan.points() >= minimum and seat not in self.waiting):
            self.carry_out(seat, plan)
        if self.hands[seat]:
            self.discard(seat)

    def partner_agrees(self, seat):
        if self.seats == 2 or self.rng.random() < 0.6:
            return True
        allowed = self.rng.random() < 0.6
        self.note("ask_out", seat, allowed=allowed)
        return allowed

    def carry_out(self, seat, plan):
        if plan.laid:
            self.note("meld", seat, melds=list(plan.entries()))
            self.hands[seat], self.melds[seat % 2] = plan.cards, plan.melds
            self.melded.add(seat)

    def discard(self, seat):
        cards = self.hands[seat]
        held = Counter(map(rank, cards))
        card = min(cards, key=lambda card: held[rank(card)] + 2 * self.rng.random())
        cards.remove(card)
        self.pile.append(card)
        self.note("discard", seat, card=card)

    def left_in_hand(self, side):
        return [card for cards in self.hands[side::2] for card in cards if card not in RED_THREES]

    def in_cards(self, side):
        listed = {"melds": list(self.melds[side].values())} if self.rng.random() < 0.5 else {}
        return {"hand_cards": self.left_in_hand(side), **listed}

    def in_counts(self, side):
        melds, left = self.melds[side], self.left_in_hand(side)
        canastas = [meld for name, meld in melds.items() if name in ORDER and len(meld) >= 7]
        surcharge = (self.rules.black_three_in_hand - 5) * sum(map(left.count, BLACK_THREES))
        wild = melds.get("wild")
        if wild:
            wild = "unfinished" if len(wild) < 7 else "big" if wild.count("JK") > 3 else "small"
        return {
            "red_threes": self.red_threes[side],
            "hand_points": worth(left) + surcharge,
            "melded_points": sum(map(worth, melds.values())),
            "natural": sum(not wilds(meld) for meld in canastas),
            "mixed": sum(bool(wilds(meld)) for meld in canastas),
            "sequences": sum(len(melds.get(suit, [])) == 7 for suit in SUITS),
            "wild": wild,
        }


def spoken(entries, game, row):
    """The form takes a side's cards as sums and counts."""
    tallies = game.kind.details(game.table, row.before.standing, row.reading.summary)["sides"]
    asked = ("melded_points", "natural", "mixed", "sequences", "wild", "red_threes", "hand_points")
    entries[-1]["sides"] = [{member: tally[member] for member in asked} for tally in tallies]
    return entries
