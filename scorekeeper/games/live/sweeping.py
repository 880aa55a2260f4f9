"""The sure way to hear of other processes' changes: look up the games that are being watched."""

import asyncio
import logging
from collections.abc import Sequence
from uuid import UUID

from django.db import Error, connection

from scorekeeper.games.live.hub import hub
from scorekeeper.games.models import Game
from scorekeeper.scoresheet.chain import Head

_SWEEP_SECONDS = 3
_SWEPT_AT_ONCE = 500

logger = logging.getLogger(__name__)


async def sweep() -> None:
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
