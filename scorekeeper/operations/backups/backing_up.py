"""Writes a backup of one moment, and holds up no hand while it does."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from scorekeeper.operations.backups import archive, tables
from scorekeeper.operations.upgrading import connect_to_postgresql, refuse_later_database

_BEGIN = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY",
}


def write_backup(file: IO[bytes], secret_key: str) -> None:
    """It migrates nothing: the tables are read as the applied migrations have left them."""
    with _snapshot():
        loader = MigrationLoader(connection)
        refuse_later_database(loader)
        applied = sorted(loader.applied_migrations)
        if not applied:
            raise CommandError(
                "There is no database to back up. Are SCOREKEEPER_DATA_DIR and DATABASE_URL set "
                "as they are for the server?"
            )
        state = loader.project_state([key for key in applied if key in loader.graph.nodes])
        header = archive.Header(made_at=timezone.now(), secret_key=secret_key, migrations=applied)
        archive.write(file, header, map(tables.read, tables.stored_models(state.apps)))


@contextmanager
def _snapshot() -> Iterator[None]:
    """Not `atomic`, which on SQLite would take the write lock."""
    if connection.vendor == "postgresql":
        connect_to_postgresql().close()
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN[connection.vendor])
        try:
            yield
        finally:
            connection.rollback()


@contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that takes its name once it is whole on disk."""
    handle, name = tempfile.mkstemp(".part", f".{path.name}.", path.parent)
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
