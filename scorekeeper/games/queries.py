"""The lookups that every request or append makes, as SQL.

The ORM takes several times as long to build one of these as the database takes to run it.
A UUID goes in as its bare digits: SQLite stores that form, and PostgreSQL reads it.
"""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.db import connection

from scorekeeper.games.models import Game, Role


class Granted(NamedTuple):
    role: Role
    name: str
    seat: int | None
    link: UUID | None
    game: Game


def grants_to(holder: str, game_id: UUID) -> list[Granted]:
    games = Game.objects.raw(
        """SELECT game.*, given.role, given.name, given.seat, given.link_id
           FROM games_grant given JOIN games_game game ON game.id = given.game_id
           WHERE given.holder = %s AND given.game_id = %s""",
        [holder, game_id.hex],
    )
    return [_granted(game, **vars(game)) for game in games]


def game_for_update(game_id: UUID) -> Game | None:
    """SQLite has no row locks, and needs none: its transactions here begin IMMEDIATE."""
    lock = " FOR UPDATE" if connection.features.has_select_for_update else ""
    games = Game.objects.raw(f"SELECT * FROM games_game WHERE id = %s{lock}", [game_id.hex])
    return next(iter(games), None)


def payloads_by_id(game: Game, event_ids: Sequence[str]) -> dict[str, str]:
    """Of the events up to the head that `game` names."""
    places = ", ".join(["%s"] * len(event_ids))
    with connection.cursor() as cursor:
        cursor.execute(
            f"""SELECT event_id, payload, seq FROM games_event
                WHERE game_id = %s AND event_id IN ({places})""",
            [game.id.hex, *event_ids],
        )
        return {found: payload for found, payload, seq in cursor if seq <= game.head_seq}


def _granted(
    game: Game, /, role: str, name: str, seat: int | None, link_id: object, **columns: object
) -> Granted:
    return Granted(Role(role), name, seat, UUID(str(link_id)) if link_id else None, game)
