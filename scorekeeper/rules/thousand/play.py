"""The tricks, marriages and card points of a hand, and the summary that they come to."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from scorekeeper.rules import tricks
from scorekeeper.rules.findings import Evidence, Finding, finding
from scorekeeper.rules.hand import Summary
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.thousand.auction import Call, Seats
from scorekeeper.rules.thousand.cards import (
    ALL_POINTS,
    MARRIAGE_CARDS,
    PACK,
    MarriageSuit,
    talon_size,
    trick_count,
    worth_of,
)
from scorekeeper.rules.thousand.entries import Marriage, Meld, Result, Trick
from scorekeeper.rules.thousand.options import Rules
from scorekeeper.rules.thousand.whereabouts import Whereabouts

Phase = Literal["auction", "exchange", "play", "closed"]
Ending = Literal["made", "failed", "conceded", "cross"]


# How far the sum of a table's rounded calls may be from 120.
_CALLED_MARGIN = 10
# Under any way of counting, no talon is worth more than the better of these.
_BEST_TALONS = (("AS", "AC", "AD"), ("AH", "KH", "QH"))


class Claim(Struct, frozen=True):
    """A marriage, and the index of the entry that declared it."""

    step: int
    seat: int
    suit: MarriageSuit
    # The trick that it was to lead, or None if only the result tells of it.
    trick: int | None


class Tally(Struct, frozen=True):
    """What the seats are counted to have taken: their card points, and who took no trick."""

    card_points: tuple[int, ...]
    trickless: tuple[int, ...]
    # With two players and every trick recorded: who got the unplayed cards, and their points.
    set_aside: tuple[int, int] | None = None


class Played(Summary, frozen=True):
    seats: Seats
    phase: Phase
    bids: tuple[Call, ...]
    passed: tuple[int, ...]
    highest: Call | None
    # None until it is named, or until play shows that the winning bid stands.
    contract: Call | None
    # Who is to call, or after the auction to lead.
    due: int | None
    talon: tuple[str, ...] | None
    # A resting dealer's, before rounding, if known.
    talon_points: int | None
    # What has been recorded of the exchange.
    taken: tuple[str, ...]
    discard: tuple[str, ...]
    gifts: tuple[tuple[int, str], ...]
    # The recorded play.
    marriages: tuple[Claim, ...]
    trump: str | None
    gone: tuple[str, ...]
    tricks: tuple[int, ...]
    # So far, while the hand is open.
    tally: Tally
    ending: Ending | None
    # The table said whether the contract was made.
    called: bool
    last_step: int

    def marriage_points(self, seat: int) -> int:
        return worth_of(claim.suit for claim in self.marriages if claim.seat == seat)

    def points(self, seat: int) -> int:
        return self.tally.card_points[seat] + self.marriage_points(seat)

    @property
    def given_up(self) -> bool:
        return self.ending in ("conceded", "cross")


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


def leeway(rules: Rules) -> int:
    """How far the others' rounded calls may leave the declarer's points from the truth."""
    return 10 if rules.rounds_to_tens else 4


def count_tricks(play: TrickPlay) -> Tally:
    points, seats = list(play.points), play.cards.seats
    trickless = tuple(seat for seat in sorted(seats.playing) if not play.won[seat])
    if seats.count != 2:
        return Tally(tuple(points), trickless)
    taker = play.declarer if play.rules.set_aside == "declarer" else play.leader
    unplayed = ALL_POINTS - sum(points)
    points[taker] += unplayed
    return Tally(tuple(points), trickless, (taker, unplayed))


def read_result(result: Result, play: TrickPlay) -> Tally:
    seats, called = play.cards.seats, result.made is not None
    points = _card_points(result)
    if seats.resting is not None and points[seats.resting]:
        raise Impossible("dealer_rests", seat=seats.resting)
    trickless = []
    for seat in sorted(seats.playing):
        # Rounded calls blur every figure, and most of all the one that is left over.
        inferred = called and result.card_points[seat] is None
        blur = leeway(play.rules) if inferred else min(leeway(play.rules), 5) * called
        least, most = _set_aside_range(play, seat)
        recorded = play.points[seat] + least
        if points[seat] + blur < recorded:
            refusal = Impossible("below_recorded_tricks", seat=seat, recorded=recorded)
            raise refusal.at("card_points", seat)
        if inferred:
            points[seat] = max(points[seat], recorded)
        if result.no_tricks is None:
            if not (points[seat] or play.won[seat] or inferred):
                trickless.append(seat)
        elif seat in result.no_tricks:
            if play.won[seat] or points[seat] > most + blur * (inferred or most > 0):
                raise Impossible("trickless_with_points", seat=seat).at("card_points", seat)
            trickless.append(seat)
    return Tally(tuple(points), tuple(trickless))


def talon_points(rules: Rules, talon: tuple[str, ...] | None, stated: int | None) -> int | None:
    """A resting dealer's points before rounding, or None if they are not known."""
    if rules.resting_dealer == "none":
        return 0
    if talon:
        counted = rules.talon_points(talon)
        if stated not in (None, counted):
            refusal = Impossible("talon_points_differ", counted=counted, given=stated)
            raise refusal.at("talon_points")
        return counted
    if stated and stated > (most := max(map(rules.talon_points, _BEST_TALONS))):
        raise Impossible("talon_points_too_many", most=most, given=stated).at("talon_points")
    return stated


def _card_points(result: Result) -> list[int]:
    stated = sum(filter(None, result.card_points))
    margin = 0 if result.made is None else _CALLED_MARGIN
    short = None not in result.card_points and stated < ALL_POINTS - margin
    if short or stated > ALL_POINTS + margin:
        raise Impossible("card_points_sum", given=stated)
    rest = max(ALL_POINTS - stated, 0)
    return [rest if points is None else points for points in result.card_points]


def _set_aside_range(play: TrickPlay, seat: int) -> tuple[int, int]:
    """The least and the most card points that come to a seat without winning a trick."""
    if play.cards.seats.count != 2 or play.rules.set_aside != "declarer" or seat != play.declarer:
        return 0, 0
    known = play.cards.set_aside()
    least = PACK.points(known)
    return least, least + PACK.worth["AS"] * (talon_size(2) - len(known))
