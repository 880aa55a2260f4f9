"""An import as a series of short steps. Each may be repeated, or raced by another process."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

import msgspec
from django.contrib.auth.models import User
from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from msgspec.structs import replace

from scorekeeper.games import erasing, log
from scorekeeper.leagues.imports import logs, planning
from scorekeeper.leagues.imports.placing import place_games
from scorekeeper.leagues.imports.planning import ImportChoices
from scorekeeper.leagues.locks import changing_season, check_open
from scorekeeper.leagues.models import Import, ImportContent, ImportStatus, Season
from scorekeeper.leagues.seasons.service import sides_by_size
from scorekeeper.leagues.spreadsheets import PlannedGame
from scorekeeper.plumbing.problems import Conflict, Problem, ServerError
from scorekeeper.plumbing.wording import language

GAMES_A_TRANSACTION = 50
GAMES_A_STEP = 500
# An import untouched for this long has lost its worker.
STALLED = timedelta(seconds=5)

logger = logging.getLogger(__name__)


class _Overtaken(Exception):
    """Another process took this step first."""


def begin(season: Season, data: bytes, choices: ImportChoices, by: User, dry_run: bool) -> Import:
    """A season takes one import at a time, so that each is planned against all before it."""
    with changing_season(season) as season:
        running = season.imports.filter(status__in=Import.UNFINISHED, dry_run=False).first()
        if running and not dry_run:
            detail = _("Another import into this season is still running. Try again when it ends.")
            raise Conflict(detail, running=running.id)
        job = season.imports.create(
            account=by,
            language=language(),
            dry_run=dry_run,
            choices=msgspec.to_builtins(choices),
            status=ImportStatus.READING,
        )
        ImportContent.objects.create(job=job, data=data)
    return job


def stalled_imports() -> QuerySet[Import]:
    unfinished = Import.objects.filter(status__in=Import.UNFINISHED)
    return unfinished.filter(touched_at__lt=timezone.now() - STALLED)


def advance(job_id: UUID) -> bool:
    """Take the next step, and say whether the caller should take another."""
    job = Import.objects.select_related("season__club", "account").filter(id=job_id).first()
    data = ImportContent.objects.filter(job=job_id).values_list("data", flat=True).first()
    if job is None or data is None:
        return False
    try:
        with translation.override(job.language):
            _step(job, bytes(data))
    except _Overtaken:
        return False
    return job.status in Import.UNFINISHED


def _step(job: Import, data: bytes) -> None:
    # Had the job moved on between the two reads, `data` would not be what its status says.
    _move(job)
    try:
        if job.status == ImportStatus.READING:
            _read(job, data)
        elif job.status == ImportStatus.STORING:
            _store(job, data)
        else:
            _undo(job)
    except Problem as problem:
        _fail(job, problem)
    except (_Overtaken, OperationalError, InterfaceError):
        raise
    except Exception:
        # Left unfinished, it would be tried for ever, and keep other imports out of its season.
        logger.exception("Import %s has a fault.", job.id)
        _fail(job, ServerError(_("The import met a fault in the server. Nothing was added.")))


def _fail(job: Import, problem: Problem) -> None:
    error = {"status": problem.status, "code": problem.code, "detail": problem.detail}
    status = ImportStatus.UNDOING if job.stored else ImportStatus.FAILED
    _move(job, status=status, error=msgspec.to_builtins(error | problem.members))


def _read(job: Import, data: bytes) -> None:
    choices = msgspec.convert(job.choices, ImportChoices)
    sheet = planning.read(data, choices)
    plan = planning.plan(job.season, sheet, choices)
    report = msgspec.to_builtins(planning.report(sheet, plan))
    games = [*(replace(game, resembles=None) for game in plan.add), *plan.replace]
    content = msgspec.json.encode(games)
    status = ImportStatus.DONE if job.dry_run else ImportStatus.STORING
    with _moving(job, status=status, total=len(games), report=report):
        ImportContent.objects.filter(job=job).update(data=content)


def _store(job: Import, data: bytes) -> None:
    check_open(job.season)
    # Only this step's games are decoded, or a long import would take quadratic time.
    planned = msgspec.json.decode(data, type=list[msgspec.Raw])
    for first in range(job.stored, job.total)[:GAMES_A_STEP:GAMES_A_TRANSACTION]:
        games = _games(job.season, planned[first : first + GAMES_A_TRANSACTION])
        additions = logs.draft_logs(job, games, first)
        with _moving(job, stored=first + len(games)):
            logs.store_logs(additions)
    if job.stored == job.total:
        games = _games(job.season, planned)
        with changing_season(job.season) as season, _moving(job, status=ImportStatus.DONE):
            place_games(job, season, games)


def _games(season: Season, planned: Sequence[msgspec.Raw]) -> list[PlannedGame]:
    games = [msgspec.json.decode(each, type=PlannedGame) for each in planned]
    sides = sides_by_size(season)
    if any(sides.get(len(game.seats())) != len(game.sides) for game in games):
        raise Conflict(_("The season’s house rules changed during the import. Import it again."))
    return games


def _undo(job: Import) -> None:
    left = max(0, job.stored - GAMES_A_TRANSACTION)
    numbers = range(left, job.stored)
    with _moving(job, stored=left, status=ImportStatus.UNDOING if left else ImportStatus.FAILED):
        for number in numbers:
            erasing.purge(logs.game_id(job, number))


def _move(job: Import, **fields: object) -> None:
    with _moving(job, **fields):
        pass


@contextmanager
def _moving(job: Import, **fields: object) -> Iterator[None]:
    """A transaction that moves the job on from where this process saw it, by compare-and-set."""
    with log.writing():
        as_seen = Import.objects.filter(id=job.id, status=job.status, stored=job.stored)
        if not as_seen.update(touched_at=timezone.now(), **fields):
            raise _Overtaken
        yield
        if fields.get("status") in (ImportStatus.DONE, ImportStatus.FAILED):
            ImportContent.objects.filter(job=job).delete()
    for name, value in fields.items():
        setattr(job, name, value)
