"""Bodies of PATCH requests, in which a field left out stays as it is."""

from typing import Any

import msgspec
from msgspec import UNSET, Struct, structs


def given(change: Struct) -> dict[str, Any]:
    """The fields that were sent, with lists and Structs as a JSON field would read them back."""
    return {
        name: msgspec.json.decode(msgspec.json.encode(value))
        if isinstance(value, tuple | dict)
        else value
        for name, value in structs.asdict(change).items()
        if value is not UNSET
    }


def apply(fields: dict[str, Any], to: object) -> None:
    for name, value in fields.items():
        setattr(to, name, value)
