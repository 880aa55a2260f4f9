"""Random legal play of Thousand, written from the rules and sharing no code with the kind."""

from tests.rules.table import event

POINTS = {"9": 0, "J": 2, "Q": 3, "K": 4, "10": 10, "A": 11}
PACK = [rank + suit for suit in "SCDH" for rank in POINTS]
WORTH = {"S": 40, "C": 60, "D": 80, "H": 100, "aces": 200}
OPTIONS = {
    "target": [1000, 1001],
    "first_bidder": ["left", "dealer"],
    "bid_step": [5, 10],
    "bid_cap": ["marriages", "any_marriage", "none"],
    "max_bid": [300, 140, 400],
    "rounding": ["nearest_5", "tens_up", "tens_down", "none"],
    "bolt_count": ["cumulative", "consecutive"],
    "bolt_penalty": ["minus_120", "reset", "off"],
    "barrel": ["capped", "capped", "lock", "off"],
    "barrel_at": [880, 800, 150],
    "barrel_tries": [3, 1, 0],
    "barrel_penalty": [120, 50],
    "barrel_failure": ["try", "lose_contract"],
    "barrel_collision": ["knock_off", "share"],
    "falls_to_zero": [3, 1, 0],
    "dump_truck": ["plus_555", "both", "off"],
    "concession_cost": ["contract", "free"],
    "concession_pays": ["sixty", "half"],
    "concession_third": ["off", "cumulative", "consecutive"],
    "concession_barred": ["barrel_player", "anyone_on_barrel"],
    "dark": ["declarer", "everyone", "off"],
    "golden_round": [False, False, True],
    "golden_failure": ["keep", "reset", "replay"],
    "redeal_hand_below": [14, 20, 0],
    "redeal_talon_below": [5, 8, 0],
    "resting_dealer": ["card_points", "aces_40", "aces_50", "none"],
    "set_aside": ["last_trick", "declarer"],
    "stake": [0, 10],
} | dict.fromkeys(
    "negative_may_bid must_trump must_beat first_lead_marriage ace_marriage barrel_leap"
    " concession_first_free cross".split(),
    (True, False),
)


def house_rules(rng, seats):
    rules = {name: rng.choice(values) for name, values in OPTIONS.items()}
    return rules | ({"first_bidder": "left"} if seats == 4 else {})


def hand(rng, game, dealer):
    played = RandomHand(rng, game, dealer)
    left_out = {part for part in PARTS if rng.random() < 0.25}
    return played.finely(left_out), played.coarsely()


PARTS = ("hands", "one_hand", "dealt_talon", "auction", "talon", "gifts", "one_gift")


def points_of(cards):
    return sum(POINTS[card[:-1]] for card in cards)


def cards_of(marriage):
    return (
        {"A" + suit for suit in "SCDH"} if marriage == "aces" else {"K" + marriage, "Q" + marriage}
    )


def power(card, led, trump):
    return card[-1] == trump, card[-1] == led, POINTS[card[:-1]]


class RandomHand:
    """One hand. With `revoke`, a player fails to follow suit once, and is kept as `revoker`."""

    def __init__(self, rng, game, dealer, revoke=False):
        self.rng, self.rules, self.totals = rng, game.table.rules, game.totals
        self.count, self.dealer = game.table.seats, dealer
        self.golden = game.upcoming()["golden"]
        self.wants_revoke, self.revoker = revoke, None
        first = dealer if self.rules.first_bidder == "dealer" else dealer + 1
        self.players = [(first + at) % self.count for at in range(min(self.count, 3))]
        self._deal()
        self._bid()
        self._exchange()
        self.play, self.melds, self.won = [], [], {seat: [] for seat in self.players}
        self.conceded = not revoke and self._may_concede() and rng.random() < 0.15
        if self.conceded:
            self.play.append(event("concede", cross=self.rules.cross and rng.random() < 0.5))
        else:
            self._play()

    def finely(self, left_out=()):
        hands = [self.dealt.get(seat, []) for seat in range(self.count)]
        if "one_hand" in left_out:
            hands[self.rng.choice(self.players)] = None
        # A resting dealer's score needs the talon from one entry or the other.
        hide_talon = "dealt_talon" in left_out and (self.count < 4 or "talon" not in left_out)
        deal = event(
            "deal",
            dealer=self.dealer,
            hands=None if "hands" in left_out else hands,
            talon=None if hide_talon else self.talon,
        )
        exchange = [] if "gifts" in left_out else self.given["one_gift" in left_out :]
        if "talon" not in left_out:
            exchange = [*exchange, event("talon", cards=self.taken)]
        if "auction" in left_out or self.contract != self.bid or self.rng.random() < 0.5:
            exchange = [*exchange, self._contract()]
        self.rng.shuffle(exchange)
        return [deal, *([] if "auction" in left_out else self.calls), *exchange, *self.play]

    def coarsely(self):
        opening = [event("deal", dealer=self.dealer), self._contract()]
        if self.conceded:
            return [*opening, *self.play]
        points = [points_of(self.won.get(seat, ())) for seat in range(self.count)]
        if self.count == 2:
            taker = self.declarer if self.rules.set_aside == "declarer" else self.leader
            points[taker] += 120 - sum(points)
        points[self.rng.choice(self.players)] = None
        result = event(
            "result",
            card_points=points,
            marriages=[{"seat": seat, "suit": suit} for seat, suit in self.melds],
            no_tricks=[seat for seat in self.players if not self.won[seat]],
            talon_points=self._talon_points() if self.count == 4 else None,
        )
        return [*opening, result]

    def _contract(self):
        return event("contract", seat=self.declarer, points=self.contract, dark=self.dark)

    def _talon_points(self):
        if not self.rules.resting_dealer.startswith("aces"):
            return points_of(self.talon)
        aces = len(cards_of("aces") & set(self.talon)) * int(self.rules.resting_dealer[-2:])
        return aces + sum(WORTH[suit] for suit in self._marriages(self.talon))

    def _deal(self):
        pack, size = self.rng.sample(PACK, len(PACK)), 10 if self.count == 2 else 7
        self.dealt = {seat: [pack.pop() for _ in range(size)] for seat in self.players}
        self.hands = {seat: list(cards) for seat, cards in self.dealt.items()}
        self.talon = pack

    def _marriages(self, cards):
        held = [suit for suit in WORTH if cards_of(suit) <= set(cards)]
        return [suit for suit in held if suit != "aces" or self.rules.ace_marriage]

    def _cap(self, seat, dark):
        worth = sum(WORTH[suit] for suit in self._marriages(self.hands[seat]))
        cap = self.rules.bid_cap
        if dark or cap == "none" or (cap == "any_marriage" and worth):
            return self.rules.max_bid
        return min(120 + worth, self.rules.max_bid)

    def _bid(self):
        rng, rules = self.rng, self.rules
        self.declarer, self.bid, self.dark = self.players[0], 120 if self.golden else 100, False
        self.calls = [event("bid", seat=self.declarer, points=self.bid)]
        blind = [seat for seat in self.players if rules.dark != "off" and rng.random() < 0.1]
        waiting = self.players[1:]
        while waiting:
            seat = waiting.pop(0)
            points = self.bid + rules.bid_step * rng.choice([1, 1, 2, 5])
            free = not self.golden and (rules.negative_may_bid or self.totals[seat] >= 0)
            if free and points <= self._cap(seat, seat in blind) and rng.random() < 0.45:
                # The outbid player speaks again in turn, clockwise.
                waiting.append(self.declarer)
                waiting.sort(key=lambda other, seat=seat: (other - seat) % self.count)
                self.declarer, self.bid, self.dark = seat, points, seat in blind
                self.calls.append(event("bid", seat=seat, points=points, dark=self.dark))
            else:
                self.calls.append(event("pass", seat=seat))

    def _exchange(self):
        rng, own = self.rng, self.hands[self.declarer]
        self.taken = self.talon[: rng.choice([2, 4])] if self.count == 2 else self.talon
        own += self.taken
        rng.shuffle(own)
        if self.count == 2:
            self.given = [event("discard", cards=[own.pop() for _ in self.taken])]
        else:
            others = [seat for seat in self.players if seat != self.declarer]
            self.given = [event("gift", to=seat, card=own.pop()) for seat in others]
            for gift in self.given:
                self.hands[gift["to"]].append(gift["card"])
        self.contract = self.bid
        if not self.golden and rng.random() < 0.3:
            most = max(self.bid, self._cap(self.declarer, self.dark))
            self.contract = rng.randrange(self.bid, most + 1, self.rules.bid_step)

    def _may_concede(self):
        rules = self.rules
        anyone = rules.concession_barred == "anyone_on_barrel"
        total = max(self.totals) if anyone else self.totals[self.declarer]
        return not (
            self.golden or self.dark or (rules.barrel != "off" and total >= rules.barrel_at)
        )

    def _play(self):
        self.leader, self.trump = self.declarer, None
        while self.hands[self.leader]:
            at = self.players.index(self.leader)
            order = self.players[at:] + self.players[:at]
            cards = [self._lead()]
            for seat in order[1:]:
                cards.append(self._follow(seat, cards))
            for seat, card in zip(order, cards, strict=True):
                self.hands[seat].remove(card)
            best = max(cards, key=lambda card: power(card, cards[0][-1], self.trump))
            self.play.append(event("trick", cards=cards))
            self.leader = order[cards.index(best)]
            self.won[self.leader] += cards

    def _lead(self):
        own = self.hands[self.leader]
        marriages = self._marriages(own)
        may_declare = self.won[self.leader] or (self.rules.first_lead_marriage and not self.play)
        if not (marriages and may_declare and self.rng.random() < 0.9):
            return max(self.rng.choices(own, k=3), key=lambda card: POINTS[card[:-1]])
        suit = self.rng.choice(marriages)
        self.trump = self.trump if suit == "aces" else suit
        self.melds.append((self.leader, suit))
        self.play.append(event("meld", seat=self.leader, suit=suit))
        return self.rng.choice(sorted(cards_of(suit)))

    def _follow(self, seat, cards):
        own, led = self.hands[seat], cards[0][-1]
        legal = [card for card in own if card[-1] == led]
        others = [card for card in own if card[-1] != led]
        if self.wants_revoke and legal and others and self.rng.random() < 0.3:
            self.wants_revoke, self.revoker = False, seat
            return self.rng.choice(others)
        if not legal and self.rules.must_trump:
            legal = [card for card in own if card[-1] == self.trump]
        legal = legal or own
        if self.rules.must_beat:
            best = max(power(card, led, self.trump) for card in cards)
            legal = [card for card in legal if power(card, led, self.trump) > best] or legal
        return self.rng.choice(legal)
