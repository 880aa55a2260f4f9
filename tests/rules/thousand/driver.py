"""A table of Thousand for rule tests, and one deal that many of them share."""

from tests.rules.table import Table, event


class ThousandTable(Table):
    def deal(self, *entries, dealer=None, **cards):
        """The events of a hand dealt by whoever is due. The last seat deals first."""
        due = self.next["dealer"]
        if dealer is None:
            dealer = self.game.table.seats - 1 if due is None else due
        return [event("deal", dealer=dealer, **cards), *entries]

    def open(self, *entries, **deal):
        self.record(*self.deal(*entries, **deal))
        return self

    def refuses(self, *entries, **deal):
        return self.impossible(*self.deal(*entries, **deal))

    def play(self, declarer, contract, card_points, marriages=(), dark=False, **more):
        named = event("contract", seat=declarer, points=contract, dark=dark)
        return self.open(named, result(*card_points, marriages=marriages, **more))

    def concede(self, declarer, points, cross=False):
        return self.open(contract(declarer, points), event("concede", cross=cross))

    def lines(self, seat, row=-1):
        return super().lines(seat, row)

    def finding(self):
        """The game's only finding."""
        [(_, found)] = self.game.findings()
        return found


def thousand(players=3, preset=None, *, totals=None, **settings):
    """`settings` are house rules, and the counters that are carried over with `totals`."""
    names = ("bolts", "falls", "concessions", "tries_used")
    counters = {name: settings.pop(name) for name in names if name in settings}
    table = ThousandTable("thousand", len(totals) if totals else players, preset, **settings)
    if totals:
        table.record(event("carry_over", totals=totals, **counters))
    return table


def bid(seat, points, **more):
    return event("bid", seat=seat, points=points, **more)


def passes(*seats):
    return [event("pass", seat=seat) for seat in seats]


def contract(seat, points, **more):
    return event("contract", seat=seat, points=points, **more)


def talon(cards):
    return event("talon", cards=cards.split())


def discard(cards):
    return event("discard", cards=cards.split())


def gift(to, card):
    return event("gift", to=to, card=card)


def meld(seat, suit):
    return event("meld", seat=seat, suit=suit)


def trick(cards, **more):
    return event("trick", cards=cards.split(), **more)


def result(*card_points, marriages=(), **more):
    claimed = [{"seat": seat, "suit": suit} for seat, suit in marriages]
    return event("result", card_points=card_points, marriages=claimed, **more)


def dealt(*hands, talon=None):
    """The card fields of a deal."""
    return {
        "hands": [None if hand is None else hand.split() for hand in hands],
        "talon": talon and talon.split(),
    }


# Seat 0 holds the diamond marriage, seat 1 clubs, and seat 2 spades.
HANDS = ("AD 10D KD QD AC 10C 9H", "KC QC JC AH 10H 9D 9S", "KH JH AS 10S KS QS JS")
TALON = "QH JD 9C"
DEAL = dealt(*HANDS, talon=TALON)
GIFTS = [gift(1, "9C"), gift(2, "JD")]
# Seat 0 takes 90 and the marriage, seat 1 takes 30 in two tricks, and seat 2 takes nothing.
PLAY = [
    trick("AC 9C JS"),
    meld(0, "D"),
    trick("QD 9D JD"),
    trick("9H 10H JH"),
    trick("AH KH QH"),
    trick("9S QS KD"),
    trick("10C JC KS"),
    trick("AD QC 10S"),
    trick("10D KC AS"),
]

TWO_HANDS = ("AH 10H KH AC 10C KC AD 10D KD 9S", "QH JH 9H QC JC 9C QD JD 9D JS")
TWO_TALON = "AS 10S KS QS"
TWO_DEAL = dealt(*TWO_HANDS, talon=TWO_TALON)
# Seat 0 takes nine tricks worth 90 and loses the last, worth 2. The spades set aside are worth 28.
TWO_PLAY = [
    trick(f"{high}{suit} {low}{suit}")
    for suit in "HCD"
    for high, low in (("A", "9"), ("10", "J"), ("K", "Q"))
] + [trick("9S JS")]
