"""What a form may ask about the hand that is being entered.

A form is made once for a table, and must go on working with no connection. So Python works out
every case, and the phone looks its own case up. A `Fact` says how, much as Django's `F` and `Q`
describe a query. `static/web/js/hand/facts.js` answers them.
"""

from collections.abc import Mapping, Sequence
from typing import NoReturn

from msgspec import Struct


class Fact(Struct, frozen=True):
    """Any value in a form may be one. A fact that is not known is null."""

    op: str
    args: tuple[object, ...] = ()

    def __getitem__(self, key: object) -> "Fact":
        return Fact("pick", (self, key))

    def __and__(self, other: object) -> "Fact":
        return Fact("and", (self, other))

    def __or__(self, other: object) -> "Fact":
        return Fact("or", (self, other))

    def __invert__(self) -> "Fact":
        return Fact("not", (self,))

    def __add__(self, other: object) -> "Fact":
        return Fact("plus", (self, other))

    def __sub__(self, other: object) -> "Fact":
        return Fact("minus", (self, other))

    def __bool__(self) -> NoReturn:
        raise TypeError("Only the phone knows a fact. Use &, |, ~, `then` or `when`.")

    @property
    def given(self) -> "Fact":
        return Fact("given", (self,))

    def equals(self, other: object) -> "Fact":
        return Fact("equals", (self, other))

    def at_least(self, other: object) -> "Fact":
        return Fact("at_least", (self, other))

    def then(self, value: object, otherwise: object = None) -> "Fact":
        return Fact("then", (self, value, otherwise))

    def otherwise(self, value: object) -> "Fact":
        """For when this is null. Unlike `|`, it keeps a seat 0."""
        return Fact("otherwise", (self, value))


# The seat that deals this hand, and how many whole hands wait on the phone before it.
DEALER = Fact("dealer")
AHEAD = Fact("ahead")
# The game's `next`: as the phone was last told it, and only if it covers all that was saved.
TOLD = Fact("told")
KNOWN = Fact("known")
# Within `each`.
ITEM = Fact("item")


class At(Struct, frozen=True):
    """Where an answer goes: along `path`, in the entry that has the members `entry`."""

    entry: Mapping[str, object]
    path: tuple[object, ...]

    @property
    def typed(self) -> Fact:
        return Fact("typed", (self,))

    @property
    def answered(self) -> Fact:
        """True also of an answer that is null, such as "nobody"."""
        return Fact("answered", (self,))

    @property
    def value(self) -> Fact:
        """As typed, or else as last saved in this hand."""
        saved = Fact("saved", (self.entry,))
        for key in self.path:
            saved = saved[key]
        return self.typed.otherwise(saved)


def at(entry: str, /, *path: object, **members: object) -> At:
    return At({"type": entry, **members}, path)


def noted(name: str) -> At:
    """An answer that belongs to no entry. A phone's preferred ways of scoring are such notes."""
    return At({}, (name,))


def saved(*types: str, **members: object) -> Fact:
    """The last such entry that was saved in this hand."""
    return Fact("saved", _patterns(types, members))


def count(*types: str, **members: object) -> Fact:
    """How many such entries were saved in this hand."""
    return Fact("count", _patterns(types, members))


def cards_in(*types: str) -> Fact:
    return Fact("cards", _patterns(types, {}))


def look_up(cases: Sequence[object] | Mapping[int, object], key: object) -> Fact:
    return Fact("pick", (cases, key))


def total(*numbers: object) -> Fact:
    return Fact("sum", numbers)


def each(items: object, *contents: object) -> Fact:
    """In a list, stands for the contents once for each `ITEM`."""
    return Fact("each", (items, *contents))


def when(condition: object, *contents: object) -> Fact:
    """In a list, stands for the contents or for nothing."""
    return Fact("when", (condition, *contents))


def name(seat: object) -> Fact:
    return Fact("name", (seat,))


def side_name(side: object) -> Fact:
    return Fact("side", (side,))


def rank_name(rank: str) -> Fact:
    return Fact("rank", (rank,))


def say(phrase: str, /, **values: object) -> Fact:
    """A phrase of the section [form], or of the section that a dotted key names."""
    return Fact("say", (phrase if "." in phrase else f"form.{phrase}", values))


def _patterns(types: Sequence[str], members: Mapping[str, object]) -> tuple[object, ...]:
    return tuple({"type": each, **members} for each in types)
