"""An import as a series of steps. Each may be repeated, or raced by another process."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

import msgspec
from django.contrib.auth.models import User
from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from scorekeeper.games import erasing, log
from scorekeeper.leagues.imports import planning, storing
from scorekeeper.leagues.imports.documents import ImportChoices
from scorekeeper.leagues.imports.storing import Arrival
from scorekeeper.leagues.locks import changing_season, check_open, giving_way, lock_games
from scorekeeper.leagues.models import Import, ImportContent, ImportStatus, Season, SeasonGame
from scorekeeper.leagues.seasons.service import sides_by_size
from scorekeeper.leagues.staleness import mark_stale
from scorekeeper.plumbing.problems import Conflict, Problem, ServerError
from scorekeeper.plumbing.wording import language

GAMES_A_STEP = 500
# Rows for one statement. A turn takes as many of these batches as it has time for.
LOGS_AT_ONCE = 10
PLACES_AT_ONCE = 100
PURGED_AT_ONCE = 50
# An import untouched for this long has lost its worker.
STALLED = timedelta(seconds=5)
# A preview that a task made waits this long for its page to fetch it.
PREVIEWS_KEPT = timedelta(hours=1)

logger = logging.getLogger(__name__)


class _Overtaken(Exception):
    """Another process took this step first."""


def begin(season: Season, data: bytes, choices: ImportChoices, by: User, dry_run: bool) -> Import:
    with changing_season(season) as season:
        previews = season.imports.filter(dry_run=True).exclude(status__in=Import.UNFINISHED)
        previews.filter(touched_at__lt=timezone.now() - PREVIEWS_KEPT).only("id").delete()
        if not dry_run:
            _check_none_running(season)
        return _create(season, by, data, dry_run=dry_run, choices=msgspec.to_builtins(choices))


def take_back(season: Season, import_id: UUID, by: User) -> Import:
    with changing_season(season) as season:
        imports = season.imports.filter(dry_run=False, takes_back=None)
        undone = get_object_or_404(imports, id=import_id)
        _check_none_running(season, also=import_id)
        brought = [] if undone.error else undone.report.get("new_members", [])
        matched = {} if undone.error else undone.choices.get("matches", {})
        report = {"brought": brought, "matched": matched}
        return _create(season, by, b"", takes_back=import_id, report=report)


def _check_none_running(season: Season, also: UUID | None = None) -> None:
    """A season takes one import at a time, so that each is planned against all before it."""
    working = Import.at_work().filter(season=season, dry_run=False)
    for running, status in working.values_list("id", "status"):
        if status in Import.UNFINISHED or running == also:
            detail = _("Another import into this season is still running. Try again when it ends.")
            raise Conflict(detail, running=running)


def _create(season: Season, by: User, data: bytes, **fields: object) -> Import:
    job = season.imports.create(
        account=by, language=language(), status=ImportStatus.READING, **fields
    )
    ImportContent.objects.create(job=job, data=data)
    return job


def stalled_imports() -> QuerySet[Import]:
    return Import.at_work().filter(touched_at__lt=timezone.now() - STALLED)


def left_to_purge(job: Import) -> QuerySet[SeasonGame]:
    return SeasonGame.even_hidden.filter(season=job.season_id, removed_by=job.id)


def advance(job_id: UUID) -> bool:
    """Take the next step, and say whether the caller should take another."""
    job = Import.objects.select_related("season__club", "account").filter(id=job_id).first()
    data = ImportContent.objects.filter(job=job_id).values_list("data", flat=True).first()
    if job is None or data is None:
        return False
    try:
        with translation.override(job.language), giving_way():
            # Had the job moved on between the two reads, `data` would not be what its status says.
            _touch(job)
            if job.status == ImportStatus.DONE:
                _clear_up(job)
            else:
                _step(job, bytes(data))
    except _Overtaken:
        return False
    return ImportContent.objects.filter(job=job_id).exists()


def _step(job: Import, data: bytes) -> None:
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
    with _moving(job, status=status, error=msgspec.to_builtins(error | problem.members)):
        if not job.stored:
            _end(job)


def _read(job: Import, data: bytes) -> None:
    if job.takes_back:
        games, report = storing.returning(job), job.report
    else:
        choices = msgspec.convert(job.choices, ImportChoices)
        plan, found, roles = planning.plan(job.season, data, choices, preview=job.dry_run)
        report = msgspec.to_builtins(found) | {"roles": roles}
        if job.dry_run:
            total = found.added + found.replaced
            with _moving(job, status=ImportStatus.DONE, total=total, report=report):
                _end(job)
            return
        games = storing.arrivals(job.season, plan)
    content = msgspec.json.encode(games)
    with _moving(job, status=ImportStatus.STORING, total=len(games), report=report):
        ImportContent.objects.filter(job=job).update(data=content)


def _store(job: Import, data: bytes) -> None:
    check_open(job.season)
    # Only this step's games are decoded, or a long import would take quadratic time.
    planned = msgspec.json.decode(data, type=list[msgspec.Raw])
    games = _decoded(planned[job.stored : job.stored + GAMES_A_STEP])
    _check_sides(job.season, _tables_of(games))
    additions = storing.draft_logs(job, games, job.stored)
    for turn in log.turns(range(0, len(additions), LOGS_AT_ONCE)):
        stored = job.stored
        with _moving(job):
            for first in turn:
                storing.store_logs(batch := additions[first : first + LOGS_AT_ONCE])
                stored += len(batch)
            Import.objects.filter(id=job.id).update(stored=stored)
        job.stored = stored
    if job.stored == job.total:
        _finish(job, _decoded(planned))


def _finish(job: Import, games: list[Arrival]) -> None:
    """Nothing shows until the last transaction, whose work does not grow with the games."""
    for turn in log.turns(range(0, len(games), PLACES_AT_ONCE)):
        with _moving(job):
            for first in turn:
                batch = enumerate(games[first : first + PLACES_AT_ONCE], first)
                places = [storing.place_of(job, number, game) for number, game in batch]
                SeasonGame.even_hidden.bulk_create(places, ignore_conflicts=True)
    leaving = storing.departures(job, games)
    for turn in log.turns(range(0, len(leaving), PLACES_AT_ONCE)):
        # Under the club's lock, because a merge changes these rows too, in another order.
        with changing_season(job.season), _moving(job):
            for first in turn:
                ids = leaving[first : first + PLACES_AT_ONCE]
                SeasonGame.even_hidden.filter(game__in=ids).update(removed_by=job.id)
    players, tables = {one for game in games for one in game.seats()}, _tables_of(games)
    with changing_season(job.season) as season, _moving(job, status=ImportStatus.DONE):
        _check_sides(season, tables)
        storing.enrol(job, season, players)
        storing.remember_choices(job, season)
        if job.takes_back:
            storing.forget_matches(season, job.report.get("matched", {}))
            season.imports.filter(id=job.takes_back).only("id").delete()
        elif not leaving:
            _end(job)
        if games or leaving:
            mark_stale(season.id)


def _decoded(planned: Sequence[msgspec.Raw]) -> list[Arrival]:
    return [msgspec.json.decode(each, type=Arrival) for each in planned]


def _tables_of(games: Sequence[Arrival]) -> set[tuple[int, int]]:
    return {(len(game.seats()), len(game.sides)) for game in games}


def _check_sides(season: Season, tables: set[tuple[int, int]]) -> None:
    if not tables <= sides_by_size(season).items():
        raise Conflict(_("The season’s house rules changed during the import. Import it again."))


def _clear_up(job: Import) -> None:
    """The import counts already. What is left is to purge the games that it removed."""
    left = left_to_purge(job).order_by("sheet_row")
    ids = list(left.values_list("game", flat=True)[: GAMES_A_STEP + 1])
    for first in range(0, min(len(ids), GAMES_A_STEP), PURGED_AT_ONCE):
        with _moving(job):
            _purge(ids[first : first + PURGED_AT_ONCE])
    if len(ids) <= GAMES_A_STEP:
        storing.remove_unused(job.season, job.report.get("brought", ()))
        with _moving(job):
            _end(job)


def _undo(job: Import) -> None:
    for _batch in range(0, min(job.stored, GAMES_A_STEP), PURGED_AT_ONCE):
        numbers = range(job.stored)[-PURGED_AT_ONCE:]
        with _moving(job, stored=numbers.start):
            _purge([storing.game_id(job, number) for number in numbers])
    if not job.stored:
        with _moving(job, status=ImportStatus.FAILED):
            _end(job)


def _purge(ids: list[UUID]) -> None:
    """These count in no standings, so none go stale."""
    erasing.delete_locked([game.id for game in lock_games(ids)])


def _end(job: Import) -> None:
    ImportContent.objects.filter(job=job).delete()


def _touch(job: Import) -> None:
    with _moving(job):
        pass


@contextmanager
def _moving(job: Import, **fields: object) -> Iterator[None]:
    """A transaction that moves the job on from where this process saw it, by compare-and-set."""
    with log.writing():
        as_seen = Import.objects.filter(id=job.id, status=job.status, stored=job.stored)
        if not as_seen.update(touched_at=timezone.now(), **fields):
            raise _Overtaken
        yield
    for name, value in fields.items():
        setattr(job, name, value)
