"""What each side has to score, from a result read against the packs and the turns."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from scorekeeper.rules.canasta.cards import POINTS, points_of
from scorekeeper.rules.canasta.entries import Result, SideResult, WildMeld
from scorekeeper.rules.canasta.melds import CANASTA_SIZE, WILD_MELD, Meld, Tableau
from scorekeeper.rules.canasta.options import Rules
from scorekeeper.rules.canasta.pile import PileState
from scorekeeper.rules.cards import JOKER
from scorekeeper.rules.final_count.cards import BLACK_THREES, RANK_POINTS, RED_THREES
from scorekeeper.rules.findings import Evidence
from scorekeeper.rules.hand import Summary
from scorekeeper.rules.refusals import Impossible

_CHEAPEST_CANASTA = CANASTA_SIZE * RANK_POINTS["4"]


class Melded(Struct, frozen=True):
    """Card points and canastas. Only what the house rules allow is counted as a canasta."""

    points: int
    natural: int
    mixed: int
    sequences: int
    wild: WildMeld | None

    @property
    def canastas(self) -> int:
        return self.natural + self.mixed + self.sequences + (self.wild in ("big", "small"))


class Tally(Struct, frozen=True):
    """What one side is counted to have: on the table, and left in hand."""

    melded: Melded
    # None when the result gave only counts.
    melds: tuple[Meld, ...] | None
    red_threes: int
    # Known from the result.
    hand_points: int | None = None
    hand_cards: tuple[str, ...] | None = None


class Opening(Struct, frozen=True):
    """What a side opened with. The minimum depends on the score, so it is judged later."""

    seat: int | None
    points: int
    evidence: tuple[Evidence, ...]
    # False while the turn may still add to it or excuse it, and for good once it is excused.
    binding: bool
    # Known only from the result: `points` is all that the side melded, so an upper bound.
    whole_hand: bool = False


class Moment(Struct, frozen=True):
    """Where play stands in a hand that is recorded turn by turn."""

    seat: int
    drew: bool
    pile: PileState


class Played(Summary, frozen=True):
    # Per side.
    tallies: tuple[Tally, ...]
    openings: tuple[Opening | None, ...]
    out: int | None
    concealed: bool
    moment: Moment | None


def count_melds(melds: Sequence[Meld], rules: Rules) -> Melded:
    canastas = [meld.canasta(rules) for meld in melds]
    wild = next((meld for meld in melds if meld.name == WILD_MELD and rules.wild_canasta), None)
    return Melded(
        points=sum(points_of(meld.cards) for meld in melds),
        natural=canastas.count("natural"),
        mixed=canastas.count("mixed"),
        sequences=canastas.count("sequence"),
        wild=_grade(wild) if wild else None,
    )


def points_in_hand(cards: Sequence[str], rules: Rules) -> int:
    return sum(
        rules.black_three_in_hand if card in BLACK_THREES else POINTS[card] for card in cards
    )


def _grade(wild: Meld) -> WildMeld:
    if not wild.is_complete:
        return "unfinished"
    return "big" if 2 * wild.cards.count(JOKER) > len(wild.cards) else "small"


def final_tallies(result: Result, recorded: Sequence[Tally], rules: Rules) -> tuple[Tally, ...]:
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
            refusal = Impossible("melds_left_out", side=side, cards=[card for _, card in missing])
            raise refusal.at("sides", side, "melds")
    _check_no_less(side, melded, recorded.melded)

    red_threes = recorded.red_threes if stated.red_threes is None else stated.red_threes
    if red_threes < recorded.red_threes:
        refusal = Impossible("red_threes_left_out", side=side, recorded=recorded.red_threes)
        raise refusal.at("sides", side, "red_threes")

    if stated.hand_cards is None:
        return Tally(melded, melds, red_threes, stated.hand_points)
    if not RED_THREES.isdisjoint(stated.hand_cards):
        raise Impossible("red_three_held").at("sides", side, "hand_cards")
    hand_points = points_in_hand(stated.hand_cards, rules)
    return Tally(melded, melds, red_threes, hand_points, stated.hand_cards)


def _counted(side: int, stated: SideResult, points: int, rules: Rules) -> Melded:
    claimed = Melded(points, stated.natural, stated.mixed, stated.sequences, stated.wild)
    least = claimed.canastas * _CHEAPEST_CANASTA
    if claimed.wild == "unfinished":
        least += RANK_POINTS["2"]
    if points < least:
        refusal = Impossible("too_few_melded_points", side=side, points=points, least=least)
        raise refusal.at("sides", side, "melded_points")
    if claimed.canastas * CANASTA_SIZE > len(rules.pack.cards):
        refusal = Impossible("too_many_canastas", side=side, canastas=claimed.canastas)
        raise refusal.at("sides", side)
    sequences = stated.sequences if rules.sequences else 0
    wild = stated.wild if rules.wild_canasta else None
    return Melded(points, stated.natural, stated.mixed, sequences, wild)


def _placed(melds: Iterable[Meld]) -> Counter[tuple[str, str]]:
    return Counter((meld.name, card) for meld in melds for card in meld.cards)


def _check_no_less(side: int, final: Melded, recorded: Melded) -> None:
    if final.points < recorded.points:
        refusal = Impossible("melded_points_left_out", side=side, recorded=recorded.points)
        raise refusal.at("sides", side, "melded_points")
    # A wild card can still turn a natural canasta into a mixed one, but nothing turns it back.
    if (
        final.mixed < recorded.mixed
        or final.natural + final.mixed < recorded.natural + recorded.mixed
        or final.sequences < recorded.sequences
        or (recorded.wild and not final.wild)
        or (recorded.wild in ("big", "small") and final.wild != recorded.wild)
    ):
        raise Impossible("canastas_left_out", side=side).at("sides", side)
