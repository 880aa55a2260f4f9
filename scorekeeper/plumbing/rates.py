"""Counts requests in fixed windows: in Redis, and in this process for when Redis is away."""

import math
import threading
import time
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import TYPE_CHECKING

from cachetools import LRUCache
from django.conf import settings
from django.utils.translation import gettext as _

from scorekeeper.plumbing import redis_link
from scorekeeper.plumbing.problems import Throttled
from scorekeeper.scoresheet.chain import sha256

if TYPE_CHECKING:
    from redis import Redis

_counts: LRUCache[str, int] = LRUCache(20_000)
_lock = threading.Lock()


def spend(limit: str, who: str) -> None:
    """Count one request against `settings.RATE_LIMITS[limit]`, or raise `Throttled`."""
    if limit not in settings.RATE_LIMITS:
        return
    most, seconds = settings.RATE_LIMITS[limit]
    window, elapsed = divmod(time.time(), seconds)
    key = f"scorekeeper:rate:{limit}:{sha256(_household(who))[:32]}:{window:.0f}"
    shared = redis_link.attempt(lambda client: _count_shared(client, key, seconds))
    if max(shared or 0, _count_here(key)) > most:
        wait = math.ceil(seconds - elapsed)
        detail = _("Too many requests. Try again in %(seconds)s s.") % {"seconds": wait}
        raise Throttled(detail, retry_after=wait)


def _household(who: str) -> str:
    """One IPv6 subscriber has a whole /64 of addresses, and so one allowance for them all."""
    try:
        address = ip_address(who)
    except ValueError:
        return who
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return who


def _count_shared(client: "Redis", key: str, seconds: int) -> int:
    pipeline = client.pipeline(transaction=False)
    pipeline.incr(key)
    pipeline.expire(key, seconds)
    return int(pipeline.execute()[0])


def _count_here(key: str) -> int:
    with _lock:
        _counts[key] = count = _counts.get(key, 0) + 1
    return count
