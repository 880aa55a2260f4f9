"""The quick way to hear of other processes' changes: Redis pub/sub."""

import asyncio
import logging

import msgspec
import redis.asyncio
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from scorekeeper.games.live.broadcast import CHANNEL, Notice
from scorekeeper.games.live.hub import hub

_QUIET_SECONDS = 5

logger = logging.getLogger(__name__)
_notices = msgspec.json.Decoder(Notice)


async def subscribe(url: str) -> None:
    """Redis keeps nothing for a subscriber that is away, so the sweep backs this up."""
    is_lost = False
    while True:
        # Without the client's own retries, no gap passes unnoticed.
        client = redis.asyncio.Redis.from_url(
            url,
            socket_connect_timeout=_QUIET_SECONDS,
            socket_timeout=_QUIET_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )
        try:
            async with client, client.pubsub() as channel:
                await channel.subscribe(CHANNEL)
                hub.doubt()
                if is_lost:
                    logger.warning("Live updates have found Redis again.")
                is_lost = False
                await _relay(channel)
        except (redis.RedisError, OSError, msgspec.DecodeError) as error:
            if not is_lost:
                logger.warning("Live updates have lost Redis: %s", error)
            is_lost = True
        await asyncio.sleep(0.5)


async def _relay(channel: PubSub) -> None:
    """A connection that has silently died looks like a quiet night, until a ping goes unheard."""
    has_pinged = False
    while True:
        message = await channel.get_message(timeout=_QUIET_SECONDS)
        if message is None:
            if has_pinged:
                raise redis.TimeoutError("it does not answer a ping")
            await channel.ping()
        elif message["type"] == "message":
            hub.tell(*_notices.decode(message["data"]))
        has_pinged = message is None
