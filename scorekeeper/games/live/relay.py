"""Brings this process the changes that other processes made."""

import asyncio
import logging
from collections.abc import Sequence
from uuid import UUID

import msgspec
import redis.asyncio
from django.db import Error, connection

from scorekeeper.games.live.broadcast import CHANNEL, Notice
from scorekeeper.games.live.hub import hub
from scorekeeper.games.models import Game

_SWEEP_SECONDS = 3
_SWEPT_AT_ONCE = 500

logger = logging.getLogger(__name__)


async def subscribe(url: str) -> None:
    """The quick way. Redis keeps nothing for a subscriber that is away, so `sweep` backs it up."""
    while True:
        try:
            client = redis.asyncio.Redis.from_url(
                url, socket_connect_timeout=2, health_check_interval=5
            )
            async with client, client.pubsub(ignore_subscribe_messages=True) as channel:
                await channel.subscribe(CHANNEL)
                while True:
                    if message := await channel.get_message(timeout=5):
                        hub.tell(*msgspec.json.decode(message["data"], type=Notice))
        except (redis.RedisError, OSError, msgspec.DecodeError) as error:
            logger.warning("Live updates have lost Redis: %s", error)
            await asyncio.sleep(1)


async def sweep() -> None:
    """The sure way: look up the heads of the games that are being watched."""
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        if games := hub.games():
            await asyncio.to_thread(_tell_heads, games)


def _tell_heads(games: Sequence[UUID]) -> None:
    try:
        for start in range(0, len(games), _SWEPT_AT_ONCE):
            watched = Game.objects.filter(id__in=games[start : start + _SWEPT_AT_ONCE])
            for game in watched.only("head_id", "head_seq", "head_hash"):
                hub.tell(game.id, game.head)
    except Error as error:
        logger.warning("Live updates cannot reach the database: %s", error)
    finally:
        connection.close()
