"""Where a hand broke the rules: in its calls, its redeal, its play, or against the score."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import combinations

from scorekeeper.rules.findings import Evidence, Finding, finding
from scorekeeper.rules.holdings import Holdings
from scorekeeper.rules.scores import Standing
from scorekeeper.rules.thousand.auction import Auction, Call
from scorekeeper.rules.thousand.cards import (
    ALL_POINTS,
    MARRIAGE_CARDS,
    MARRIAGE_WORTH,
    NINES,
    PACK,
    worth_of,
)
from scorekeeper.rules.thousand.counters import Counters
from scorekeeper.rules.thousand.entries import Redeal
from scorekeeper.rules.thousand.options import FORCED_BID, GOLDEN_CONTRACT, Rules
from scorekeeper.rules.thousand.play import Claim, Played, TrickPlay
from scorekeeper.rules.thousand.whereabouts import ASIDE, Whereabouts
from scorekeeper.rules.tricks import Duties, breaches, by_elimination, plain_doubts


def over_cap(auction: Auction, cards: Whereabouts, excused: Collection[int]) -> Iterator[Finding]:
    """The calls above a limit. Those of an `excused` seat answer to `max_bid` alone."""
    rules, contract = auction.rules, auction.contract
    if contract is None:
        return
    for call in (*auction.bids, auction.named):
        if call is None:
            continue
        if call.points > rules.max_bid:
            yield _over(call, "max_bid", rules.max_bid)
        elif call.points > ALL_POINTS and not call.dark and call.seat not in excused:
            cap = _cap_on(call, auction, cards, contract.seat)
            if call.points > cap:
                yield _over(call, "marriages", cap)


def _over(call: Call, variant: str, cap: int) -> Finding:
    evidence = Evidence(call.step)
    return finding(
        "bid_over_cap", call.seat, evidence, variant=variant, points=call.points, cap=cap
    )


def _cap_on(call: Call, auction: Auction, cards: Whereabouts, declarer: int) -> int:
    """The seat's cap, or any lower figure that is enough for the call."""
    rules, seat, highest = auction.rules, call.seat, auction.highest
    cap = 0
    if call is auction.named:
        cap = _cap(rules, call.points, lambda held: cards.may_keep(seat, held, declarer))
        if highest and highest.seat == seat:
            return max(cap, highest.points)
        if cap >= call.points:
            return cap
    # A bid rests on the cards first dealt. So may a contract whose bid went unrecorded.
    return max(cap, _cap(rules, call.points, lambda held: cards.may_be_dealt(seat, held, declarer)))


def _cap(rules: Rules, enough: int, may_hold: Callable[[Collection[str]], bool]) -> int:
    if rules.bid_cap == "none":
        return rules.max_bid
    suits = []
    for suit in rules.marriages:
        if may_hold(MARRIAGE_CARDS[suit]):
            if rules.bid_cap == "any_marriage" or ALL_POINTS + MARRIAGE_WORTH[suit] >= enough:
                return enough
            suits.append(suit)
    worths = (
        worth_of(together)
        for size in range(1, len(suits) + 1)
        for together in combinations(suits, size)
        if size == 1 or may_hold([card for suit in together for card in MARRIAGE_CARDS[suit]])
    )
    return ALL_POINTS + max(worths, default=0)


def review_redeal(
    redeal: Redeal, step: int, rules: Rules, cards: Whereabouts, declarer: int | None
) -> Iterator[Finding]:
    """`declarer` is None until the auction is known to be over."""
    reason, dealing = redeal.reason, cards.dealing
    claimants = [seat for seat in cards.seats.playing if redeal.seat in (None, seat)]
    limit = None
    if reason == "four_nines":
        founded = any(_may_hold_nines(cards, seat, declarer) for seat in claimants)
    elif reason == "weak_hand":
        limit = rules.redeal_hand_below
        hands = (dealing.candidates(seat) for seat in claimants)
        founded = any(_fewest_points(hand, dealing.hand_size) < limit for hand in hands)
    elif reason == "weak_talon":
        limit = rules.redeal_talon_below
        # Two players may have dealt two talons of two.
        size = len(cards.taken or cards.discard) or min(cards.seats.count, 3)
        founded = _fewest_points(cards.taken or dealing.candidates(ASIDE), size) < limit
    else:
        return
    if limit == 0:
        yield finding("rule_not_in_use", redeal.seat, Evidence(step), variant=reason)
    elif not founded:
        evidence = (Evidence(step), Evidence(0))
        yield finding("redeal_unfounded", redeal.seat, *evidence, variant=reason, limit=limit)


def _may_hold_nines(cards: Whereabouts, seat: int, declarer: int | None) -> bool:
    """As dealt, or with the help of the talon or a gift."""
    if cards.may_be_dealt(seat, NINES, declarer):
        return True
    if declarer is None:
        exchanged = bool(cards.taken or cards.holder)
        return exchanged and any(cards.may_keep(seat, NINES, d) for d in cards.seats.playing)
    return cards.may_keep(seat, NINES, declarer)


def _fewest_points(cards: Iterable[str], count: int) -> int:
    return sum(sorted(PACK.worth[card] for card in cards)[:count])


def false_marriages(play: TrickPlay) -> dict[Claim, Finding]:
    """The claims of which a card is known to have been elsewhere."""
    false = {}
    believed: dict[int, tuple[str, ...]] = {}
    for claim in play.claims:
        # A seat's marriages are judged together: one unrecorded gift cannot complete two.
        cards = (*believed.get(claim.seat, ()), *MARRIAGE_CARDS[claim.suit])
        missing = _missing_card(play, claim)
        if not missing and play.cards.may_keep(claim.seat, cards, play.declarer):
            believed[claim.seat] = cards
            continue
        evidence = [Evidence(claim.step)]
        if missing in play.gone:
            evidence.append(Evidence(play.tricks[play.gone[missing]].step, missing))
        elif missing:
            evidence.append(Evidence(play.cards.proof_of(missing), missing))
        variant = "card" if missing else "cards"
        false[claim] = finding(
            "marriage_not_held",
            claim.seat,
            *evidence,
            variant=variant,
            suit=claim.suit,
            card=missing,
        )
    return false


def known_holdings(play: TrickPlay, false: dict[Claim, Finding]) -> Holdings:
    """A false marriage shows nothing, so that it cannot prove a revoke."""
    holdings = Holdings(play.cards.seats.count)
    for trick in play.tricks:
        for seat, card in zip(trick.seats, trick.cards, strict=True):
            holdings.play(seat, card, trick.number, trick.step)
    if play.finished:
        return holdings
    # A played card is its own proof. The rest need the deal, the exchange or a marriage.
    for seat in play.cards.seats.playing:
        for card in play.cards.surely_kept(seat, play.declarer):
            if card not in play.gone:
                holdings.show(seat, (card,), play.cards.proof_of(card))
    for claim in play.claims:
        if claim not in false:
            unplayed = (card for card in MARRIAGE_CARDS[claim.suit] if card not in play.gone)
            holdings.show(claim.seat, unplayed, claim.step)
    return holdings


def illegal_cards(play: TrickPlay, holdings: Holdings) -> list[Finding]:
    duties = Duties(play.rules.must_trump, "always" if play.rules.must_beat else "never")
    found = [each for trick in play.tricks for each in breaches(trick, holdings, PACK, duties)]
    if play.finished:
        return found
    cards, known = play.cards, holdings.everyone_before(0)
    seen = set(cards.set_aside()).union(*known)
    unseen = {card: 1 for card in PACK.cards if card not in seen}
    gaps = [
        gap
        for seat in cards.seats.playing
        for gap in cards.gaps(seat, known[seat], unseen, play.declarer)
    ]
    doubts = plain_doubts(play.tricks, unseen, PACK, duties)
    return [*found, *by_elimination(doubts, gaps, unseen, found)]


def _missing_card(play: TrickPlay, claim: Claim) -> str:
    """A card of the marriage that the seat cannot have held on declaring it, if there is one."""
    cards = MARRIAGE_CARDS[claim.suit]
    for card in cards:
        if not play.cards.may_keep(claim.seat, (card,), play.declarer):
            return card
    first = min(
        (card for card in cards if card in play.gone), key=play.gone.__getitem__, default=""
    )
    if not first:
        return ""
    trick = play.tricks[play.gone[first]]
    if claim.trick is None:
        # Its meld may have gone unrecorded, but only before a trick that it led.
        return "" if trick.cards[0] == first else first
    return first if trick.number < claim.trick else ""


def review_hand(rules: Rules, standing: Standing[Counters], hand: Played) -> Iterator[Finding]:
    if not rules.negative_may_bid:
        for call in _free_calls(hand, golden=standing.counters.golden_left > 0):
            if (total := standing.totals[call.seat]) < 0:
                evidence = Evidence(call.step)
                yield finding(
                    "negative_bidder", call.seat, evidence, points=call.points, total=total
                )
    if (contract := hand.contract) is None:
        return
    due = hand.seats.first_bidder
    if standing.counters.golden_left and (contract.seat, contract.points) != (due, GOLDEN_CONTRACT):
        evidence = Evidence(contract.step)
        yield finding("golden_contract", contract.seat, evidence, points=contract.points, due=due)
    # A concession after a trick, or in the dark, has been found by the hand itself.
    unexamined = hand.given_up and not (hand.gone or contract.dark)
    if unexamined and (bar := concession_bar(rules, standing, contract.seat)):
        yield finding("concession_barred", contract.seat, Evidence(hand.last_step), variant=bar)


def concession_bar(rules: Rules, standing: Standing[Counters], seat: int) -> str | None:
    """What in the score, if anything, forbids a seat to concede."""
    if standing.counters.golden_left:
        return "golden"
    if rules.barrel == "off":
        return None
    if standing.totals[seat] >= rules.barrel_at:
        return "barrel"
    anyone = rules.concession_barred == "anyone_on_barrel"
    return "others_barrel" if anyone and max(standing.totals) >= rules.barrel_at else None


def _free_calls(hand: Played, *, golden: bool) -> Iterator[Call]:
    """The bids that were not forced, and the contract of a seat that must have made one."""
    first_bidder = hand.seats.first_bidder
    forced = (FORCED_BID, GOLDEN_CONTRACT) if golden else (FORCED_BID,)
    for bid in hand.bids:
        if bid.seat != first_bidder or bid.points not in forced:
            yield bid
    contract = hand.contract
    if contract and contract.seat not in (first_bidder, *(bid.seat for bid in hand.bids)):
        yield contract
