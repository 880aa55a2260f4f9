"""Each kind's part of the OpenAPI schema, from the types that decode and describe its games."""

from collections.abc import Callable, Sequence
from typing import Any, get_type_hints

import msgspec
from msgspec import Struct

from scorekeeper.games.batches import Envelope
from scorekeeper.plumbing.api.schema import REFERENCE, components
from scorekeeper.rules.codec import codec_for
from scorekeeper.rules.kind import AnyKind
from scorekeeper.rules.registry import all_kinds

Schemas = dict[str, dict[str, Any]]


class GameOver(Struct, forbid_unknown_fields=True):
    """Nothing comes next."""

    dealer: None


class NoDetails(Struct, forbid_unknown_fields=True):
    """Only a hand has details."""


def add_event_schemas(result: dict[str, Any], **context: object) -> dict[str, Any]:
    schemas: Schemas = result["components"]["schemas"]
    schemas |= components([GameOver, NoDetails])
    for kind in all_kinds():
        schemas |= _schemas_of(kind)
    schemas["Event"] = {"description": "An event of the game's own kind.", **_of_any_kind("Event")}
    schemas["GameDocument"]["properties"]["next"] |= _of_any_kind("Next", "GameOver")
    schemas["RowDocument"]["properties"]["details"] |= _of_any_kind("Details", "NoDetails")
    # Client generators name a class by its title, and several kinds have a `Result`.
    for name, schema in schemas.items():
        schema["title"] = name
    return result


def _schemas_of(kind: AnyKind) -> Schemas:
    """`thousand.Deal` is an entry as a revision holds it; `thousand.DealEvent` adds id and note."""
    events = codec_for(kind).event_types
    described = [
        _joined("Next", [kind.describe_roles, kind.describe_next], dealer=int | None),
        _joined("Details", [kind.describe_hand]),
    ]
    schemas = components([*events.values(), kind.house_rules, *described], f"{kind.name}.")
    envelope = components([Envelope])["Envelope"]
    mapping = {}
    for tag, event in events.items():
        name = f"{kind.name}.{event.__name__}"
        schemas[f"{name}Event"] = schemas[name] | {
            "properties": envelope["properties"] | schemas[name]["properties"],
            "required": [*envelope["required"], *schemas[name]["required"]],
        }
        mapping[tag] = REFERENCE.format(name=f"{name}Event")
    schemas[f"{kind.name}.Event"] = {
        "oneOf": [{"$ref": reference} for reference in mapping.values()],
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }
    return schemas


def _joined(name: str, methods: Sequence[Callable[..., Struct]], **more: object) -> type[Struct]:
    """One type with the members of all that `methods` return, and the last one's description."""
    members: dict[str, Any] = dict(more)
    for method in methods:
        part = get_type_hints(method)["return"]
        members |= {each.encode_name: each.type for each in msgspec.structs.fields(part)}
    description = next((each.__doc__ for each in part.__mro__ if each.__doc__), None)
    return msgspec.defstruct(name, members.items(), namespace={"__doc__": description})


def _of_any_kind(name: str, *others: str) -> dict[str, Any]:
    names = [*(f"{kind.name}.{name}" for kind in all_kinds()), *others]
    return {"anyOf": [{"$ref": REFERENCE.format(name=each)} for each in names]}
