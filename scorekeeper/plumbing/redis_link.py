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

TIMEOUT = 0.25
# After a failure, requests stop paying the timeout for this many seconds.
_REST = 2.0

logger = logging.getLogger(__name__)
_resting_until = 0.0


def attempt(call: Callable[["Redis"], T]) -> T | None:
    """The call's result, or None if there is no Redis or it does not answer."""
    if not settings.REDIS_URL:
        return None
    from redis import RedisError

    return unless_down(lambda: call(_client(settings.REDIS_URL)), RedisError)


def unless_down(call: Callable[[], T], failure: type[Exception]) -> T | None:
    """For any client of Redis, Celery's too: once one has failed, none waits for it again."""
    global _resting_until
    if time.monotonic() < _resting_until:
        return None
    try:
        return call()
    except failure as error:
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
