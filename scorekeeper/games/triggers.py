"""The triggers by which the database itself refuses to change or delete an event.

SQLite drops a table's triggers when a migration alters it. Such a migration must end with
`RunPython(install)`; a test fails if it does not.
"""

from django.apps.registry import Apps
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'events are append-only'); END"

INSTALL = {
    "sqlite": (
        f"CREATE TRIGGER IF NOT EXISTS event_no_update BEFORE UPDATE ON games_event {_REFUSE}",
        f"""CREATE TRIGGER IF NOT EXISTS event_no_delete BEFORE DELETE ON games_event
            WHEN NOT EXISTS (SELECT 1 FROM games_purge WHERE game = OLD.game_id) {_REFUSE}""",
        # INSERT OR REPLACE would delete the row in its way without firing the trigger above.
        f"""CREATE TRIGGER IF NOT EXISTS event_no_replace BEFORE INSERT ON games_event
            WHEN EXISTS (SELECT 1 FROM games_event WHERE id = NEW.id)
              OR EXISTS (SELECT 1 FROM games_event WHERE game_id = NEW.game_id AND seq = NEW.seq)
              OR EXISTS (SELECT 1 FROM games_event
                         WHERE game_id = NEW.game_id AND event_id = NEW.event_id) {_REFUSE}""",
    ),
    "postgresql": (
        """CREATE OR REPLACE FUNCTION games_guard_event() RETURNS trigger AS $$
           BEGIN
               IF TG_OP = 'DELETE' THEN
                   IF EXISTS (SELECT 1 FROM games_purge WHERE game = OLD.game_id) THEN
                       RETURN OLD;
                   END IF;
               END IF;
               RAISE integrity_constraint_violation USING MESSAGE = 'events are append-only';
           END $$ LANGUAGE plpgsql""",
        """CREATE OR REPLACE TRIGGER event_no_change BEFORE UPDATE OR DELETE ON games_event
           FOR EACH ROW EXECUTE FUNCTION games_guard_event()""",
        """CREATE OR REPLACE TRIGGER event_no_truncate BEFORE TRUNCATE ON games_event
           FOR EACH STATEMENT EXECUTE FUNCTION games_guard_event()""",
    ),
}
REMOVE = {
    "sqlite": tuple(
        f"DROP TRIGGER IF EXISTS event_no_{change}" for change in ("update", "delete", "replace")
    ),
    "postgresql": ("DROP FUNCTION IF EXISTS games_guard_event CASCADE",),
}


def install(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in INSTALL[editor.connection.vendor]:
        editor.execute(statement, params=None)


def remove(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in REMOVE[editor.connection.vendor]:
        editor.execute(statement, params=None)
