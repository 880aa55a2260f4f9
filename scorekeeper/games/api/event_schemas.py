"""Describes every event of every kind in the OpenAPI schema, from the types that decode them."""

from typing import Any

import msgspec

from scorekeeper.games.batches import Envelope
from scorekeeper.plumbing.api.schema import REFERENCE
from scorekeeper.rules.codec import codec_for
from scorekeeper.rules.kind import AnyKind
from scorekeeper.rules.registry import all_kinds

Schemas = dict[str, dict[str, Any]]


def add_event_schemas(result: dict[str, Any], **context: object) -> dict[str, Any]:
    schemas: Schemas = result["components"]["schemas"]
    for kind in all_kinds():
        schemas |= _schemas_of(kind)
    schemas["Event"] = {
        "description": "An event of the game's own kind.",
        "anyOf": [_reference(f"{kind.name}.Event") for kind in all_kinds()],
    }
    return result


def _schemas_of(kind: AnyKind) -> Schemas:
    """`thousand.Deal` is an entry as a revision holds it; `thousand.DealEvent` adds id and note."""
    events = list(codec_for(kind).event_types.values())
    references, found = msgspec.json.schema_components(
        [*events, kind.house_rules], ref_template=REFERENCE.format(name=kind.name + ".{name}")
    )
    schemas = {f"{kind.name}.{name}": schema for name, schema in found.items()}
    envelope = msgspec.json.schema_components([Envelope])[1]["Envelope"]
    mapping = {}
    for event, reference in zip(events, references, strict=False):
        name = reference["$ref"].rpartition("/")[2]
        schemas[f"{name}Event"] = schemas[name] | {
            "properties": envelope["properties"] | schemas[name]["properties"],
            "required": [*envelope["required"], *schemas[name]["required"]],
        }
        mapping[event.type_name()] = REFERENCE.format(name=f"{name}Event")
    schemas[f"{kind.name}.Event"] = {
        "oneOf": [{"$ref": reference} for reference in mapping.values()],
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }
    return schemas


def _reference(name: str) -> dict[str, str]:
    return {"$ref": REFERENCE.format(name=name)}
