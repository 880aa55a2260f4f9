"""The database itself refuses to change or delete an event."""

import uuid

import pytest
from django.db import DatabaseError, connection, transaction

from scorekeeper.games.models import Event, Purge

COLUMNS = "game_id, {seq}, {event_id}, actor, actor_name, at, note, 'forged', hash"
INTO = "games_event (id, game_id, seq, event_id, actor, actor_name, at, note, payload, hash)"
STATEMENTS = {
    "any": ["UPDATE games_event SET payload = 'forged'", "DELETE FROM games_event"],
    "sqlite": [
        f"INSERT OR REPLACE INTO {INTO} SELECT {row_id}, {COLUMNS.format(**key)} FROM games_event"
        for row_id, key in (
            ("id", {"seq": "seq + 9", "event_id": "'new'"}),
            ("NULL", {"seq": "seq", "event_id": "'new'"}),
            ("NULL", {"seq": "seq + 9", "event_id": "event_id"}),
        )
    ],
    "postgresql": ["SET CONSTRAINTS ALL IMMEDIATE; TRUNCATE games_event"],
}


@pytest.mark.parametrize("statement", STATEMENTS["any"] + STATEMENTS[connection.vendor])
def test_no_statement_changes_an_event(game, statement):
    before = list(Event.objects.values())
    Purge.objects.create(game=uuid.uuid4())
    with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
        connection.cursor().execute(statement)
    assert list(Event.objects.values()) == before


def test_a_game_being_purged_may_lose_its_events_but_not_change_them(game):
    Purge.objects.create(game=game.id)
    with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
        Event.objects.update(payload="forged")
    assert Event.objects.all().delete()[0] == 1
