from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from scorekeeper.games.exports.exporting import audit_game
from scorekeeper.games.exports.format import Flaw, read_export_file
from scorekeeper.games.exports.verifying import Receipt, verify
from scorekeeper.games.models import Game


def receipt(text: str) -> Receipt:
    try:
        return Receipt.parse(text)
    except ValueError as error:
        raise ArgumentTypeError(error) from None


class Command(BaseCommand):
    help = "Check an exported game, with no database; or with --all, every game in the database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("file", nargs="?", type=Path)
        what.add_argument("--all", action="store_true")
        parser.add_argument("--receipt", type=receipt, metavar="SEQ:HASH", help="one kept earlier")

    def handle(
        self, *args: Any, file: Path | None, receipt: Receipt | None, **options: Any
    ) -> None:
        if file:
            self.verify_file(file, receipt)
        elif receipt:
            raise CommandError("A receipt belongs to one game, so it goes with a file.")
        else:
            self.verify_database()

    def verify_file(self, file: Path, receipt: Receipt | None) -> None:
        try:
            export = read_export_file(file)
            verified = verify(export, receipt)
        except Flaw as flaw:
            raise CommandError(f"{file}: {flaw}") from None
        state = verified.state
        self.stdout.write(
            f"OK: {export.kind}, {export.head.seq} events, {state.status}, "
            f"totals {list(state.totals)}.\nReceipt {export.head.seq}:{export.head.hash}"
        )
        if receipt:
            self.stdout.write(f"The history up to event {receipt.seq} matches your receipt.")
        if verified.rescored:
            self.stdout.write(
                f"The file states {list(export.totals)}, by rules version {export.rules_version}. "
                "That is no damage: the scoring has been corrected since."
            )

    def verify_database(self) -> None:
        ids, flawed = list(Game.objects.order_by("created_at").values_list("id", flat=True)), 0
        for game_id in ids:
            try:
                audit_game(game_id)
            except Flaw as flaw:
                flawed += 1
                self.stderr.write(f"Game {game_id}: {flaw}")
        if flawed:
            raise CommandError(f"{flawed} of {len(ids)} games do not verify.")
        self.stdout.write(f"OK: {len(ids)} games.")
