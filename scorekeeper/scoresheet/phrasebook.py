"""Puts the rules' codes into words, from the `words` folders of `rules` and of each kind.

A phrase is a format string. Besides a bare `{value}` it may use:

    {n:seat} {n:side}          a player's name; a side's names
    {ns:seats}                 several players' names
    {ns:per_seat} {ns:per_side}   "Anna 20, Boris 30", leaving out nulls
    {c:card} {cs:cards} {s:suit} {r:rank}
    {hands:hands}              the cards of each seat whose hand is known
    {parts:clauses}            messages, each by its phrase in [clause]
    {code:word}                the phrase of that name in [word]
    {xs:list} {xs:words}       values, or words, joined with commas
    {n:trick|tricks}           a number and its noun; Russian takes three forms
"""

import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from string import Formatter
from typing import Any

from scorekeeper.rules.cards import JOKER, SUIT_SIGNS, rank_of, suit_of
from scorekeeper.rules.findings import Finding
from scorekeeper.rules.kind import AnyKind
from scorekeeper.rules.messages import Message, Values
from scorekeeper.rules.refusals import Malformed, Refusal
from scorekeeper.rules.scores import Line, Mark

LANGUAGES = ("en", "ru")
_RUSSIAN_RANKS = {"A": "Т", "K": "К", "Q": "Д", "J": "В"}


@cache
def phrases(kind: AnyKind | None, language: str) -> dict[str, str]:
    """Every phrase of a kind by its dotted key, such as `line.fine`.

    A kind also gets the phrases in the folders of the classes that it is built on.
    """
    classes = reversed(type(kind).__mro__) if kind else ()
    packages = ["scorekeeper.rules", *(each.__module__.rpartition(".")[0] for each in classes)]
    found: dict[str, str] = {}
    for package in dict.fromkeys(packages):
        if package.startswith("scorekeeper.rules"):
            text = resources.files(package).joinpath(f"words/{language}.toml").read_text("utf-8")
            found.update(_flatten(tomllib.loads(text), ""))
    return found


def _flatten(tree: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in tree.items():
        if isinstance(value, str):
            yield prefix + key, value
        else:
            yield from _flatten(value, f"{prefix}{key}.")


@dataclass(frozen=True)
class Phrasebook(Formatter):
    """Words for one game, in one language. Names go in as values, never as format strings."""

    kind: AnyKind | None
    language: str = "en"
    # Per seat.
    names: Sequence[str] = ()
    sides: Sequence[Sequence[int]] = ()
    # Further formats, for what only the caller knows, such as the number of a row.
    formats: Mapping[str, Callable[[Any], str]] = field(default_factory=dict)

    def say(self, key: str, values: Values | None = None) -> str:
        return self.vformat(phrases(self.kind, self.language)[key], (), values or {})

    def word(self, code: object, section: str = "word") -> str:
        known = phrases(self.kind, self.language).get(f"{section}.{code}")
        return known or str(code).replace("_", " ")

    def line(self, line: Line) -> str:
        return self.say(f"line.{line.code}", {"points": line.points, **line.values})

    def mark(self, mark: Mark) -> str:
        return self.say(f"mark.{mark.code}", {"seat": mark.seat, **mark.values})

    def finding(self, finding: Finding) -> str:
        """A code with several wordings picks one by the value `variant`."""
        variant = finding.values.get("variant")
        key = f"finding.{finding.code}" + (f".{variant}" if variant else "")
        return self.say(key, {"seat": finding.seat, **finding.values})

    def event(self, sentence: Message) -> str:
        return self.say(f"event.{sentence.code}", sentence.values)

    def working(self, working: Message) -> str:
        return self.say(f"working.{working.code}", working.values)

    def refusal(self, refusal: Refusal) -> str:
        if not isinstance(refusal, Malformed):
            return self.say(f"impossible.{refusal.code}", refusal.values)
        cause = self.say(f"malformed.{refusal.code}", refusal.values)
        return f"{refusal.field or 'body'}: {cause}"

    def option_value(self, option: str, value: object) -> str:
        if isinstance(value, bool):
            return self.word("yes" if value else "no")
        if isinstance(value, list | tuple):
            return ", ".join(map(str, value))
        label = phrases(self.kind, self.language).get(f"option.{option}.values.{value}")
        return label or (self.word("none") if value is None else str(value))

    def side(self, side: int) -> str:
        return " + ".join(self.names[seat] for seat in self.sides[side])

    def rank(self, rank: str) -> str:
        if rank == JOKER:
            return self.word("joker")
        return _RUSSIAN_RANKS.get(rank, rank) if self.language == "ru" else rank

    def suit(self, suit: str) -> str:
        signs: Mapping[Any, str] = SUIT_SIGNS
        return signs.get(suit) or self.word(suit)

    def card(self, card: str) -> str:
        if card == JOKER:
            return self.rank(card)
        return self.rank(rank_of(card)) + self.suit(suit_of(card))

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return f"{value} {self._noun(int(value), format_spec.split('|'))}"
        if format_spec in self.formats:
            return self.formats[format_spec](value)
        if format_spec in _FORMATS:
            return _FORMATS[format_spec](self, value)
        return format(value, format_spec)

    def _noun(self, number: int, forms: list[str]) -> str:
        number = abs(number)
        if self.language != "ru":
            return forms[number != 1]
        if number % 100 in range(11, 15):
            return forms[2]
        return forms[0 if number % 10 == 1 else 1 if number % 10 in (2, 3, 4) else 2]


def _tally(name: Callable[[int], str], values: Sequence[object]) -> str:
    return ", ".join(f"{name(at)} {value}" for at, value in enumerate(values) if value is not None)


_FORMATS: dict[str, Callable[[Phrasebook, Any], str]] = {
    "seat": lambda book, seat: book.names[seat],
    "seats": lambda book, seats: ", ".join(book.names[seat] for seat in seats),
    "side": Phrasebook.side,
    "per_seat": lambda book, values: _tally(book.names.__getitem__, values),
    "per_side": lambda book, values: _tally(
        book.side if len(values) == len(book.sides) else lambda side: f"#{side + 1}", values
    ),
    "card": Phrasebook.card,
    "cards": lambda book, cards: " ".join(map(book.card, cards)),
    "suit": Phrasebook.suit,
    "rank": Phrasebook.rank,
    "word": Phrasebook.word,
    "words": lambda book, codes: ", ".join(map(book.word, codes)),
    "clauses": lambda book, parts: "; ".join(
        book.say(f"clause.{part.code}", part.values) for part in parts
    ),
    "hands": lambda book, hands: _tally(
        book.names.__getitem__, [" ".join(map(book.card, hand or ())) or None for hand in hands]
    ),
    "json": lambda book, name: book.word(name, "json"),
    "list": lambda book, values: ", ".join(map(str, values)),
    "rules": lambda book, rules: "; ".join(
        f"{book.say(f'option.{name}.label')}: {book.option_value(name, value)}"
        for name, value in rules.items()
    ),
}
