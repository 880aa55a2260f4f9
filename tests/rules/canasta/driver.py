"""Canasta at a test table. Cards are written as one string: "KS KH 2C"."""

from tests.rules.table import Table, event

KINGS = "KS KS KH KH KD KD KC"  # a natural canasta of 70
EIGHTS = "8S 8H 8D 8C 8C 2H JK"  # a mixed canasta of 120
FOURS = "4S 4S 4H 4H 4D 4D 4C"  # a natural canasta of 35
ACES = "AS AH AD"  # 60
QUEENS = "QS QH QD JK"  # 80
HEARTS = "4H 5H 6H 7H 8H 9H 10H"  # a sequence of 50


class Canasta(Table):
    def deal(self, *entries, upcards=None):
        """The last seat deals first, so that seat 0 is first to play."""
        dealer = self.next["dealer"]
        dealer = self.game.table.seats - 1 if dealer is None else dealer
        self.record(event("deal", dealer=dealer, upcards=upcards and upcards.split()), *entries)
        return self

    def play(self, first=None, second=None, **ending):
        return self.deal(result(first, second, **ending))

    @property
    def codes(self):
        return [code for code, _ in self.findings]

    @property
    def last_finding(self):
        return self.game.rows[-1].findings[-1]


def canasta(players=4, totals=None, preset=None, **rules):
    table = Canasta("canasta", players, preset, **rules)
    if totals:
        table.record(event("carry_over", totals=totals))
    return table


def side(*melds, hand=0, **counts):
    """`hand` is points, or cards."""
    left = {"hand_cards": hand.split()} if isinstance(hand, str) else {"hand_points": hand}
    return left | counts | ({"melds": [cards.split() for cards in melds]} if melds else {})


def result(first=None, second=None, **ending):
    return event("result", sides=[first or side(), second or side()], **ending)


def meld(seat, *melds, **place):
    return event("meld", seat=seat, melds=[{"cards": cards.split(), **place} for cards in melds])


def draw(seat):
    return event("draw", seat=seat)


def discard(seat, card):
    return event("discard", seat=seat, card=card)


def take(seat, using=""):
    return event("take_pile", seat=seat, using=using.split())


def red_three(seat, card):
    return event("red_three", seat=seat, card=card)


def ask(seat, *, allowed):
    return event("ask_out", seat=seat, allowed=allowed)


def turn(seat, card, *melds):
    """A draw, any melds, and the discard of `card`."""
    return [draw(seat), *([meld(seat, *melds)] if melds else []), discard(seat, card)]
