"""Handing work to Celery. A message may be lost at any time, as the sweep finds what is undone."""

import threading
import time
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from scorekeeper.plumbing import redis_link

if TYPE_CHECKING:
    from celery import Celery

# With Celery's own defaults, a hung Redis holds a request for most of a minute.
_IMPATIENT = {
    "max_retries": 0,
    "socket_timeout": redis_link.TIMEOUT,
    "socket_connect_timeout": redis_link.TIMEOUT,
}
# Loading Celery would compete with the server's own start.
_HEAD_START = 0.3
# A worker that has run no sweep for this long is taken to be gone. One task may hold it up.
PULSE_SECONDS = 30
PULSE_KEY = "scorekeeper:pulse"

# The pulse of a worker that is a thread of this process. None where there is no such thread.
_last_pulse: float | None = None


def celery_app() -> "Celery":
    """Loaded on first use, because it is slow to import and most commands never need it."""
    app: Celery = import_string(settings.TASK_APPLICATION)
    return app


def queue_on_commit(task: str, *arguments: str) -> None:
    """`task` is the name of a function in `tasks`."""
    transaction.on_commit(partial(queue, task, *arguments))


def queue(task: str, *arguments: str) -> bool:
    """Whether the broker took the message."""
    app, name = celery_app(), f"scorekeeper.leagues.tasks.{task}"

    def send() -> bool:
        with closing(app.connection_for_write(transport_options=_IMPATIENT)) as broker:
            app.send_task(name, arguments, connection=broker, retry=False)
        return True

    # Kombu, redis and the socket each have errors of their own.
    return bool(redis_link.unless_down(send, Exception))


def note_pulse() -> None:
    """Each sweep calls it. That shows that beat sends tasks, and that a worker runs them."""
    global _last_pulse
    if settings.REDIS_URL:
        redis_link.attempt(lambda client: client.set(PULSE_KEY, 1, ex=PULSE_SECONDS))
    elif _last_pulse is not None:
        _last_pulse = time.monotonic()


def worker_is_running() -> bool:
    if settings.REDIS_URL:
        return bool(redis_link.attempt(lambda client: client.exists(PULSE_KEY)))
    return _last_pulse is None or time.monotonic() - _last_pulse < PULSE_SECONDS


def start_background_work() -> None:
    """The threads die with the server. The first sweep takes up whatever that cut short."""
    global _last_pulse
    _last_pulse = time.monotonic()
    threading.Thread(target=_beat, name="beat", daemon=True).start()


def _beat() -> None:
    time.sleep(_HEAD_START)
    # This also loads Celery, so that no request has to.
    queue("sweep")
    if settings.REDIS_URL:
        return
    worker = None
    while True:
        if worker is None or not worker.is_alive():
            worker = threading.Thread(target=_work, name="worker", daemon=True)
            worker.start()
        time.sleep(settings.SWEEP_SECONDS)
        queue("sweep")


def _work() -> None:
    celery_app().WorkController(
        pool_cls="solo",
        concurrency=1,
        # Acknowledgements wait for the next turn of this worker's loop, so a limit would stall it.
        prefetch_multiplier=0,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    ).start()
