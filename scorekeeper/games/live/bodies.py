"""Reads the bodies of requests, within bounds on their size, their pace and their total."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from io import BytesIO
from typing import Any

from django.utils.translation import gettext as _
from rest_framework.parsers import MultiPartParser

from scorekeeper.games.live.threads import view_for
from scorekeeper.plumbing import limits
from scorekeeper.plumbing.api.media import too_large
from scorekeeper.plumbing.problems import Problem, TimedOut, Unavailable

Receive = Callable[[], Awaitable[dict[str, Any]]]

# A hand is smaller than this, so it never has to find room.
UNCOUNTED_BYTES = 16 * 1024
# For all the bodies in a process together. Files have a room of their own.
ROOM_FOR_FILES = 64 * 1024 * 1024
ROOM_FOR_OTHERS = 16 * 1024 * 1024
# A body may fall this far behind the slowest pace that is accepted.
PATIENCE_SECONDS = 20.0
SLOWEST_BYTES_A_SECOND = 8 * 1024
_LARGEST_DRAINED = 8 * limits.UPLOAD_BYTES


class ClientLeft(Exception):
    pass


class Refused(Exception):
    """`problem` is called once the client's language is known."""

    def __init__(self, problem: Callable[[], Problem], *, is_still_sending: bool = True) -> None:
        self.problem, self.is_still_sending = problem, is_still_sending


def busy() -> Problem:
    return Unavailable(_("The server is busy. Try again in a moment."), retry_after=5)


def _too_slow() -> Problem:
    return TimedOut(_("The request took too long to arrive. Check the connection and try again."))


class Bodies:
    """Bodies are read here, so that a phone on poor Wi-Fi holds none of Django's threads."""

    def __init__(self) -> None:
        self._room = {"files": ROOM_FOR_FILES, "others": ROOM_FOR_OTHERS}

    @asynccontextmanager
    async def read(self, scope: dict[str, Any], receive: Receive) -> AsyncIterator[bytes]:
        """Room is taken as the bytes arrive, so a mere claim to be large keeps nobody out."""
        headers = dict(scope["headers"])
        declared = int(headers.get(b"content-length", 0))
        may_be_large = declared > UNCOUNTED_BYTES or b"transfer-encoding" in headers
        if may_be_large and _takes_files(scope):
            room, stated, framing = "files", limits.UPLOAD_BYTES, limits.FORM_BYTES
        else:
            room, stated, framing = "others", limits.BODY_BYTES, 0
        if declared > (most := stated + framing):
            raise Refused(partial(too_large, stated))
        taken, arrival = 0, _Arrival(receive)
        try:
            with BytesIO() as body:
                while arrival.more:
                    piece = await arrival.next_piece()
                    if arrival.length > most:
                        raise Refused(partial(too_large, stated), is_still_sending=arrival.more)
                    wanted = max(arrival.length - UNCOUNTED_BYTES, 0) - taken
                    if wanted > self._room[room]:
                        raise Refused(busy, is_still_sending=arrival.more)
                    self._room[room] -= wanted
                    taken += wanted
                    body.write(piece)
                yield body.getvalue()
        finally:
            self._room[room] += taken


async def drain(receive: Receive) -> None:
    """Many clients read no answer until they have sent all, so a refused body is read, unkept."""
    arrival = _Arrival(receive)
    with suppress(ClientLeft, Refused):
        while arrival.more and arrival.length <= _LARGEST_DRAINED:
            await arrival.next_piece()


class _Arrival:
    """One body as it comes in. Each piece puts off the deadline by as long as it was worth."""

    def __init__(self, receive: Receive) -> None:
        self.length, self.more = 0, True
        self._receive, self._now = receive, asyncio.get_running_loop().time
        self._deadline = self._now() + PATIENCE_SECONDS

    async def next_piece(self) -> bytes:
        try:
            async with asyncio.timeout_at(self._deadline):
                message = await self._receive()
        except TimeoutError:
            raise Refused(_too_slow, is_still_sending=False) from None
        if message["type"] == "http.disconnect":
            raise ClientLeft
        piece: bytes = message.get("body", b"")
        self.length += len(piece)
        self.more = message.get("more_body", False)
        earned = self._deadline + len(piece) / SLOWEST_BYTES_A_SECOND
        self._deadline = min(earned, self._now() + PATIENCE_SECONDS)
        return piece


def _takes_files(scope: dict[str, Any]) -> bool:
    """A view says so by its parsers."""
    parsers = getattr(view_for(scope), "parser_classes", ())
    return scope["method"] == "POST" and MultiPartParser in parsers
