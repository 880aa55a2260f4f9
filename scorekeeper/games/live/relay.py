"""Brings this process the changes that other processes made."""

import asyncio
import logging
from collections.abc import Sequence
from uuid import UUID

import msgspec
import redis.asyncio
from django.db import Error, connection
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from scorekeeper.games.chain import Head
from scorekeeper.games.live.broadcast import CHANNEL, Notice
from scorekeeper.games.live.hub import hub
from scorekeeper.games.models import Game

_SWEEP_SECONDS = 3
_SWEPT_AT_ONCE = 500
_QUIET_SECONDS = 5

logger = logging.getLogger(__name__)
_notices = msgspec.json.Decoder(Notice)


async def subscribe(url: str) -> None:
    """The quick way. Redis keeps nothing for a subscriber that is away, so `sweep` backs it up."""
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


async def sweep() -> None:
    """The sure way: look up the heads of the games that are being watched."""
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        if games := hub.games():
            await asyncio.to_thread(_tell_heads, games)


def _tell_heads(games: Sequence[UUID]) -> None:
    try:
        for start in range(0, len(games), _SWEPT_AT_ONCE):
            watched = games[start : start + _SWEPT_AT_ONCE]
            found = Game.objects.filter(id__in=watched)
            rows = found.values_list("id", "head_id", "head_seq", "head_hash")
            heads = {row[0]: Head(*row[1:]) for row in rows}
            for game_id in watched:
                # A game that has been purged has no head, and that ends its streams.
                hub.tell(game_id, heads.get(game_id), late=True)
    except Error as error:
        logger.warning("Live updates cannot reach the database: %s", error)
    finally:
        connection.close()
