"""JSON in and out. The parser enforces the limits on a body, and names what is wrong."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import IO, Any

import msgspec
from django.utils.translation import gettext as _
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from scorekeeper.plumbing import limits
from scorekeeper.plumbing.problems import MalformedProblem, TooLarge
from scorekeeper.rules.refusals import Malformed

# No database stores NUL, and no UTF-8 holds a lone surrogate.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else msgspec.json.encode(data)


class AlwaysJson(DefaultContentNegotiation):
    """Each route has one form of answer, so no `Accept` is refused."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        content = stream.read(limits.BODY_BYTES + 1)
        if len(content) > limits.BODY_BYTES:
            raise too_large(limits.BODY_BYTES)
        try:
            body = json.loads(content.decode("utf-8-sig"), object_pairs_hook=_object)
        except RecursionError:
            raise _too_deep() from None
        except ValueError as error:
            detail = _("The body is not valid JSON: %(cause)s") % {"cause": str(error)[:100]}
            raise MalformedProblem(detail) from None
        _check(body, "", 1)
        return body


def too_large(most: int) -> TooLarge:
    return TooLarge(_("The request is larger than %(most)s KB.") % {"most": most // 1024})


def _too_deep() -> TooLarge:
    return TooLarge(_("The body is nested more than %(most)s deep.") % {"most": limits.BODY_DEPTH})


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members: dict[str, object] = {}
    for name, value in pairs:
        if name in members:
            raise _malformed("repeated_field", name)
        members[name] = value
    return members


def _check(value: object, path: str, depth: int) -> None:
    if isinstance(value, str) and _UNSTORABLE.search(value):
        raise _malformed("unstorable", path)
    if isinstance(value, dict | list) and depth > limits.BODY_DEPTH:
        raise _too_deep()
    if isinstance(value, dict):
        for name, member in value.items():
            inner = f"{path}.{name[:60]}" if path else name[:60]
            _check(name, inner, depth)
            _check(member, inner, depth + 1)
    elif isinstance(value, list):
        for place, member in enumerate(value):
            _check(member, f"{path}[{place}]", depth + 1)


def _malformed(code: str, path: str) -> Malformed:
    return Malformed(code, _UNSTORABLE.sub("\ufffd", path[:200]) or "body")
