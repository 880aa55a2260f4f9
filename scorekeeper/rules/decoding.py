"""Turns JSON values into typed ones, or raises `Malformed` naming the field and the cause."""

import re
import unicodedata
import uuid
from collections.abc import Collection
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from scorekeeper.rules.cards import CARDS, spell
from scorekeeper.rules.fields import LONGEST_NAME
from scorekeeper.rules.refusals import Malformed

T = TypeVar("T")

# msgspec words its errors in English only, so they are read back into codes.
_ERRORS = tuple(
    (code, re.compile(pattern, re.DOTALL))
    for code, pattern in (
        ("missing", r"Object missing required field `(?P<name>.*)`"),
        ("unknown_field", r"Object contains unknown field `(?P<name>.*)`"),
        ("unknown_value", r"Invalid (?:enum )?value '?(?P<value>.*?)'?"),
        ("too_small", r"Expected `int` >= (?P<least>-?\d+)"),
        ("too_big", r"Expected `int` <= (?P<most>-?\d+)"),
        ("too_short", r"Expected `\w+` of (?:length >=|at least length) (?P<least>\d+).*"),
        ("too_long", r"Expected `\w+` of (?:length <=|at most length) (?P<most>\d+).*"),
        ("exact_length", r"Expected `array` of length (?P<wanted>\d+).*"),
        ("wrong_type", r"Expected `(?P<wanted>\w+)[^`]*`, got `(?P<given>\w+)`"),
    )
)
_PLACE = re.compile(r"(?P<what>.*?)(?: - at `(?:key` in `)?\$\.?(?P<path>[^`]*)`)?", re.DOTALL)
_SHOWN = 40


def decode(raw: object, target: type[T], seats: int = 0, sides: Collection[int] = ()) -> T:
    """`seats` and `sides` are needed where the type holds a seat or a list per seat or side."""
    tidy = _Tidier(seats, sides).tidy(raw, _type_info(target), "")  # type: ignore[arg-type]
    try:
        return msgspec.convert(tidy, target)
    except msgspec.ValidationError as error:
        raise _explain(str(error)) from None


def clean_name(text: str, field: str) -> str:
    name = text.strip()
    if not name:
        raise Malformed("blank", field, thing="name")
    if len(name) > LONGEST_NAME:
        raise Malformed("too_long", field, most=LONGEST_NAME, thing="name", variant="text")
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise Malformed("control_character", field, thing="name")
    return name


def clean_id(text: str, field: str) -> str:
    try:
        return str(uuid.UUID(text))
    except ValueError:
        raise Malformed("not_an_id", field) from None


@cache
def _type_info(target: Any) -> inspect.Type:
    return inspect.type_info(target)


def _explain(error: str) -> Malformed:
    found = _PLACE.fullmatch(error)
    what, path = (found["what"], found["path"] or "") if found else (error, "")
    for code, pattern in _ERRORS:
        if match := pattern.fullmatch(what):
            values = {key: value[:_SHOWN] for key, value in match.groupdict().items()}
            if code in ("too_short", "too_long") and what.startswith("Expected `str`"):
                values["variant"] = "text"
            return Malformed(code, values.get("name", ""), **values).within(path)
    return Malformed("invalid", path)


class _Tidier:
    """Walks JSON beside its type to apply the marks of `fields`. msgspec judges the rest."""

    def __init__(self, seats: int, sides: Collection[int]) -> None:
        self.seats = seats
        self.sides = sides

    def tidy(self, raw: object, info: inspect.Type, path: str) -> object:
        if isinstance(info, inspect.Metadata):
            mark = (info.extra or {}).get("is")
            return self.tidy(self._marked(raw, mark, path), info.type, path)
        if isinstance(info, inspect.UnionType):
            for member in info.types:
                raw = self.tidy(raw, member, path)
        elif isinstance(info, inspect.LiteralType) and isinstance(raw, str):
            return spell(raw) if spell(raw) in info.values else raw
        elif isinstance(info, inspect.StructType) and isinstance(raw, dict):
            return self._object(raw, info, path)
        elif isinstance(raw, list):
            return self._array(raw, info, path)
        return raw

    def _object(self, raw: dict[str, object], info: inspect.StructType, path: str) -> object:
        if info.tag_field and raw.get(info.tag_field) != info.tag:
            return raw
        prefix = f"{path}." if path else ""
        return raw | {
            name: self.tidy(raw[name], field.type, prefix + name)
            for field in info.fields
            if (name := field.encode_name) in raw
        }

    def _array(self, raw: list[object], info: inspect.Type, path: str) -> object:
        if isinstance(info, inspect.VarTupleType | inspect.ListType):
            items = [info.item_type] * len(raw)
        elif isinstance(info, inspect.TupleType) and len(raw) == len(info.item_types):
            items = list(info.item_types)
        else:
            return raw
        return [self.tidy(raw[at], item, f"{path}[{at}]") for at, item in enumerate(items)]

    def _marked(self, raw: object, mark: str | None, path: str) -> object:
        if isinstance(raw, str):
            return _marked_text(raw, mark, path)
        if mark == "seat" and type(raw) is int and not 0 <= raw < self.seats:
            raise Malformed("no_such_seat", path, last=self.seats - 1)
        if isinstance(raw, list) and mark in ("per_seat", "per_side"):
            lengths = (self.seats,) if mark == "per_seat" else self.sides
            if len(raw) not in lengths:
                raise Malformed("wrong_length", path, wanted=max(lengths), given=len(raw))
        return raw


def _marked_text(text: str, mark: str | None, path: str) -> str:
    if mark == "card":
        if spell(text) not in CARDS:
            raise Malformed("unknown_card", path, card=text[:_SHOWN])
        return spell(text)
    if mark == "id":
        return clean_id(text, path)
    return clean_name(text, path) if mark == "name" else text
