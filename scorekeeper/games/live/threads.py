"""Runs Django's WSGI handler on a few threads, a whole request at a time.

The ready-made adapters cross between the event loop and the thread for every read and write,
which was a fifth of the cost of an append. No answer here is long enough to need streaming.
"""

import asyncio
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any, NamedTuple

from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.utils import translation

from scorekeeper.plumbing.api.errors import problem_response
from scorekeeper.plumbing.problems import Problem

Headers = list[tuple[bytes, bytes]]


class Answer(NamedTuple):
    status: int
    headers: Headers
    body: bytes


class Threads:
    def __init__(self, django: WSGIHandler, count: int) -> None:
        self._django = django
        self._pool = ThreadPoolExecutor(count, thread_name_prefix="django")

    async def answer(self, scope: dict[str, Any], body: bytes = b"") -> Answer:
        return await asyncio.get_running_loop().run_in_executor(self._pool, self._call, scope, body)

    def _call(self, scope: dict[str, Any], body: bytes) -> Answer:
        headers: Headers = []

        def start_response(
            status: str, fields: list[tuple[str, str]], exc_info: object = None
        ) -> Any:
            headers.extend(_encoded(fields))

        # Closing the stream frees the body now, and not when the request's cycles are collected.
        with (
            BytesIO(body) as stream,
            closing(self._django(_environ(scope, stream, len(body)), start_response)) as response,
        ):
            return Answer(response.status_code, headers, b"".join(response))


def refusal(scope: dict[str, Any], problem: Callable[[], Problem]) -> Answer:
    """The problem in the client's language, with no wait for a thread. It ends the connection."""
    language = translation.get_language_from_request(WSGIRequest(_environ(scope, BytesIO(), 0)))
    with translation.override(language):
        response = problem_response(problem())
    response["Content-Length"], response["Connection"] = len(response.content), "close"
    return Answer(response.status_code, _encoded(response.items()), response.content)


def _encoded(fields: Iterable[tuple[str, str]]) -> Headers:
    return [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in fields]


def _environ(scope: dict[str, Any], body: BytesIO, length: int) -> dict[str, Any]:
    """As the ASGI specification maps a scope to WSGI, whose strings are bytes read as Latin-1."""
    root = scope.get("root_path", "")
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": root.encode().decode("latin-1"),
        "PATH_INFO": scope["path"].removeprefix(root).encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": host,
        "SERVER_PORT": str(port or 0),
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
    }
    fields: dict[bytes, list[bytes]] = {}
    for name, value in scope["headers"]:
        fields.setdefault(name, []).append(value)
    for name, values in fields.items():
        # With an underscore, a client could pass for a header that only the proxy sets.
        if b"_" not in name:
            key = name.decode("latin-1").upper().replace("-", "_")
            joined = (b"; " if key == "COOKIE" else b",").join(values).decode("latin-1")
            environ[key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"] = joined
    # Django goes by this, and a chunked request has no such header.
    return environ | {"CONTENT_LENGTH": str(length)}
