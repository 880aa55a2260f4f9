from django.apps import AppConfig

from scorekeeper.games.signals import result_changed


class LeaguesConfig(AppConfig):
    name = "scorekeeper.leagues"

    def ready(self) -> None:
        from scorekeeper.leagues.staleness import on_result_changed

        result_changed.connect(on_result_changed)
