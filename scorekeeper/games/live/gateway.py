"""The ASGI application in front of Django.

Django's own ASGI handler would hold a thread and a database connection for each open stream.
Here Django's WSGI handler answers every request on a few threads. For a stream it checks access
and gives the first message, and the gateway then keeps the connection open at no such cost.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import Any
from uuid import UUID

import msgspec
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from scorekeeper.games.live import stopping, sweeping
from scorekeeper.games.live.following import follow
from scorekeeper.games.live.hub import hub
from scorekeeper.games.live.threads import Answer, Headers, Threads
from scorekeeper.plumbing import limits
from scorekeeper.scoresheet.chain import Head

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_STREAM_PATH = re.compile(r"/api/v1/games/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/stream")
_LARGEST_BODY = limits.UPLOAD_BYTES + limits.FORM_BYTES
# A client that is still sending cannot read its 413, so a larger body is read and dropped.
_LARGEST_DRAINED = 8 * limits.UPLOAD_BYTES


class Gateway:
    def __init__(self, django: WSGIHandler) -> None:
        self._django = Threads(django, settings.REQUEST_THREADS)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await _lifespan(receive, send)
        elif (body := await _read_body(receive)) is None:
            return
        elif scope["method"] == "GET" and (stream := _STREAM_PATH.fullmatch(scope["path"])):
            await self._stream(UUID(stream[1]), scope, receive, send)
        else:
            await _send(await self._django.answer(scope, *body), send)

    async def _stream(self, game_id: UUID, scope: Message, receive: Receive, send: Send) -> None:
        plain = {**scope, "headers": _without(scope["headers"], b"accept-encoding")}

        async def is_refused() -> bool:
            return (await self._django.answer(plain, b"", 0)).status in (401, 403, 404)

        # Listening begins before Django reads the head, so no change can fall between the two.
        with hub.listening(game_id) as listener:
            opening = await self._django.answer(plain, b"", 0)
            if opening.status != 200:
                await _send(opening, send)
                return
            unbounded = opening._replace(headers=_without(opening.headers, b"content-length"))
            await _send(unbounded, send, more=True)
            disconnect = asyncio.ensure_future(receive())
            disconnect.add_done_callback(lambda _: listener.hear(None))
            try:
                async for body in follow(listener, _head_in(opening.body), is_refused):
                    await send({"type": "http.response.body", "body": body, "more_body": True})
                await send({"type": "http.response.body", "body": b""})
            finally:
                disconnect.cancel()


async def _read_body(receive: Receive) -> tuple[bytes, int] | None:
    """The body and its length, or None if the client left.

    It is read here, so that a phone on poor Wi-Fi holds none of Django's threads.
    """
    chunks, length, more = [], 0, True
    while more and length <= _LARGEST_DRAINED:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        if length <= _LARGEST_BODY:
            chunks.append(message.get("body", b""))
        length += len(message.get("body", b""))
        more = message.get("more_body", False)
    return b"".join(chunks), length


async def _send(answer: Answer, send: Send, *, more: bool = False) -> None:
    await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
    await send({"type": "http.response.body", "body": answer.body, "more_body": more})


async def _lifespan(receive: Receive, send: Send) -> None:
    await receive()
    stopping.end_streams_on_signals()
    stopping.stop_with_parent()
    tasks = [asyncio.create_task(sweeping.sweep())]
    if settings.REDIS_URL:
        # Importing `redis` would add a tenth to the start of a server that has none.
        from scorekeeper.games.live.subscription import subscribe

        tasks.append(asyncio.create_task(subscribe(settings.REDIS_URL)))
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for task in tasks:
        task.cancel()
    await send({"type": "lifespan.shutdown.complete"})


def _head_in(opening: bytes) -> Head:
    return msgspec.json.decode(opening.partition(b"data: ")[2], type=dict[str, Head])["head"]


def _without(headers: Headers, unwanted: bytes) -> Headers:
    return [(name, value) for name, value in headers if name != unwanted]
