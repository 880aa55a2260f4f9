"""What a server does in the background. Without Redis it is its own worker and beat."""

import threading
import time

from django.conf import settings

from scorekeeper.leagues.queueing import celery_app, queue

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
