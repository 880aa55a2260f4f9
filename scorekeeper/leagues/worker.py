"""The worker inside the server, for an installation without Redis."""

import threading
import time

from celery import Celery
from django.conf import settings

from scorekeeper.leagues.queueing import queue


def start_embedded_worker(app: Celery) -> None:
    """Both threads die with the server. The first sweep takes up whatever that cut short."""
    threading.Thread(target=_work, args=[app], name="worker", daemon=True).start()
    threading.Thread(target=_beat, name="beat", daemon=True).start()


def _work(app: Celery) -> None:
    app.WorkController(
        pool_cls="solo",
        concurrency=1,
        # Acknowledgements wait for the next turn of this worker's loop, so a limit would stall it.
        prefetch_multiplier=0,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    ).start()


def _beat() -> None:
    while True:
        queue("sweep")
        time.sleep(settings.SWEEP_SECONDS)
