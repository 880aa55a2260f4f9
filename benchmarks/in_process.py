"""Importing this sets Django up on a new SQLite database, with the server's own settings."""

import atexit
import os
import shutil
import tempfile
import uuid
from pathlib import Path

import django
from django.core.management import call_command
from django.http import HttpRequest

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

from scorekeeper.games.access import access_to  # noqa: E402
from scorekeeper.games.appending import append  # noqa: E402
from scorekeeper.games.batches import Batch  # noqa: E402
from scorekeeper.games.models import Role  # noqa: E402
from scorekeeper.games.sharing import issue_token  # noqa: E402
from scorekeeper.games.starting import NewGame, start_game  # noqa: E402
from scorekeeper.plumbing.callers import Caller  # noqa: E402
from scorekeeper.scoresheet.chain import sha256  # noqa: E402


class Scorer:
    """Keeps a game of Thousand through the service layer, as the API's view does."""

    def __init__(self, rules):
        new = NewGame("thousand", ("Anna", "Boris", "Clara"), rules=rules)
        self.game, _ = start_game(new, "bench", "Bench")
        self.token = issue_token(self.game, Role.SCORER)[1]
        self.caller = Caller(HttpRequest(), token=sha256(self.token))

    def record(self, entries):
        for start in range(0, len(entries), 200):
            events = tuple(
                {"id": str(uuid.uuid4())} | each for each in entries[start : start + 200]
            )
            access = access_to(self.caller, self.game.id)
            append(access, Batch(events, access.game.head_id))
