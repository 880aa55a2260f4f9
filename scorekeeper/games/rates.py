"""Counts requests in fixed windows: in Redis if it answers, else in this process."""

import math
import threading
import time

import redis
from cachetools import LRUCache
from django.conf import settings
from django.utils.translation import gettext as _

from scorekeeper.games import redis_link
from scorekeeper.games.chain import sha256
from scorekeeper.games.problems import Throttled

_counts: LRUCache[str, int] = LRUCache(20_000)
_lock = threading.Lock()


def spend(limit: str, who: str) -> None:
    """Count one request against `settings.RATE_LIMITS[limit]`, or raise `Throttled`."""
    if limit not in settings.RATE_LIMITS:
        return
    most, seconds = settings.RATE_LIMITS[limit]
    window, elapsed = divmod(time.time(), seconds)
    key = f"scorekeeper:rate:{limit}:{sha256(who)[:32]}:{window:.0f}"
    count = redis_link.attempt(lambda client: _count_shared(client, key, seconds))
    if (count or _count_here(key)) > most:
        wait = math.ceil(seconds - elapsed)
        detail = _("Too many requests. Try again in %(seconds)s s.") % {"seconds": wait}
        raise Throttled(detail, retry_after=wait)


def _count_shared(client: redis.Redis, key: str, seconds: int) -> int:
    pipeline = client.pipeline(transaction=False)
    pipeline.incr(key)
    pipeline.expire(key, seconds)
    return int(pipeline.execute()[0])


def _count_here(key: str) -> int:
    with _lock:
        _counts[key] = count = _counts.get(key, 0) + 1
    return count
