"""Handing work to Celery. A message may be lost at any time, as the sweep finds what is undone."""

import logging
import threading
import time
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

if TYPE_CHECKING:
    from celery import Celery

# With Celery's own defaults, a hung Redis holds a request for most of a minute.
_IMPATIENT = {"max_retries": 0, "socket_timeout": 0.25, "socket_connect_timeout": 0.25}
# After a failure, requests stop paying the timeout for this many seconds.
_REST = 2.0

logger = logging.getLogger(__name__)
_resting_until = 0.0


def celery_app() -> "Celery":
    """Loaded on first use, because it is slow to import and most commands never need it."""
    app: Celery = import_string(settings.TASK_APPLICATION)
    return app


def queue_on_commit(task: str, *arguments: str) -> None:
    """`task` is the name of a function in `tasks`."""
    transaction.on_commit(partial(queue, task, *arguments))


def queue(task: str, *arguments: str) -> bool:
    """Whether the broker took the message."""
    global _resting_until
    if time.monotonic() < _resting_until:
        return False
    app = celery_app()
    try:
        with closing(app.connection_for_write(transport_options=_IMPATIENT)) as broker:
            name = f"scorekeeper.leagues.tasks.{task}"
            app.send_task(name, arguments, connection=broker, retry=False)
    except Exception as error:  # kombu, redis and the socket each have errors of their own
        _resting_until = time.monotonic() + _REST
        logger.warning("The task broker is not answering: %s", error)
        return False
    return True


# Loading Celery would compete with the server's own start.
_HEAD_START = 0.3


def start_background_work() -> None:
    """The threads die with the server. The first sweep takes up whatever that cut short."""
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
