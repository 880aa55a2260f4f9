"""Runs Django's WSGI handler on a few threads, a whole request at a time.

The ready-made adapters cross between the event loop and the thread for every read and write,
which was a fifth of the cost of an append. No answer here is long enough to need streaming.
"""

import asyncio
import re
import sys
from collections.abc import AsyncIterator, Callable, Hashable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple
from uuid import UUID
from weakref import WeakValueDictionary

from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.urls import Resolver404, resolve
from django.urls.converters import UUIDConverter
from django.utils import translation
from rest_framework.permissions import SAFE_METHODS

from scorekeeper.plumbing import limits
from scorekeeper.plumbing.api.errors import problem_response
from scorekeeper.plumbing.problems import Problem

Headers = list[tuple[bytes, bytes]]

# A large file takes seconds to check, and a change to a club may wait for an organiser's lock.
# Each kind gets only so many threads, and the rest are for hands.
_UPLOAD_THREADS = 2
_LINE_THREADS, _THREADS_OF_ALL_LINES = 2, 4
_ID, _ANY_ID = re.compile(UUIDConverter.regex), str(UUID(int=0))


class Answer(NamedTuple):
    status: int
    headers: Headers
    body: bytes


class Threads:
    def __init__(self, django: WSGIHandler, count: int) -> None:
        self._django = django
        self._pool = ThreadPoolExecutor(count, thread_name_prefix="django")
        self._uploads = asyncio.Semaphore(_UPLOAD_THREADS)
        self._all_lines = asyncio.Semaphore(_THREADS_OF_ALL_LINES)
        self._lines: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    async def answer(self, scope: dict[str, Any], body: bytes = b"") -> Answer:
        async with self._turn(scope, body):
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._pool, self._call, scope, body)

    @asynccontextmanager
    async def _turn(self, scope: dict[str, Any], body: bytes) -> AsyncIterator[None]:
        """Waiting here holds no thread. A view whose changes may be held up names their `line`."""
        async with AsyncExitStack() as turns:
            if len(body) > limits.BODY_BYTES:
                await turns.enter_async_context(self._uploads)
            line = scope["method"] not in SAFE_METHODS and getattr(view_for(scope), "line", None)
            if line:
                name = line(scope["path"], body)
                own = self._lines.setdefault(name, asyncio.Semaphore(_LINE_THREADS))
                await turns.enter_async_context(own)
                await turns.enter_async_context(self._all_lines)
            yield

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


def view_for(scope: dict[str, Any]) -> type | None:
    """The class of the API's view that will answer."""
    path = scope["path"].removeprefix(scope.get("root_path", ""))
    return _view_at(_ID.sub(_ANY_ID, path))


@lru_cache(maxsize=128)
def _view_at(path: str) -> type | None:
    """Otherwise every hand's path would be resolved twice: here, and again by Django."""
    try:
        view = resolve(path).func
    except Resolver404:
        return None
    return getattr(view, "cls", None)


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
