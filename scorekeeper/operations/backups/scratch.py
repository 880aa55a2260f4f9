"""A throwaway SQLite database, in which a backup is tried, or brought up to this release."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler

from scorekeeper.operations.backups import archive, tables
from scorekeeper.operations.backups.backing_up import write_backup


@contextmanager
def scratch_database(path: Path) -> Iterator[None]:
    """It stands in as `default`, so no migration can reach the real database by mistake."""
    options = {"init_command": "PRAGMA synchronous=OFF"}
    scratch = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    real = connections["default"]
    connections["default"] = ConnectionHandler({"default": scratch})["default"]
    try:
        yield
    finally:
        connection.close()
        connections["default"] = real
        ContentType.objects.clear_cache()


def upgraded(path: Path, header: archive.Header, folder: Path) -> Path:
    """The backup as this release would have written it, had the database been upgraded."""
    made_with = set(header.migrations)
    with scratch_database(folder / "upgraded.sqlite3"):
        executor = MigrationExecutor(connection)
        leaves = executor.loader.graph.leaf_nodes()
        plan = [
            (migration, backwards)
            for migration, backwards in executor.migration_plan(leaves)
            if (migration.app_label, migration.name) in made_with
        ]
        apps = executor.migrate(leaves, plan).apps
        with transaction.atomic():
            tables.empty(tables.stored_models(apps))
            for heading, rows in archive.tables(path):
                tables.insert(apps.get_model(heading.model), heading.columns, rows)
        call_command("migrate", verbosity=0, skip_checks=True)
        with (folder / "upgraded").open("wb") as file:
            write_backup(file, header.secret_key)
    return folder / "upgraded"
