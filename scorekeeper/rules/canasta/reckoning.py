"""Reads a result against the packs and against what the hand's entries recorded."""

from collections import Counter
from collections.abc import Iterable, Sequence

from scorekeeper.rules.canasta.cards import RANK_POINTS, RED_THREES
from scorekeeper.rules.canasta.meld import CANASTA_SIZE, Meld
from scorekeeper.rules.canasta.options import Rules
from scorekeeper.rules.canasta.result import Result, SideResult
from scorekeeper.rules.canasta.tableau import Tableau
from scorekeeper.rules.canasta.tally import Melded, Tally, count_melds, points_in_hand
from scorekeeper.rules.refusals import Impossible

_CHEAPEST_CANASTA = CANASTA_SIZE * RANK_POINTS["4"]


def reckon(result: Result, recorded: Sequence[Tally], rules: Rules) -> tuple[Tally, ...]:
    """Each side's final tally, or `Impossible`."""
    tallies = tuple(
        _tally(side, stated, recorded[side], rules) for side, stated in enumerate(result.sides)
    )
    red_threes = sum(tally.red_threes for tally in tallies)
    if red_threes > rules.most_red_threes:
        raise Impossible("too_many_red_threes", given=red_threes, most=rules.most_red_threes)
    seen: dict[str, int] = {}
    for tally, earlier in zip(tallies, recorded, strict=True):
        for meld in tally.melds or earlier.melds or ():
            rules.pack.count(meld.cards, seen)
        rules.pack.count(tally.hand_cards or (), seen)
    return tallies


def _tally(side: int, stated: SideResult, recorded: Tally, rules: Rules) -> Tally:
    melded, melds = recorded.melded, recorded.melds
    if stated.melded_points is not None:
        melded, melds = _counted(side, stated, stated.melded_points, rules), None
    elif stated.melds is not None:
        tableau = Tableau(rules)
        for cards in stated.melds:
            tableau.lay(cards)
        melded, melds = count_melds(tableau.melds, rules), tuple(tableau.melds)
        if missing := _placed(recorded.melds or ()) - _placed(melds):
            raise Impossible("melds_left_out", side=side, cards=[card for _, card in missing])
    _check_no_less(side, melded, recorded.melded)

    red_threes = recorded.red_threes if stated.red_threes is None else stated.red_threes
    if red_threes < recorded.red_threes:
        raise Impossible("red_threes_left_out", side=side, recorded=recorded.red_threes)

    if stated.hand_cards is None:
        return Tally(melded, melds, red_threes, stated.hand_points)
    if not RED_THREES.isdisjoint(stated.hand_cards):
        raise Impossible("red_three_held")
    hand_points = points_in_hand(stated.hand_cards, rules)
    return Tally(melded, melds, red_threes, hand_points, stated.hand_cards)


def _counted(side: int, stated: SideResult, points: int, rules: Rules) -> Melded:
    claimed = Melded(points, stated.natural, stated.mixed, stated.sequences, stated.wild)
    least = claimed.canastas * _CHEAPEST_CANASTA
    if claimed.wild == "unfinished":
        least += RANK_POINTS["2"]
    if points < least:
        raise Impossible("too_few_melded_points", side=side, points=points, least=least)
    if claimed.canastas * CANASTA_SIZE > len(rules.pack.cards):
        raise Impossible("too_many_canastas", side=side, canastas=claimed.canastas)
    sequences = stated.sequences if rules.sequences else 0
    wild = stated.wild if rules.wild_canasta else None
    return Melded(points, stated.natural, stated.mixed, sequences, wild)


def _placed(melds: Iterable[Meld]) -> Counter[tuple[str, str]]:
    return Counter((meld.name, card) for meld in melds for card in meld.cards)


def _check_no_less(side: int, final: Melded, recorded: Melded) -> None:
    if final.points < recorded.points:
        raise Impossible("melded_points_left_out", side=side, recorded=recorded.points)
    # A wild card can still turn a natural canasta into a mixed one, but nothing turns it back.
    if (
        final.mixed < recorded.mixed
        or final.natural + final.mixed < recorded.natural + recorded.mixed
        or final.sequences < recorded.sequences
        or (recorded.wild and not final.wild)
        or (recorded.wild in ("big", "small") and final.wild != recorded.wild)
    ):
        raise Impossible("canastas_left_out", side=side)
