"""OpenAPI from msgspec: give `extend_schema` a Struct where it would take a serializer."""

from collections.abc import Iterable
from typing import Any

import msgspec
from drf_spectacular.extensions import OpenApiAuthenticationExtension, OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.utils import Direction
from msgspec import UNSET, Struct, UnsetType

from scorekeeper.plumbing.api.admission import CallerAuthentication
from scorekeeper.plumbing.callers import DEVICE_COOKIE
from scorekeeper.scoresheet.chain import Head
from scorekeeper.scoresheet.rows import FindingDocument

REFERENCE = "#/components/schemas/{name}"


def components(types: Iterable[type], prefix: str = "") -> dict[str, dict[str, Any]]:
    """The schemas of these types and of all that they hold, by component name."""
    template = REFERENCE.format(name=prefix + "{name}")
    _, schemas = msgspec.json.schema_components(list(types), ref_template=template)
    return {prefix + name: _for_generators(schema) for name, schema in schemas.items()}


def _for_generators(node: Any) -> Any:
    """Client generators stop at `items: false`, which only repeats a tuple's `maxItems`."""
    if isinstance(node, list):
        return [_for_generators(each) for each in node]
    if not isinstance(node, dict):
        return node
    return {
        key: _for_generators(value)
        for key, value in node.items()
        if (key, value) != ("items", False)
    }


class Problem(Struct):
    """Why a request was refused (RFC 9457). `code` is stable; `detail` is for a player."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    # The field or event at fault.
    field: str | UnsetType = UNSET
    # With `impossible`, `stale` and `irregular` in turn.
    rule: str | UnsetType = UNSET
    head: Head | UnsetType = UNSET
    findings: list[FindingDocument] | UnsetType = UNSET
    retry_after: int | UnsetType = UNSET
    # With `impossible` or `irregular`: the way to what is at fault within the entry.
    member: list[str | int] | UnsetType = UNSET


class Schema(AutoSchema):
    """Says of every route that it may answer with a problem."""

    def _get_response_bodies(self, direction: Direction = "response") -> dict[str, Any]:
        problem = self.resolve_serializer(Problem, "response")  # type: ignore[arg-type]
        content = {"application/problem+json": {"schema": problem.ref}}
        return super()._get_response_bodies(direction) | {
            "4XX": {"description": "Refused. Nothing was stored.", "content": content},
            "503": {"description": "The database is not available. Retry.", "content": content},
        }

    def _get_request_for_media_type(self, serializer: Any, direction: Direction = "request") -> Any:
        """For a PATCH it marks a copy, but the copy of a Struct's class is the class itself.

        Left there, the mark would rename that Struct in the process's next schema.
        """
        answer = super()._get_request_for_media_type(serializer, direction)  # type: ignore[no-untyped-call]
        if isinstance(serializer, type) and "partial" in vars(serializer):
            delattr(serializer, "partial")
        return answer


class StructSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = Struct
    match_subclasses = True

    def get_name(self, auto_schema: AutoSchema, direction: Direction) -> str:
        return str(self.target.__name__)

    def get_identity(self, auto_schema: AutoSchema, direction: Direction) -> str:
        return self.get_name(auto_schema, direction)

    def map_serializer(self, auto_schema: AutoSchema, direction: Direction) -> dict[str, Any]:
        schemas = components([self.target])
        own = schemas.pop(self.target.__name__)
        for name, schema in schemas.items():
            component = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, name)  # type: ignore[no-untyped-call]
            auto_schema.registry.register_on_missing(component)
        return own


class CallerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = CallerAuthentication
    name = ["token", "device"]

    def get_security_requirement(self, auto_schema: AutoSchema) -> list[dict[str, list[Any]]]:
        return [{name: []} for name in self.name]

    def get_security_definition(self, auto_schema: AutoSchema) -> list[dict[str, Any]]:
        return [
            {"type": "http", "scheme": "bearer"},
            {
                "type": "apiKey",
                "in": "cookie",
                "name": DEVICE_COOKIE,
                "description": "For the server's own pages. A write also needs X-CSRFToken.",
            },
        ]
