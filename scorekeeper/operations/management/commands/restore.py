import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError

from scorekeeper.operations.backups import archive
from scorekeeper.operations.backups.archive import Header, Unusable
from scorekeeper.operations.backups.backing_up import private_file
from scorekeeper.operations.backups.restoring import Restored, restore, scratch_database, up_to_date
from scorekeeper.operations.upgrading import prepare_database

# What a file with a true checksum raises if its rows do not fit their tables.
_MISFITS = (ValueError, TypeError, LookupError, ValidationError, ObjectDoesNotExist)


class Command(BaseCommand):
    help = "Verify a backup and restore it into an empty database. The server may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a backup, or - for standard input")
        parser.add_argument(
            "--dry-run", action="store_true", help="try it in a throwaway database instead"
        )
        parser.add_argument(
            "--keep-damaged", action="store_true", help="restore games that do not verify too"
        )

    def handle(
        self, *args: Any, file: Path, dry_run: bool, keep_damaged: bool, **options: Any
    ) -> None:
        try:
            with tempfile.TemporaryDirectory(prefix="restoring-", dir=settings.DATA_DIR) as name:
                folder = Path(name)
                source = _spooled(folder) if file == Path("-") else file
                header = archive.checked_header(source)
                source = up_to_date(source, header, folder)
                if dry_run:
                    restored = self.rehearse(source, folder, keep_damaged=keep_damaged)
                else:
                    restored = self.restore(source, header, keep_damaged=keep_damaged)
        except (Unusable, DatabaseError, OSError) as error:
            raise CommandError(f"{file} was not restored. {error}") from error
        except _MISFITS as error:
            raise CommandError(f"{file} was not restored. It is damaged: {error!r}") from error
        for flaw in restored.flaws:
            self.stderr.write(flaw)
        self.stdout.write(
            f"{'Would restore' if dry_run else 'Restored'} the backup of "
            f"{header.made_at:%Y-%m-%d %H:%M} UTC. "
            f"Games: {restored.games}. Events: {restored.events}."
        )

    def rehearse(self, source: Path, folder: Path, *, keep_damaged: bool) -> Restored:
        with scratch_database(folder / "trial.sqlite3"):
            call_command("migrate", verbosity=0, skip_checks=True)
            return restore(source, keep_damaged=keep_damaged, before_commit=lambda: None)

    def restore(self, source: Path, header: Header, *, keep_damaged: bool) -> Restored:
        if settings.SECRET_KEY_IS_GIVEN and header.secret_key != settings.SECRET_KEY:
            raise Unusable(
                "Its links and log-ins need its own secret key, and SCOREKEEPER_SECRET_KEY is "
                "another. Unset that, here and for the server."
            )
        prepare_database(self.stdout)
        keep_key = partial(_keep_key, header.secret_key)
        return restore(source, keep_damaged=keep_damaged, before_commit=keep_key)


def _spooled(folder: Path) -> Path:
    """A backup is read twice: to check it, and then to store it."""
    with (folder / "input").open("wb") as copy:
        shutil.copyfileobj(sys.stdin.buffer, copy)
    return folder / "input"


def _keep_key(key: str) -> None:
    if not settings.SECRET_KEY_IS_GIVEN:
        with private_file(settings.DATA_DIR / "secret_key") as file:
            file.write(key.encode())
