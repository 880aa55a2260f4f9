"""What can be wrong with a meld. A fault is a finding's code, and the variant of its wording."""

from collections.abc import Iterator

from scorekeeper.rules.canasta.meld import CANASTA_SIZE, THREES, WILD_MELD, Meld
from scorekeeper.rules.canasta.options import Rules

Fault = tuple[str, str | None]


def faults_of(meld: Meld, rules: Rules) -> Iterator[Fault]:
    """Those that show in a meld as it lies, however it was built."""
    yield from _shortfalls(meld, rules)
    yield from _excesses(meld, rules)


def faults_of_laying(before: Meld, after: Meld, rules: Rules, *, opening: bool) -> Iterator[Fault]:
    """Those of one entry's cards. An old fault is not found again for a sound addition."""
    if not before.cards:
        yield from _shortfalls(after, rules)
    if after.wilds > before.wilds or after.name == THREES:
        yield from list(_excesses(after, rules)) or _untimely_wilds(before, after, rules, opening)


def _is_wild_meld(meld: Meld, rules: Rules) -> bool:
    return meld.name == WILD_MELD and rules.wild_canasta


def _shortfalls(meld: Meld, rules: Rules) -> Iterator[Fault]:
    if meld.is_sequence and not rules.sequences:
        yield "rule_not_in_use", "sequence"
    if len(meld.cards) < 3:
        yield "meld_too_short", None
    if meld.naturals < 2 and not _is_wild_meld(meld, rules):
        yield "too_few_naturals", None


def _excesses(meld: Meld, rules: Rules) -> Iterator[Fault]:
    if meld.name == THREES:
        if meld.wilds or len(meld.cards) > 4:
            yield "black_threes_melded", "with_wild" if meld.wilds else "over_four"
    elif _is_wild_meld(meld, rules):
        if meld.wilds > CANASTA_SIZE:
            yield "too_many_wilds", "over_seven"
    elif meld.wilds > (2 if rules.strict_wilds else 3):
        yield "too_many_wilds", "over_two" if rules.strict_wilds else "over_three"
    elif meld.wilds > meld.naturals and not rules.wilds_may_outnumber:
        yield "too_many_wilds", "outnumber"


def _untimely_wilds(before: Meld, after: Meld, rules: Rules, opening: bool) -> Iterator[Fault]:
    if not rules.strict_wilds or not after.wilds or _is_wild_meld(after, rules):
        return
    if before.is_complete:
        yield "too_many_wilds", "on_canasta"
    elif not opening and after.naturals < 5:
        yield "too_many_wilds", "under_five"
