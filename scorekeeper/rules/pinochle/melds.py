"""The melds: their classes, their points, their cards, and when they may be laid."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal

from msgspec import Struct

from scorekeeper.rules.cards import SUITS, Pack
from scorekeeper.rules.pinochle.cards import dix_of
from scorekeeper.rules.pinochle.options import Rules
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.tricks import Trick

MeldName = Literal[
    "run",
    "royal_marriage",
    "marriage",
    "aces",
    "kings",
    "queens",
    "jacks",
    "pinochle",
    "double_pinochle",
    "dix",
]
Cards = tuple[str, ...]

CLASSES: dict[MeldName, str | None] = {
    "run": "A",
    "royal_marriage": "A",
    "marriage": "A",
    "aces": "B",
    "kings": "B",
    "queens": "B",
    "jacks": "B",
    "pinochle": "C",
    "double_pinochle": "C",
    "dix": None,
}
POINTS: dict[MeldName, int] = {
    "run": 150,
    "royal_marriage": 40,
    "marriage": 20,
    "aces": 100,
    "kings": 80,
    "queens": 60,
    "jacks": 40,
    "pinochle": 40,
    "double_pinochle": 300,
    "dix": 10,
}
# The earlier melds whose cards a meld may not use: those of its class that are not lower.
BARRED_BY = {
    name: frozenset(
        other for other in CLASSES if CLASSES[other] == group and POINTS[other] >= POINTS[name]
    )
    for name, group in CLASSES.items()
}


class Melded(Struct, frozen=True):
    """A meld that a seat laid, at entry `step`."""

    step: int
    seat: int
    name: MeldName
    points: int
    # None if only the name was recorded.
    cards: Cards | None
    exchange: bool
    # Whether it was laid at a moment when the seat might meld.
    timely: bool

    def ways(self, trump: str, pack: Pack) -> tuple[Cards, ...]:
        """The sets of cards that it may have been. Only a marriage by name has several."""
        return (self.cards,) if self.cards else cards_by_name(trump, pack)[self.name]


def points_for(name: MeldName, earlier: Iterable[MeldName], rules: Rules) -> int:
    """What a meld adds for a seat that has already laid the `earlier` ones."""
    if name != "double_pinochle":
        return POINTS[name]
    # A double takes every Q♠ and J♦, so it builds on any pinochle that its seat has laid.
    return rules.double_pinochle - (POINTS["pinochle"] if "pinochle" in earlier else 0)


@cache
def cards_by_name(trump: str, pack: Pack) -> dict[MeldName, tuple[Cards, ...]]:
    def around(rank: str) -> tuple[Cards, ...]:
        return (tuple(rank + suit for suit in SUITS),)

    return {
        "run": (tuple(rank + trump for rank in ("A", "10", "K", "Q", "J")),),
        "royal_marriage": (("K" + trump, "Q" + trump),),
        "marriage": tuple(("K" + suit, "Q" + suit) for suit in SUITS if suit != trump),
        "aces": around("A"),
        "kings": around("K"),
        "queens": around("Q"),
        "jacks": around("J"),
        "pinochle": (("QS", "JD"),),
        "double_pinochle": (("QS", "QS", "JD", "JD"),),
        "dix": ((dix_of(trump, pack),),),
    }


def name_of(cards: Sequence[str], trump: str, pack: Pack) -> MeldName:
    """The meld that these cards make, in any order, or raise `Impossible`."""
    name = _names_by_cards(trump, pack).get(tuple(sorted(cards)))
    if name is None:
        pack.check(cards)
        raise Impossible("not_a_meld", cards=cards)
    return name


@cache
def _names_by_cards(trump: str, pack: Pack) -> dict[Cards, MeldName]:
    return {
        tuple(sorted(cards)): name
        for name, ways in cards_by_name(trump, pack).items()
        for cards in ways
    }


def mistiming(
    seat: int, name: MeldName, tricks: Sequence[Trick], melds: Sequence[Melded], last_draw: int
) -> str | None:
    """The finding that a meld would get now, if the stock lasts for `last_draw` tricks."""
    if not tricks:
        return None
    if len(tricks) > last_draw:
        return "meld_too_late"
    last = tricks[-1]
    if seat != last.winner:
        return "meld_without_trick"
    names = [name, *(meld.name for meld in melds if meld.seat == seat and meld.step > last.step)]
    # One dix is free, and the other may be the trick's one meld.
    if name == "dix" and names.count("dix") == 1:
        return None
    return "second_meld" if len(names) - ("dix" in names) > 1 else None
