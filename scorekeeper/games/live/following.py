"""What one open stream sends after its opening."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress

from scorekeeper.games.live.broadcast import stream_message
from scorekeeper.games.live.hub import Listener
from scorekeeper.scoresheet.chain import Head

_HEARTBEAT_SECONDS = 20
# Access can also end with no notice at all, as when a log-in expires.
_TRUSTED_SECONDS = 300


async def follow(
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
            yield stream_message(sent)
        elif is_quiet:
            yield b": still here\n\n"
