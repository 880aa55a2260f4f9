"""The streams that are open in this process."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from scorekeeper.games.chain import Head


class Listener:
    """Keeps only the latest head, so a slow phone costs no memory."""

    __slots__ = ("head", "hung_up", "woken")

    def __init__(self) -> None:
        self.head: Head | None = None
        self.hung_up = False
        self.woken = asyncio.Event()

    def hear(self, head: Head | None) -> None:
        """None ends the stream. The phone then reconnects, and its access is checked again."""
        if head is None:
            self.hung_up = True
        elif self.head is None or head.seq > self.head.seq:
            self.head = head
        else:
            return
        self.woken.set()


class Hub:
    """Only `tell` may be called from outside the event loop."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._listeners: dict[UUID, set[Listener]] = {}

    @contextmanager
    def listening(self, game_id: UUID) -> Iterator[Listener]:
        self._loop, listener = asyncio.get_running_loop(), Listener()
        self._listeners.setdefault(game_id, set()).add(listener)
        try:
            yield listener
        finally:
            self._listeners[game_id].remove(listener)
            if not self._listeners[game_id]:
                del self._listeners[game_id]

    def games(self) -> list[UUID]:
        return list(self._listeners)

    def tell(self, game_id: UUID, head: Head | None) -> None:
        if self._loop and game_id in self._listeners:
            self._loop.call_soon_threadsafe(self._deliver, game_id, head)

    def _deliver(self, game_id: UUID, head: Head | None) -> None:
        for listener in self._listeners.get(game_id, ()):
            listener.hear(head)


hub = Hub()
