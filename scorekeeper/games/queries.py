"""The statements that every request or append makes, as SQL.

The ORM takes several times as long to build one of these as the database takes to run it.
A UUID goes in as its bare digits: SQLite stores that form, and PostgreSQL reads it.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models.expressions import Col
from msgspec.structs import astuple

from scorekeeper.games.models import Game, Role
from scorekeeper.scoresheet.chain import Record

# An old SQLite takes no more than 999 values in one statement.
_ROWS_AT_ONCE = 100
_GAME_COLUMNS = ", ".join(f"game.{field.column}" for field in Game._meta.concrete_fields)
_GRANTS = f"""SELECT given.id, given.role, given.name, given.seat, given.link_id, {_GAME_COLUMNS}
    FROM games_grant given JOIN games_game game ON game.id = given.game_id
    WHERE given.holder = %s AND given.game_id = %s ORDER BY given.created_at"""


class Granted(NamedTuple):
    id: UUID
    role: Role
    name: str
    seat: int | None
    link: UUID | None
    game: Game


def grants_to(holder: str, game_id: UUID) -> list[Granted]:
    """The oldest first."""
    with connection.cursor() as cursor:
        cursor.execute(_GRANTS, [holder, game_id.hex])
        rows = cursor.fetchall()
    return [
        Granted(UUID(str(grant)), Role(role), name, seat, link and UUID(str(link)), _game(game))
        for grant, role, name, seat, link, *game in rows
    ]


def grant_exists(grant_id: UUID) -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM games_grant WHERE id = %s", [grant_id.hex])
        return cursor.fetchone() is not None


def lock_if_unchanged(game: Game) -> bool:
    """Lock the game's row until the transaction ends, unless it has changed since it was read.

    SQLite has no row locks, and needs none: its transactions here begin IMMEDIATE.
    """
    lock = "FOR UPDATE" if connection.features.has_select_for_update else ""
    with connection.cursor() as cursor:
        cursor.execute(
            f"""SELECT 1 FROM games_game
                WHERE id = %s AND head_hash = %s AND rules_version = %s {lock}""",
            [game.id.hex, game.head_hash, game.rules_version],
        )
        return cursor.fetchone() is not None


def insert_events(game_id: UUID, records: Sequence[Record]) -> None:
    with connection.cursor() as cursor:
        for start in range(0, len(records), _ROWS_AT_ONCE):
            rows = records[start : start + _ROWS_AT_ONCE]
            places = ", ".join(["(%s, %s, %s, %s, %s, %s, %s, %s, %s)"] * len(rows))
            cursor.execute(
                f"""INSERT INTO games_event
                        (game_id, seq, event_id, actor, actor_name, at, note, payload, hash)
                    VALUES {places}""",
                [value for record in rows for value in (game_id.hex, *astuple(record))],
            )


def save_fields(game: Game, names: Collection[str]) -> None:
    fields = [field for field in Game._meta.concrete_fields if field.name in names]
    assignments = ", ".join(f"{field.column} = %s" for field in fields)
    with connection.cursor() as cursor:
        values = [field.get_db_prep_save(getattr(game, field.name), cursor.db) for field in fields]
        cursor.execute(f"UPDATE games_game SET {assignments} WHERE id = %s", [*values, game.id.hex])


def events_by_id(game_id: UUID, event_ids: Sequence[str]) -> dict[str, tuple[int, str]]:
    """The seq and payload of each of these events that is stored."""
    places = ", ".join(["%s"] * len(event_ids))
    with connection.cursor() as cursor:
        cursor.execute(
            f"""SELECT event_id, payload, seq FROM games_event
                WHERE game_id = %s AND event_id IN ({places})""",
            [game_id.hex, *event_ids],
        )
        return {found: (seq, payload) for found, payload, seq in cursor}


def _game(row: list[Any]) -> Game:
    """As `Game.objects.raw` would make it, which spends most of its time getting ready to."""
    # Each use of `connection` would look the thread's own up again.
    database = connections[DEFAULT_DB_ALIAS]
    for place, column, convert in _conversions(database.vendor):
        row[place] = convert(row[place], column, database)
    return Game.from_db(database.alias, [], row)


@cache
def _conversions(vendor: str) -> list[tuple[int, Col, Callable[..., object]]]:
    columns = [field.get_col(Game._meta.db_table) for field in Game._meta.concrete_fields]
    return [
        (place, column, convert)
        for place, column in enumerate(columns)
        for convert in (
            *connection.ops.get_db_converters(column),
            *column.get_db_converters(connection),
        )
    ]
