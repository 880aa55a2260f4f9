"""Lets a web process stop cleanly. Uvicorn would wait on open streams, then cancel them loudly."""

import multiprocessing
import signal
import threading
from collections.abc import Callable
from functools import partial
from types import FrameType

from scorekeeper.games.live.hub import hub

Handler = Callable[[int, FrameType | None], object]


def end_streams_on_signals() -> None:
    """Call it once the server has set its own handlers. It puts back the earlier ones itself."""
    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM):
            if callable(handler := signal.getsignal(number)):
                signal.signal(number, partial(_end_streams, handler))


def stop_with_parent() -> None:
    """One of several processes, left behind by `kill -9`, would keep the port for ever."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=[parent.join], daemon=True).start()


def _end_streams(handler: Handler, number: int, frame: FrameType | None) -> None:
    hub.close()
    handler(number, frame)


def _stop_after(wait: Callable[[], None]) -> None:
    wait()
    signal.raise_signal(signal.SIGTERM)
