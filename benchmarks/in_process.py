"""Importing this sets Django up on a new SQLite database, with the server's own settings."""

import atexit
import os
import shutil
import tempfile
import uuid
from pathlib import Path

import django
from django.core.management import call_command

FOLDER = Path(tempfile.mkdtemp(prefix="scorekeeper-bench-"))
atexit.register(shutil.rmtree, FOLDER, ignore_errors=True)
os.environ.update(
    DJANGO_SETTINGS_MODULE="config.settings",
    SCOREKEEPER_DATA_DIR=str(FOLDER),
    SCOREKEEPER_RATE_LIMITS="off",
    DATABASE_URL="",
    REDIS_URL="",
)
django.setup()
call_command("migrate", verbosity=0)

from scorekeeper.games.access import ACTIONS, Access, Actor  # noqa: E402
from scorekeeper.games.appending import append  # noqa: E402
from scorekeeper.games.batches import Batch  # noqa: E402
from scorekeeper.games.models import Role  # noqa: E402
from scorekeeper.games.starting import NewGame, start_game  # noqa: E402


class Scorer:
    """Keeps a game of Thousand through the service layer, as the API's view does."""

    def __init__(self, rules):
        new = NewGame("thousand", ("Anna", "Boris", "Clara"), rules=rules)
        self.game, self.folded = start_game(new, "bench", "Bench")
        actor = Actor.of(self.game.id, "bench", "Bench")
        self.access = Access(self.game, actor, Role.SCORER, ACTIONS[Role.SCORER])

    def record(self, entries):
        for start in range(0, len(entries), 200):
            events = tuple(
                {"id": str(uuid.uuid4())} | each for each in entries[start : start + 200]
            )
            self.folded = append(self.access, Batch(events, self.folded.head.id)).after
