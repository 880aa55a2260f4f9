from typing import Any

from django.core.management import BaseCommand, CommandParser

from scorekeeper.games import folds, log
from scorekeeper.games.models import Game
from scorekeeper.rules import RULES_VERSION


class Command(BaseCommand):
    help = "Score every game again from its log, and list the results that change."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--outdated", action="store_true", help="only games last scored by older rules"
        )

    def handle(self, *args: Any, outdated: bool, **options: Any) -> None:
        games = Game.objects.filter(rules_version__lt=RULES_VERSION) if outdated else Game.objects
        for game_id in list(games.values_list("id", flat=True)):
            with log.locked(game_id) as game:
                before = _result(game)
                log.summarise(game, folds.fold(game, game.head_seq))
            if _result(game) != before:
                self.stdout.write(f"{game}: was {before}, is now {_result(game)}")


def _result(game: Game) -> str:
    return f"{game.status} with totals {game.totals}" + (
        f" and places {game.places}" if game.places else ""
    )
