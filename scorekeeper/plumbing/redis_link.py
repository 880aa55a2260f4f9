"""Redis for requests. Nothing that uses it may hold up a hand, so every call is optional."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from django.conf import settings

# `redis` is slow to import, so a server that has none never does.
if TYPE_CHECKING:
    from redis import Redis

T = TypeVar("T")

TIMEOUT = 0.2
# After a failure, requests stop paying the timeout for this many seconds.
_REST = 2.0

logger = logging.getLogger(__name__)
_resting_until = 0.0


def attempt(call: Callable[["Redis"], T]) -> T | None:
    """The call's result, or None if there is no Redis or it does not answer."""
    global _resting_until
    if not settings.REDIS_URL or time.monotonic() < _resting_until:
        return None
    from redis import RedisError

    try:
        return call(_client(settings.REDIS_URL))
    except RedisError as error:
        _resting_until = time.monotonic() + _REST
        logger.warning("Redis is not answering: %s", error)
        return None


@cache
def _client(url: str) -> "Redis":
    from redis import Redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    return Redis.from_url(
        url, socket_timeout=TIMEOUT, socket_connect_timeout=TIMEOUT, retry=Retry(NoBackoff(), 0)
    )
