import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from scorekeeper.operations.backups.backing_up import private_file, write_backup


class Command(BaseCommand):
    help = "Write the whole database and the secret key to one file. The server may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            help="a new file, a folder, or - for standard output; by default the data folder's "
            "backups/",
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        try:
            if file == Path("-"):
                self.to_standard_output()
            else:
                self.to_file(_destination(file))
        except OSError as error:
            raise CommandError(f"The backup cannot be written: {error.strerror}.") from None

    def to_standard_output(self) -> None:
        if sys.stdout.isatty():
            raise CommandError("A backup is not for a terminal. Redirect it to a file.")
        write_backup(sys.stdout.buffer, str(settings.SECRET_KEY))
        sys.stdout.buffer.flush()

    def to_file(self, path: Path) -> None:
        with private_file(path) as file:
            write_backup(file, str(settings.SECRET_KEY))
        self.stdout.write(f"Backed up to {path}\nIt holds the secret key, so keep it private.")


def _destination(path: Path | None) -> Path:
    if path is None:
        path = settings.DATA_DIR / "backups"
        path.mkdir(mode=0o700, exist_ok=True)
    if path.is_dir():
        path /= f"scorekeeper-{timezone.now():%Y%m%d-%H%M%S}.jsonl.gz"
    if path.exists():
        raise CommandError(f"{path} exists already, and a backup never overwrites a file.")
    return path
