from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from scorekeeper.games import folds, sharing
from scorekeeper.games.models import Game, Role
from scorekeeper.operations.upgrading import prepare_database
from scorekeeper.plumbing.addresses import lan_addresses
from scorekeeper.plumbing.wording import book_for


class Command(BaseCommand):
    help = "Print the links of recent games, for a phone that has lost its access."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--count", type=int, default=5, help="how many games; 5 by default")
        parser.add_argument("--port", type=int, default=8000, help="the port that is being served")

    def handle(self, *args: Any, count: int, port: int, **options: Any) -> None:
        prepare_database(self.stdout)
        origin = settings.PUBLIC_URL or f"http://{[*lan_addresses(), 'localhost'][0]}:{port}"
        games = Game.objects.order_by("-updated_at")[: max(count, 0)]
        if not games:
            self.stdout.write("No games yet.")
        for game in games:
            names = ", ".join(book_for(folds.current(game)).names)
            self.stdout.write(f"{game.updated_at:%Y-%m-%d %H:%M} UTC  {game.kind}  {names}")
            for role in (Role.OWNER, Role.SCORER, Role.VIEWER):
                link = sharing.link_for(game, role)
                self.stdout.write(f"  {role.value:7} {origin}{sharing.link_path(link)}")
