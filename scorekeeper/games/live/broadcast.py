"""Tells every process's streams of a change."""

import uuid

import msgspec

from scorekeeper.games.live.hub import hub
from scorekeeper.plumbing import redis_link
from scorekeeper.scoresheet.chain import Head

CHANNEL = "scorekeeper:heads"
Notice = tuple[uuid.UUID, Head | None]


def announce(game_id: uuid.UUID, head: Head | None) -> None:
    hub.tell(game_id, head)
    redis_link.attempt(lambda client: client.publish(CHANNEL, msgspec.json.encode((game_id, head))))


def hang_up(game_id: uuid.UUID) -> None:
    """End the game's streams, so that only those who still have access can open them again."""
    announce(game_id, None)


def stream_message(head: Head) -> bytes:
    return b"data: " + msgspec.json.encode({"head": head}) + b"\n\n"
