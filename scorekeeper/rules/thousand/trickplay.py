"""The tricks and marriages of a hand, as they are played."""

from collections.abc import Collection

from msgspec import Struct

from scorekeeper.rules import tricks
from scorekeeper.rules.findings import Evidence, Finding, finding
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.thousand.entries import Marriage, Meld, Trick
from scorekeeper.rules.thousand.options import Rules
from scorekeeper.rules.thousand.pack import MARRIAGE_CARDS, PACK, MarriageSuit, trick_count
from scorekeeper.rules.thousand.whereabouts import Whereabouts


class Claim(Struct, frozen=True):
    """A marriage, and the index of the entry that declared it."""

    step: int
    seat: int
    suit: MarriageSuit
    # The trick that it was to lead, or None if only the result tells of it.
    trick: int | None


class TrickPlay:
    def __init__(
        self, rules: Rules, cards: Whereabouts, declarer: int, findings: list[Finding]
    ) -> None:
        self.rules = rules
        self.cards = cards
        self.declarer = declarer
        self.findings = findings
        self.leader = declarer
        self.trump: str | None = None
        self.tricks: list[tricks.Trick] = []
        self.claims: list[Claim] = []
        # Each card played, with the number of its trick.
        self.gone: dict[str, int] = {}
        self.won = [0] * cards.seats.count
        self.points = [0] * cards.seats.count
        self._to_be_led: list[Claim] = []

    @property
    def finished(self) -> bool:
        return len(self.tricks) == trick_count(self.cards.seats.count)

    def may_declare(self, seat: int) -> bool:
        opens = self.rules.first_lead_marriage and not self.tricks and seat == self.declarer
        return opens or self.won[seat] > 0

    def meld(self, meld: Meld, step: int) -> None:
        claim = Claim(step, meld.seat, meld.suit, len(self.tricks))
        self._declare(claim, early=not self.may_declare(meld.seat))
        self._to_be_led.append(claim)
        if meld.suit != "aces":
            self.trump = meld.suit

    def trick(self, trick: Trick, step: int) -> None:
        cards, number, gone = trick.cards, len(self.tricks), self.gone
        leader = self.leader if trick.leader is None else trick.leader
        seats = self.cards.seats.round_from[leader]
        for seat, card in zip(seats, cards, strict=True):
            if card in gone:
                raise Impossible("card_played_twice", card=card)
            if card not in PACK.worth:
                raise Impossible("card_not_in_pack", card=card)
            self.cards.play(seat, card, self.declarer)
            gone[card] = number
        if leader != self.leader:
            evidence = Evidence(step, cards[0])
            self.findings.append(
                finding("out_of_turn", leader, evidence, variant="lead", due=self.leader)
            )
        while self._to_be_led:
            claim = self._to_be_led.pop(0)
            if claim.seat != leader or cards[0] not in MARRIAGE_CARDS[claim.suit]:
                self._find("marriage_not_led", claim, Evidence(step, cards[0]))
        self.leader = winner = seats[tricks.winning_place(cards, self.trump, PACK)]
        self.won[winner] += 1
        self.points[winner] += PACK.points(cards)
        self.tricks.append(tricks.Trick(number, step, seats, cards, self.trump, winner))

    def finish(
        self, marriages: tuple[Marriage, ...], trickless: Collection[int], step: int
    ) -> None:
        """Take in the marriages of a result, which may repeat those melded."""
        for claim in self._to_be_led:
            if claim.seat != self.leader:
                self._find("marriage_not_led", claim)
        melded = {(claim.seat, claim.suit) for claim in self.claims}
        for marriage in marriages:
            seat, suit = marriage.seat, marriage.suit
            if (seat, suit) in melded:
                melded.remove((seat, suit))
                continue
            # Without a trick there is one lead at most: the declarer's first.
            opens = self.rules.first_lead_marriage and seat == self.declarer
            one_lead = opens and all(claim.seat != seat for claim in self.claims)
            self._declare(Claim(step, seat, suit, None), early=seat in trickless and not one_lead)

    def _declare(self, claim: Claim, *, early: bool) -> None:
        if any(earlier.suit == claim.suit for earlier in self.claims):
            raise Impossible("marriage_twice", suit=claim.suit)
        self.claims.append(claim)
        if early:
            self._find("marriage_too_early", claim)
        if claim.suit == "aces" and not self.rules.ace_marriage:
            self._find("rule_not_in_use", claim, variant="aces")

    def _find(self, code: str, claim: Claim, /, *evidence: Evidence, **values: object) -> None:
        self.findings.append(
            finding(code, claim.seat, Evidence(claim.step), *evidence, suit=claim.suit, **values)
        )
