"""The games that can be scored, with their presets and described options."""

from typing import Any, Literal

from msgspec import Struct

from scorekeeper.rules.kind import AnyKind
from scorekeeper.rules.options import Option, options_of
from scorekeeper.scoresheet.phrasebook import Phrasebook


class ChoiceDocument(Struct, frozen=True):
    value: Any
    label: str


class OptionDocument(Struct, frozen=True):
    """A house rule. `default` is its value unless a preset or the table says otherwise."""

    name: str
    label: str
    description: str
    type: Literal["choice", "boolean", "number", "numbers"]
    default: Any
    choices: list[ChoiceDocument]
    minimum: int | None
    maximum: int | None
    nullable: bool


class PresetDocument(Struct, frozen=True):
    """`rules` holds its departures from the defaults."""

    name: str
    label: str
    rules: dict[str, Any]
    # The numbers of players for which it is chosen when none is named.
    default_for: list[int]


class FineDocument(Struct, frozen=True):
    offence: str
    label: str
    points: int


class KindDocument(Struct, frozen=True):
    kind: str
    name: str
    description: str
    players: list[int]
    presets: list[PresetDocument]
    options: list[OptionDocument]
    fines: list[FineDocument]


def kind_document(kind: AnyKind, language: str) -> KindDocument:
    book = Phrasebook(kind, language)
    return KindDocument(
        kind=kind.name,
        name=book.say("kind.name"),
        description=book.say("kind.about"),
        players=list(kind.seats),
        presets=[
            PresetDocument(
                name,
                book.say(f"preset.{name}"),
                dict(rules),
                [seats for seats in kind.seats if kind.default_preset(seats) == name],
            )
            for name, rules in kind.presets.items()
        ],
        options=[_option(option, book) for option in options_of(kind)],
        fines=[FineDocument(code, book.word(code), cost) for code, cost in kind.fines.items()],
    )


def _option(option: Option, book: Phrasebook) -> OptionDocument:
    return OptionDocument(
        name=option.name,
        label=book.say(f"option.{option.name}.label"),
        description=book.say(f"option.{option.name}.help"),
        type=option.type,
        default=option.default,
        choices=[
            ChoiceDocument(each, book.option_value(option.name, each)) for each in option.choices
        ],
        minimum=option.minimum,
        maximum=option.maximum,
        nullable=option.nullable,
    )
