"""What a random player of Canasta would lay from a hand."""

ORDER = "4 5 6 7 8 9 10 J Q K A".split()
SUITS = tuple("SCDH")
RED_THREES, BLACK_THREES = ("3D", "3H"), ("3S", "3C")
WORTH = {"JK": 50, "2": 20, "A": 20} | dict.fromkeys(ORDER[4:-1], 10)


def rank(card):
    return card if card == "JK" else card[:-1]


def wilds(cards):
    return [card for card in cards if rank(card) in ("JK", "2")]


def worth(cards):
    return sum(WORTH.get(rank(card), 5) for card in cards)


class Plan:
    """Cards that a player means to lay, tried on a copy of the hand and of the side's melds.

    A meld is named by its rank, by its suit if it is a sequence, or "wild".
    """

    def __init__(self, rules, cards, melds):
        self.rules, self.cards, self.old = rules, list(cards), melds
        self.melds = {name: list(meld) for name, meld in melds.items()}
        self.laid = {}

    def lay(self, name, cards, keep):
        if cards and len(self.cards) - len(cards) >= keep:
            for card in cards:
                self.cards.remove(card)
            self.melds.setdefault(name, []).extend(cards)
            self.laid.setdefault(name, []).extend(cards)

    def lay_all(self, keep, *, opening):
        for suit in SUITS if self.rules.sequences else ():
            self.lay(suit, self.run_in(suit), keep)
        if self.rules.wild_canasta and ("wild" in self.melds or len(wilds(self.cards)) > 2):
            self.lay("wild", wilds(self.cards)[: 7 - len(self.melds.get("wild", []))], keep)
        for name in reversed(ORDER):
            cards = [card for card in self.cards if rank(card) == name]
            if name in self.melds or len(cards) > 2:
                self.lay(name, cards, keep)
            elif len(cards) == 2 and wilds(self.cards) and self.takes_wild(cards, opening):
                self.lay(name, cards + wilds(self.cards)[:1], keep)
        groups = [name for name in self.melds if name in ORDER]
        for name in sorted(groups, key=lambda name: -len(self.melds[name])):
            for card in wilds(self.cards):
                if self.takes_wild(self.melds[name], opening):
                    self.lay(name, [card], keep)
        return self

    def run_in(self, suit):
        """Cards that begin the side's one sequence in a suit, or extend it."""
        have, line = self.melds.get(suit, []), [name + suit for name in ORDER]
        for length in range(7, 2, -1):
            for start in range(len(line) - length + 1):
                run = set(line[start : start + length])
                if run.issuperset(have) and run.issubset(have + self.cards):
                    return sorted(run.difference(have))
        return []

    def takes_wild(self, meld, opening):
        wild = len(wilds(meld)) + 1
        natural = len(meld) + 1 - wild
        if wild > natural and not self.rules.wilds_may_outnumber:
            return False
        if self.rules.strict_wilds:
            return wild <= 2 and len(meld) < 7 and (opening or natural >= 5)
        return wild <= 3

    def goes_out(self):
        threes = [card for card in self.cards if card in BLACK_THREES]
        if len(threes) in (3, 4):
            self.lay("3", threes, keep=0)
        canastas = {name: meld for name, meld in self.melds.items() if len(meld) >= 7}
        natural = any(name in ORDER and not wilds(meld) for name, meld in canastas.items())
        tough = 1 if natural and not self.rules.sequences else 2
        needed = {"one": 1, "two": 2, "tough": tough}[self.rules.go_out]
        return len(self.cards) <= 1 and len(canastas) >= needed

    def points(self):
        return sum(map(worth, self.laid.values()))

    def entries(self):
        for name, cards in self.laid.items():
            if name in SUITS and name in self.old:
                yield {"cards": cards, "suit": name}
            elif name in ORDER and wilds(cards) == cards:
                yield {"cards": cards, "rank": name}
            else:
                yield {"cards": cards}
