from typing import Any

from django.core.management import BaseCommand, CommandParser

from scorekeeper.leagues.clubs import all_time
from scorekeeper.leagues.models import AllTimeBuild, Season
from scorekeeper.leagues.seasons.rebuilding import rebuild_now


class Command(BaseCommand):
    help = "Build the standings of every open season, and the all-time tables, without a worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--from-logs", action="store_true", help="replay every game, trusting no summary"
        )

    def handle(self, *args: Any, from_logs: bool, **options: Any) -> None:
        for season in Season.objects.filter(closed=False).select_related("club"):
            rebuild_now(season.id, from_logs=from_logs)
            self.stdout.write(f"{season.club}, {season}: {season.rows.count()} rows")
        for build_id in AllTimeBuild.objects.values_list("id", flat=True):
            all_time.rebuild(build_id)
