"""A table for the Joker games, at which a test says only what matters to it."""

from tests.rules.table import Table, event


def trick(cards, *calls, **fields):
    """A call is its words in order: "high", or "low D", or "high D highest"."""
    said = [dict(zip(("as", "suit", "demand"), call.split(), strict=False)) for call in calls]
    return event("trick", cards=cards.split(), **({"calls": said} if said else {}), **fields)


def won_by(seat):
    return event("trick", winner=seat)


def bid(seat, tricks):
    return event("bid", seat=seat, tricks=tricks)


def result(*tricks):
    return event("result", tricks=tricks)


class BidTable(Table):
    def opening(self, bids, **deal):
        """The deal that is due and its bids, given per seat. The last seat deals first."""
        seats, due = len(bids), self.next["dealer"]
        deal = {"dealer": seats - 1 if due is None else due, "size": self.next["size"], **deal}
        if "hands" in deal:
            deal["hands"] = [cards and cards.split() for cards in deal["hands"]]
        order = [(deal["dealer"] + turn) % seats for turn in range(1, seats + 1)]
        return [event("deal", **deal), *(bid(seat, bids[seat]) for seat in order)]

    def play(self, bids, tricks, **deal):
        return self.record(*self.opening(bids, **deal), result(*tricks))

    def deal(self, **deal):
        """Open a hand in which everyone passes."""
        self.record(*self.opening([0] * self.game.table.seats, **deal))
        return self

    def on_paper(self, hands_played, totals=None):
        totals = totals or [0] * len(self.totals)
        self.record(event("carry_over", totals=totals, hands_played=hands_played))
        return self

    def details(self, row=-1):
        scored = self.game.rows[row]
        return self.kind.details(self.game.table, scored.before.standing, scored.reading.summary)

    def workings(self):
        row = self.game.rows[-1]
        workings = self.kind.workings(self.game.table, row.before.standing, row.reading.summary)
        return [self.phrasebooks()[0].working(each) for each in workings]

    def evidence(self):
        """Of the game's only finding, as (entry, card)."""
        [(_, found)] = self.game.findings()
        return [(each.step, each.card) for each in found.evidence]

    def trick_winner(self):
        return self.steps()[len(self.game.rows[-1].row.entries) - 1].winner


def joker(players=4, preset=None, **rules):
    return BidTable("joker", players, preset, **rules)


def joker54(players=3, **rules):
    return BidTable("joker54", players, **rules)
