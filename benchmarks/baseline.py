"""The `eventsourcing` library, used as its tutorial shows. It checks no rule."""

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class Game(Aggregate):
    @event("Started")
    def __init__(self, players):
        self.players = players
        self.entries = []

    @event("Entered")
    def enter(self, entry):
        self.entries.append(entry)


class Games(Application):
    def start(self):
        game = Game(["Anna", "Boris", "Clara"])
        self.save(game)
        return game.id

    def record(self, game_id, entries):
        game = self.repository.get(game_id)
        for entry in entries:
            game.enter(entry)
        self.save(game)


def baseline(path, *, cache):
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
    return Games(env=settings | ({"AGGREGATE_CACHE_MAXSIZE": "100"} if cache else {}))
