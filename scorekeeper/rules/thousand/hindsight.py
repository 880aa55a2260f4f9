"""What the whole record shows of each hand's cards, and the faults that only this can prove."""

from collections.abc import Iterator

from scorekeeper.rules.findings import Evidence, Finding, finding
from scorekeeper.rules.holdings import Holdings
from scorekeeper.rules.thousand.pack import MARRIAGE_CARDS, PACK
from scorekeeper.rules.thousand.trickplay import Claim, TrickPlay
from scorekeeper.rules.tricks import Duties, breaches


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


def illegal_cards(play: TrickPlay, holdings: Holdings) -> Iterator[Finding]:
    duties = Duties(play.rules.must_trump, "always" if play.rules.must_beat else "never")
    for trick in play.tricks:
        yield from breaches(trick, holdings, PACK, duties)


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
