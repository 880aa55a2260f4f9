"""Deciding how much of an import is done while its uploader waits."""

import time

from django.contrib.auth.models import User

from scorekeeper.leagues.imports import steps
from scorekeeper.leagues.imports.planning import ImportChoices
from scorekeeper.leagues.models import Import, ImportStatus, Season
from scorekeeper.leagues.queueing import queue

BYTES_READ_AT_ONCE = 2 * 1024 * 1024
GAMES_STORED_AT_ONCE = 5_000
# For a client that would rather show progress than wait.
GAMES_STORED_AT_ONCE_IN_BACKGROUND = 200
# A task reads a large file. Any other client waits this long, to get a refusal as its answer.
SECONDS_FOR_A_VERDICT = 15


def import_upload(
    season: Season,
    data: bytes,
    choices: ImportChoices,
    by: User,
    *,
    dry_run: bool,
    background: bool,
) -> Import:
    """The import as it stands: ended if it is short, else left to a task."""
    job = steps.begin(season, data, choices, by, dry_run)
    if len(data) <= BYTES_READ_AT_ONCE:
        steps.advance(job.id)
        job.refresh_from_db()
        most = GAMES_STORED_AT_ONCE_IN_BACKGROUND if background else GAMES_STORED_AT_ONCE
        while job.total <= most and job.status in Import.UNFINISHED:
            steps.advance(job.id)
            job.refresh_from_db()
    if job.status in Import.UNFINISHED and queue("advance_import", str(job.id)) and not background:
        deadline = time.monotonic() + SECONDS_FOR_A_VERDICT
        while job.status == ImportStatus.READING and time.monotonic() < deadline:
            time.sleep(0.1)
            job.refresh_from_db()
    return job
