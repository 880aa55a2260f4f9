"""Runs Django's WSGI handler on a few threads, a whole request at a time.

a2wsgi's own middleware crosses between the event loop and the thread for every read and write,
which was a fifth of the cost of an append. No answer here is long enough to need streaming.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any, NamedTuple

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

Headers = list[tuple[bytes, bytes]]


class Answer(NamedTuple):
    status: int
    headers: Headers
    body: bytes


class Threads:
    def __init__(self, django: WSGIHandler, count: int) -> None:
        self._django = django
        self._pool = ThreadPoolExecutor(count, thread_name_prefix="django")

    async def answer(self, scope: dict[str, Any], body: bytes, length: int) -> Answer:
        """`length` is what the client sent, of which `body` may be only the start."""
        environ: Any = build_environ(scope, BytesIO(body))  # type: ignore[arg-type]
        # Django goes by this, and a chunked request has no such header.
        environ["CONTENT_LENGTH"] = str(length)
        return await asyncio.get_running_loop().run_in_executor(self._pool, self._call, environ)

    def _call(self, environ: dict[str, Any]) -> Answer:
        headers: Headers = []

        def start_response(
            status: str, fields: list[tuple[str, str]], exc_info: object = None
        ) -> Any:
            headers.extend(
                (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
                for name, value in fields
            )

        with closing(self._django(environ, start_response)) as response:
            return Answer(response.status_code, headers, b"".join(response))
