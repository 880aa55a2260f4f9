"""Whether the known cards allow the reason given for a redeal."""

from collections.abc import Iterable, Iterator

from scorekeeper.rules.findings import Evidence, Finding, finding
from scorekeeper.rules.thousand.dealing import ASIDE
from scorekeeper.rules.thousand.entries import Redeal
from scorekeeper.rules.thousand.options import Rules
from scorekeeper.rules.thousand.pack import NINES, PACK
from scorekeeper.rules.thousand.whereabouts import Whereabouts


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
