from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from scorekeeper.games.exports.format import read_export_file
from scorekeeper.games.exports.importing import store_export
from scorekeeper.games.exports.verifying import verify
from scorekeeper.operations.upgrading import prepare_database
from scorekeeper.plumbing.problems import Problem


class Command(BaseCommand):
    help = "Verify an exported game and store it with the same hashes. `links` then gives access."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            export = read_export_file(file)
            verified = verify(export)
            prepare_database(self.stdout)
            imported = store_export(export, verified, may_extend=True)
        except Problem as error:
            raise CommandError(f"{file}: {error}") from None
        self.stdout.write(f"Added {imported.added} events to {imported.game}.")
