"""Handing work to Celery. A message may be lost at any time, as the sweep finds what is undone."""

import logging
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
