"""Restores a backup into an empty database, in one transaction."""

from collections.abc import Callable
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from msgspec import Struct

from scorekeeper.games import log
from scorekeeper.games.models import Event, Game
from scorekeeper.operations.backups import archive, scratch, tables
from scorekeeper.operations.backups.archive import Header, Unusable
from scorekeeper.operations.backups.events import restore_events
from scorekeeper.operations.upgrading import unknown_migrations

# A server that holds nothing of its users' has rows here all the same. The backup's replace them.
_HOUSEKEEPING = {"auth.permission", "contenttypes.contenttype", "sessions.session"}


class Restored(Struct, frozen=True):
    games: int
    events: int
    flaws: list[str]


def up_to_date(path: Path, header: Header, folder: Path) -> Path:
    """The backup itself, or an upgraded copy of it in `folder`."""
    loader = MigrationLoader(None)
    if unknown := unknown_migrations(loader, header.migrations):
        raise Unusable(f"A later release wrote it ({unknown[0]}). Upgrade, then restore it.")
    if loader.graph.nodes.keys() <= set(header.migrations):
        return path
    return scratch.upgraded(path, header, folder)


def restore(path: Path, *, keep_damaged: bool, before_commit: Callable[[], None]) -> Restored:
    """`path` has been checked and is up to date, and the database is migrated."""
    models, flaws = tables.stored_models(apps), list[str]()
    with log.writing():
        _make_room(models)
        for heading, rows in archive.tables(path):
            if heading.model == tables.EVENTS:
                flaws += restore_events(heading.columns, rows, keep_damaged=keep_damaged)
            else:
                tables.insert(apps.get_model(heading.model), heading.columns, rows)
        if not keep_damaged and (bare := Game.objects.filter(events=None).first()):
            raise Unusable(f"Game {bare.id} has no events. --keep-damaged restores the rest.")
        connection.check_constraints()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
        restored = Restored(Game.objects.count(), Event.objects.count(), flaws)
        before_commit()
    return restored


def _make_room(models: list[type[Model]]) -> None:
    if connection.vendor == "postgresql":
        # A running server may go on reading. SQLite's writers are held off already.
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK {', '.join(map(tables.sql_name, models))} IN EXCLUSIVE MODE")
    replaced = [model for model in models if model._meta.label_lower in _HOUSEKEEPING]
    used = [model for model in models if model not in replaced and model._base_manager.exists()]
    if used:
        names = ", ".join(str(model._meta.verbose_name_plural) for model in used)
        raise Unusable(
            f"This database already holds data ({names}), which a restore never overwrites. "
            "Point SCOREKEEPER_DATA_DIR or DATABASE_URL at an empty one."
        )
    tables.empty(replaced)
