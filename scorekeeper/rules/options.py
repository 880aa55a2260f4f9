"""House rules: from a preset and overrides to a table, and a description of each option."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from msgspec import Struct, inspect

from scorekeeper.rules.decoding import decode
from scorekeeper.rules.kind import AnyKind
from scorekeeper.rules.refusals import Malformed
from scorekeeper.rules.table import Table


class Option(Struct, frozen=True):
    name: str
    type: Literal["choice", "boolean", "number", "numbers"]
    default: object
    choices: tuple[object, ...] = ()
    minimum: int | None = None
    maximum: int | None = None
    nullable: bool = False


def set_table(kind: AnyKind, seats: int, rules: Mapping[str, object]) -> Table[Any]:
    """A table with these house rules, the others at their defaults. Raises `Malformed`."""
    if seats not in kind.seats:
        raise Malformed("player_count", "players", allowed=tuple(kind.seats), given=seats)
    try:
        house_rules = decode(dict(rules), kind.house_rules)
        house_rules.check(seats)
    except Malformed as refusal:
        raise refusal.within("rules") from None
    return Table(seats, kind.sides(seats, house_rules), house_rules)


def resolve_rules(
    kind: AnyKind, seats: int, preset: str | None, overrides: Mapping[str, object]
) -> tuple[str, dict[str, Any]]:
    """The preset's name and the value of every option, as JSON. Raises `Malformed`."""
    preset = kind.default_preset(seats) if preset is None else preset
    if preset not in kind.presets:
        raise Malformed("not_among", "preset", allowed=tuple(kind.presets))
    table = set_table(kind, seats, {**kind.presets[preset], **overrides})
    return preset, msgspec.json.decode(msgspec.json.encode(table.rules), type=dict[str, Any])


def options_of(kind: AnyKind) -> list[Option]:
    info = inspect.type_info(kind.house_rules)
    assert isinstance(info, inspect.StructType)
    return [_describe(field.name, field.type, field.default) for field in info.fields]


def _describe(name: str, info: inspect.Type, default: object) -> Option:
    if isinstance(info, inspect.UnionType):
        given = next(each for each in info.types if not isinstance(each, inspect.NoneType))
        return msgspec.structs.replace(_describe(name, given, default), nullable=True)
    if isinstance(info, inspect.LiteralType):
        choices = sorted(info.values, key=lambda value: value != default)
        return Option(name, "choice", default, tuple(choices))
    if isinstance(info, inspect.BoolType):
        return Option(name, "boolean", default, (default, not default))
    if isinstance(info, inspect.IntType):
        return Option(name, "number", default, minimum=info.ge, maximum=info.le)
    assert isinstance(info, inspect.VarTupleType), f"{name} has a type that no form can show"
    return msgspec.structs.replace(_describe(name, info.item_type, default), type="numbers")
