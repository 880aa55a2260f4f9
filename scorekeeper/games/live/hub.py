"""The streams that are open in this process."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from scorekeeper.scoresheet.chain import Head


class Listener:
    """Keeps only the latest head, so a slow phone costs no memory."""

    __slots__ = ("head", "hung_up", "in_doubt", "woken")

    def __init__(self) -> None:
        self.head: Head | None = None
        self.hung_up = False
        # A notice was missed, and so may the one have been that took this phone's access away.
        self.in_doubt = False
        self.woken = asyncio.Event()

    def hear(self, head: Head | None, *, late: bool = False) -> None:
        """None ends the stream. The phone then reconnects, and its access is checked again."""
        if head is None:
            self.hung_up = True
        elif self.head is None or head.seq > self.head.seq:
            self.head = head
            self.in_doubt |= late
        else:
            return
        self.woken.set()


class Hub:
    """Only `tell` and `close` may be called from outside the event loop."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._listeners: dict[UUID, set[Listener]] = {}
        self._offices: dict[Listener, UUID] = {}
        self._is_closed = False
        self.open_streams = 0

    @contextmanager
    def listening(self, game_id: UUID) -> Iterator[Listener]:
        self._loop, listener = asyncio.get_running_loop(), Listener()
        self._listeners.setdefault(game_id, set()).add(listener)
        listener.hung_up = self._is_closed
        self.open_streams += 1
        try:
            yield listener
        finally:
            self.open_streams -= 1
            self._offices.pop(listener, None)
            self._listeners[game_id].remove(listener)
            if not self._listeners[game_id]:
                del self._listeners[game_id]

    def end_with(self, office_id: UUID, listener: Listener) -> None:
        self._offices[listener] = office_id
        # The office may have ended already, while the stream was opening.
        listener.in_doubt = True

    def games(self) -> list[UUID]:
        return list(self._listeners)

    def tell(self, game_id: UUID, head: Head | None, *, late: bool = False) -> None:
        if self._loop and (game_id in self._listeners or (head is None and self._offices)):
            self._loop.call_soon_threadsafe(self._deliver, game_id, head, late)

    def doubt(self) -> None:
        """Have each stream's access checked again before it sends any more."""
        for listeners in self._listeners.values():
            for listener in listeners:
                listener.in_doubt = True

    def close(self) -> None:
        """End every stream, and any that is still opening."""
        self._is_closed = True
        for game_id in self.games():
            self.tell(game_id, None)

    def _deliver(self, game_id: UUID, head: Head | None, late: bool) -> None:
        for listener in self._listeners.get(game_id, ()):
            listener.hear(head, late=late)
        if head is None:
            for listener, office_id in self._offices.items():
                if office_id == game_id:
                    listener.hear(None)


hub = Hub()
