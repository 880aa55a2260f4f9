"""Brings a database up to this release, in one process at a time."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.base import OutputWrapper
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

# Any number that no other program uses for an advisory lock in the same database.
_LOCK_KEY = int.from_bytes(b"scorekpr")
_LONGEST_WAIT = 24 * 3600


def prepare_database(out: OutputWrapper) -> None:
    """Raises `CommandError` if the database cannot be reached, or is from a later release."""
    with _turn_to_upgrade():
        try:
            _migrate(out)
        except DatabaseError as error:
            raise CommandError(f"The database cannot be opened or upgraded: {error}") from error
        call_command("refold", outdated=True, stdout=out)


def unknown_migrations(loader: MigrationLoader, applied: Iterable[tuple[str, str]]) -> list[str]:
    """Those of `applied` that only a later release could have made."""
    known = set(loader.graph.nodes)
    known.update(key for squashed in loader.replacements.values() for key in squashed.replaces)
    return sorted(f"{app}.{name}" for app, name in applied if (app, name) not in known)


def refuse_later_database(loader: MigrationLoader) -> None:
    if unknown := unknown_migrations(loader, loader.applied_migrations):
        raise CommandError(
            f"A later release has upgraded this database ({unknown[0]}). "
            "Run that release, or go back to a backup."
        )


def connect_to_postgresql() -> psycopg.Connection:
    """A connection outside the pool, which would report only a timeout, and not its cause."""
    try:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        cause = " ".join(str(error).split())
        raise CommandError(f"The database in DATABASE_URL cannot be reached: {cause}") from None


@contextmanager
def _turn_to_upgrade() -> Iterator[None]:
    """Both locks end with their connection, so a process that is killed leaves none behind."""
    if connection.vendor == "postgresql":
        with connect_to_postgresql() as holder:
            holder.execute("SELECT pg_advisory_lock(%s)", [_LOCK_KEY])
            yield
    else:
        # An empty SQLite file is a file lock that works on every system.
        with closing(sqlite3.connect(settings.DATA_DIR / "upgrade.lock", _LONGEST_WAIT)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield


def _migrate(out: OutputWrapper) -> None:
    executor = MigrationExecutor(connection)
    refuse_later_database(executor.loader)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if executor.loader.applied_migrations and connection.vendor == "sqlite":
        out.write(f"Upgrading the database. It is kept as it was in {_copy_sqlite()}")
    call_command("migrate", verbosity=0, skip_checks=True)


def _copy_sqlite() -> Path:
    """The copy takes its name only once it is whole."""
    folder: Path = settings.DATA_DIR / "backups"
    path = folder / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    draft = folder / "before-upgrade.part"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(draft)) as copy:
            connection.connection.backup(copy)
        return draft.rename(path)
    except (OSError, sqlite3.Error) as error:
        if folder.is_dir():
            draft.unlink(missing_ok=True)
        raise CommandError(
            f"The database was not upgraded, since it cannot be copied to {folder}: {error}"
        ) from None
