"""Random legal Pinochle. Each card here is an object, so twins are told apart as at a table."""

from dataclasses import dataclass, field

from tests.rules.table import event

ORDER = "A 10 K Q J 9 8 7".split()
WORTH = {"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2}


@dataclass(eq=False)
class Card:
    rank: str
    suit: str
    # The points of the best meld that it has been in, by class.
    melded: dict = field(default_factory=dict)

    @property
    def face(self):
        return self.rank + self.suit


def house_rules(rng, seats):
    return {
        "pack": rng.choice([48, 64]),
        "target": rng.choice([0, 300, 500, 1000, 1000]),
        "both_reach": rng.choice(["extend", "higher"]),
        "rounding": rng.choice(["seven_up", "none"]),
        "double_pinochle": rng.choice([300, 80]),
    }


def hand(rng, game, dealer):
    play = Play(rng, game.table.rules, dealer)
    play.to_the_end()
    return play.finely(), play.coarsely()


def faces(cards):
    return [card.face for card in cards]


def takes(reply, led, trump):
    if reply.suit == led.suit:
        return ORDER.index(reply.rank) < ORDER.index(led.rank)
    return reply.suit == trump


def melds_under(trump):
    """(name, class, points, faces), best first."""
    melds = [
        ("double_pinochle", "C", 300, ["QS", "QS", "JD", "JD"]),
        ("run", "A", 150, [rank + trump for rank in ORDER[:5]]),
        ("royal_marriage", "A", 40, ["K" + trump, "Q" + trump]),
        ("pinochle", "C", 40, ["QS", "JD"]),
    ]
    arounds = [("aces", "A", 100), ("kings", "K", 80), ("queens", "Q", 60), ("jacks", "J", 40)]
    melds += [(name, "B", points, [rank + s for s in "SCDH"]) for name, rank, points in arounds]
    return melds + [("marriage", "A", 20, ["K" + s, "Q" + s]) for s in "SCDH" if s != trump]


class Play:
    def __init__(self, rng, rules, dealer):
        self.rng, self.rules, self.dealer = rng, rules, dealer
        ranks = ORDER[: rules.pack // 8]
        pack = [Card(rank, suit) for rank in ranks for suit in "SCDH" * 2]
        rng.shuffle(pack)
        if rng.random() < 0.4:
            # A lucky deal, since melds that share cards are otherwise rare.
            pack.sort(key=lambda card: rng.random() - 0.7 * (card.rank in "KQJ"))
        self.hands, self.stock = [pack[:12], pack[12:24]], pack[24:]
        rng.shuffle(self.hands)
        self.dealt = [faces(cards) for cards in self.hands]
        # The turned card lies at the bottom of the stock.
        self.turned, self.trump = self.stock[0].face, self.stock[0].suit
        self.dix = ranks[-1] + self.trump
        if self.turned == self.dix:
            self.stock[0].melded["dix"] = 10
        self.events, self.pinochles = [], set()
        self.card_points, self.meld_points = [0, 0], [0, 0]
        self.claimant = None

    def to_the_end(self):
        leader = 1 - self.dealer
        while self.hands[0]:
            if self.rules.target and self.rng.random() < 0.003:
                self.claimant = self.rng.randrange(2)
                return
            leader = self.trick(leader)
            if self.stock:
                for lay in self.rng.sample([self.meld, self.show_dix], 2):
                    lay(leader)
                for seat in (leader, 1 - leader):
                    self.hands[seat].append(self.stock.pop())
        self.card_points[leader] += 10

    def trick(self, leader):
        led = self.give_up(leader, self.hands[leader])
        reply = self.give_up(1 - leader, self.replies(self.hands[1 - leader], led))
        stated = {"leader": leader} if self.rng.random() < 0.5 else {}
        self.events.append(event("trick", cards=faces([led, reply]), **stated))
        winner = 1 - leader if takes(reply, led, self.trump) else leader
        self.card_points[winner] += WORTH.get(led.rank, 0) + WORTH.get(reply.rank, 0)
        return winner

    def replies(self, held, led):
        if self.stock:
            return held
        following = [card for card in held if card.suit == led.suit]
        higher = [card for card in following if takes(card, led, self.trump)]
        if led.suit == self.trump and higher:
            return higher
        return following or [card for card in held if card.suit == self.trump] or held

    def give_up(self, seat, allowed):
        """Court cards tend to be kept back for melds."""
        weights = [1 if card.rank in "KQJ" else 4 for card in allowed]
        card = self.rng.choices(allowed, weights)[0]
        self.hands[seat].remove(card)
        return card

    def meld(self, seat):
        melds = melds_under(self.trump)
        self.rng.shuffle(melds)
        for name, group, points, wanted in melds:
            cards = self.cards_for(seat, group, points, wanted)
            if cards and not all(card.melded for card in cards):
                for card in cards:
                    card.melded[group] = points
                self.score(seat, name, points, cards)
                return

    def cards_for(self, seat, group, points, wanted):
        free = [card for card in self.hands[seat] if card.melded.get(group, 0) < points]
        self.rng.shuffle(free)
        cards = []
        for face in wanted:
            card = next((c for c in free if c.face == face and c not in cards), None)
            if card is None:
                return None
            cards.append(card)
        return cards

    def show_dix(self, seat):
        held = self.hands[seat]
        dix = next((card for card in held if card.face == self.dix and not card.melded), None)
        if dix:
            dix.melded["dix"] = 10
            exchange = self.rng.random() < 0.7
            if exchange:
                held[held.index(dix)], self.stock[0] = self.stock[0], dix
            self.score(seat, "dix", 10, [dix], exchange=exchange)

    def score(self, seat, name, points, cards, **more):
        if name == "double_pinochle":
            points = self.rules.double_pinochle - 40 * (seat in self.pinochles)
        if name == "pinochle":
            self.pinochles.add(seat)
        self.meld_points[seat] += points
        self.events.append(event("meld", seat=seat, name=name, cards=faces(cards), **more))

    def finely(self):
        hands = [cards if self.rng.random() < 0.5 else None for cards in self.dealt]
        events = [event("deal", dealer=self.dealer, turned=self.turned, hands=hands)]
        for each in self.events:
            omitted = self.rng.choice(["name", "cards", None]) if each["type"] == "meld" else None
            events.append(without(each, omitted))
        if self.claimant is not None:
            events.append(event("declare_out", seat=self.claimant))
        return events

    def coarsely(self):
        turned = self.turned if self.turned == self.dix or self.rng.random() < 0.5 else None
        events = [event("deal", dealer=self.dealer, turned=turned)]
        counts = {"card_points": list(self.card_points)}
        if self.rng.random() < 0.3:
            counts["meld_points"] = self.meld_points
        else:
            events += [without(each, "cards") for each in self.events if each["type"] == "meld"]
        if self.claimant is not None:
            return [*events, event("declare_out", seat=self.claimant, **counts)]
        counts["card_points"][self.rng.randrange(2)] = None
        return [*events, event("result", **counts)]


def without(fields, name):
    return {key: value for key, value in fields.items() if key != name}


def spoken(entries, game, row):
    """The form takes a meld by its name."""
    for meld in row.reading.summary.melds:
        if entries[meld.step]["type"] == "meld":
            entries[meld.step] |= {"name": meld.name, "cards": None}
    return entries
