"""How an import stands."""

import datetime as dt
from typing import Any
from uuid import UUID

import msgspec

from scorekeeper.leagues.imports.planning import ImportReport
from scorekeeper.leagues.models import Import, ImportStatus, Season


class ImportDocument(ImportReport, frozen=True, kw_only=True):
    """`stored` of `total` games is the progress. Nothing counts until `status` is `done`.

    A `failed` import has its problem as `error`, and has left nothing behind.
    """

    id: UUID
    status: ImportStatus
    dry_run: bool
    stored: int
    total: int
    error: dict[str, Any] | None
    created_at: dt.datetime


def import_document(job: Import) -> ImportDocument:
    report = ImportReport() if job.error else msgspec.convert(job.report, ImportReport)
    return ImportDocument(
        **msgspec.structs.asdict(report),
        id=job.id,
        status=ImportStatus(job.status),
        dry_run=job.dry_run,
        stored=job.stored,
        total=job.total,
        error=job.error or None,
        created_at=job.created_at,
    )


def import_documents(season: Season) -> list[ImportDocument]:
    """The last ten, without previews."""
    latest = season.imports.filter(dry_run=False).order_by("-created_at")[:10]
    return [import_document(job) for job in latest]
