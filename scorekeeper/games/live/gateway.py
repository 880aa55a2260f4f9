"""The ASGI application in front of Django.

Django's own ASGI handler would hold a thread and a database connection for each open stream.
Here Django's WSGI handler answers every request on a few threads. For a stream it checks access
and gives the first message, and the gateway then keeps the connection open at no such cost.
"""

import asyncio
import logging
import multiprocessing
import re
import signal
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import Any
from uuid import UUID

import msgspec
from cachetools.func import ttl_cache
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.urls.converters import UUIDConverter

from scorekeeper.games.live import bodies, broadcast
from scorekeeper.games.live.hub import Listener, hub
from scorekeeper.games.live.threads import Answer, Headers, Threads, refusal
from scorekeeper.plumbing import open_files
from scorekeeper.scoresheet.chain import Head

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_STREAM_PATH = re.compile(f"/api/v1/games/({UUIDConverter.regex})/stream")
_HEARTBEAT_SECONDS = 20
# Access can also end with no notice at all, as when a log-in expires.
_TRUSTED_SECONDS = 300

logger = logging.getLogger(__name__)


class Gateway:
    def __init__(self, django: WSGIHandler) -> None:
        self._django = Threads(django, settings.REQUEST_THREADS)
        self._bodies = bodies.Bodies()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await _lifespan(receive, send)
            return
        try:
            await self._respond(scope, receive, send)
        except bodies.Refused as refused:
            await _send(refusal(scope, refused.problem), send, more=True)
            if refused.is_still_sending:
                await bodies.drain(receive)
            await send({"type": "http.response.body", "body": b""})
        except bodies.ClientLeft:
            pass

    async def _respond(self, scope: Message, receive: Receive, send: Send) -> None:
        async with self._bodies.read(scope, receive) as body:
            stream = _STREAM_PATH.fullmatch(scope["path"]) if scope["method"] == "GET" else None
            if not stream:
                answer = await self._django.answer(scope, body)
        # A client that is slow to read, or a stream, must hold no body meanwhile.
        del body
        if stream:
            await self._stream(UUID(stream[1]), scope, receive, send)
        else:
            await _send(answer, send)

    async def _stream(self, game_id: UUID, scope: Message, receive: Receive, send: Send) -> None:
        if hub.open_streams >= (most := open_files.most_streams()):
            _warn_of_shedding(most)
            raise bodies.Refused(bodies.busy, is_still_sending=False)
        plain = {**scope, "headers": _without(scope["headers"], b"accept-encoding")}

        async def is_refused() -> bool:
            return (await self._django.answer(plain)).status in (401, 403, 404)

        # Listening begins before Django reads the head, so no change can fall between the two.
        with hub.listening(game_id) as listener:
            opening = await self._django.answer(plain)
            if opening.status != 200:
                await _send(opening, send)
                return
            if office := dict(opening.headers).get(broadcast.OFFICE_HEADER.encode()):
                hub.end_with(UUID(office.decode()), listener)
            unbounded = opening._replace(headers=_without(opening.headers, b"content-length"))
            await _send(unbounded, send, more=True)
            disconnect = asyncio.ensure_future(receive())
            disconnect.add_done_callback(lambda _: listener.hear(None))
            try:
                async for body in _follow(listener, _head_in(opening.body), is_refused):
                    await send({"type": "http.response.body", "body": body, "more_body": True})
                await send({"type": "http.response.body", "body": b""})
            finally:
                disconnect.cancel()


async def _follow(
    listener: Listener, sent: Head, is_refused: Callable[[], Awaitable[bool]]
) -> AsyncIterator[bytes]:
    """Each newer head, or a comment that keeps a quiet connection open, until access ends."""
    listener.hear(sent)
    checked = time.monotonic()
    while not listener.hung_up:
        is_quiet = True
        with suppress(TimeoutError):
            async with asyncio.timeout(_HEARTBEAT_SECONDS):
                await listener.woken.wait()
            is_quiet = False
        listener.woken.clear()
        if listener.in_doubt or (is_quiet and time.monotonic() - checked > _TRUSTED_SECONDS):
            listener.in_doubt, checked = False, time.monotonic()
            if listener.hung_up or await is_refused():
                return
        if listener.head and listener.head.seq > sent.seq and not listener.hung_up:
            sent = listener.head
            yield broadcast.stream_message(sent)
        elif is_quiet:
            yield b": still here\n\n"


@ttl_cache(ttl=60)
def _warn_of_shedding(most: int) -> None:
    """Once a minute, however many phones ask."""
    logger.warning("The limit on open files allows %s streams. Other phones must poll.", most)


async def _send(answer: Answer, send: Send, *, more: bool = False) -> None:
    await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
    await send({"type": "http.response.body", "body": answer.body, "more_body": more})


def _head_in(opening: bytes) -> Head:
    return msgspec.convert(msgspec.json.decode(opening.partition(b"data: ")[2])["head"], Head)


def _without(headers: Headers, unwanted: bytes) -> Headers:
    return [(name, value) for name, value in headers if name != unwanted]


async def _lifespan(receive: Receive, send: Send) -> None:
    await receive()
    _end_streams_on_signals()
    _stop_with_parent()
    tasks = [asyncio.create_task(broadcast.sweep())]
    if settings.REDIS_URL:
        tasks.append(asyncio.create_task(broadcast.subscribe(settings.REDIS_URL)))
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for task in tasks:
        task.cancel()
    await send({"type": "lifespan.shutdown.complete"})


def _end_streams_on_signals() -> None:
    """Uvicorn would wait on open streams, then cancel them loudly.

    It has set its own handlers by now, and puts back the earlier ones itself.
    """

    def end_streams(handler: Callable[..., object], number: int, frame: FrameType | None) -> None:
        hub.close()
        handler(number, frame)

    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM):
            if callable(handler := signal.getsignal(number)):
                signal.signal(number, partial(end_streams, handler))


def _stop_with_parent() -> None:
    """One of several processes, left behind by `kill -9`, would keep the port for ever."""

    def stop_after(wait: Callable[[], None]) -> None:
        wait()
        signal.raise_signal(signal.SIGTERM)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=stop_after, args=[parent.join], daemon=True).start()
