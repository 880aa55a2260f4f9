"""Importing past results from a spreadsheet."""

import io
import time
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from scorekeeper.games import log
from scorekeeper.leagues.api import LeagueView
from scorekeeper.leagues.imports import steps
from scorekeeper.leagues.imports.documents import (
    ImportChoices,
    ImportDocument,
    import_document,
    import_documents,
)
from scorekeeper.leagues.models import Import, ImportStatus
from scorekeeper.leagues.permissions import season_for
from scorekeeper.leagues.queueing import queue
from scorekeeper.leagues.spreadsheets.files import ENCODINGS, encoding_named
from scorekeeper.plumbing.api.media import JsonParser
from scorekeeper.plumbing.problems import Problem
from scorekeeper.rules.decoding import decode
from scorekeeper.rules.refusals import Malformed

FORM = {
    "type": "object",
    "required": ["file"],
    "properties": {
        "file": {
            "type": "string",
            "format": "binary",
            "description": "CSV, XLSX, XLS, ODS, or a BG Stats export.",
        },
        "date_order": {"enum": ["dmy", "mdy"]},
        "dry_run": {"type": "boolean", "description": "Only preview."},
        "background": {"type": "boolean", "description": "Prefer 202 and progress to waiting."},
        "choices": {
            "type": "string",
            "description": "A JSON object with any of `sheet`, `ignore_columns`, `ignore_rows`, "
            "`matches` (member ids by names in the sheet), `replace_rows`, "
            "`columns` (roles by column number), `header_row`, `date`, `year`, `encoding`, "
            "`title`, `hidden_zeros` and `transposed`.",
        },
    },
}
_TRUE, _FALSE = ("true", "1", "on", "yes"), ("false", "0", "off", "no", "")

BYTES_READ_AT_ONCE = 2 * 1024 * 1024
GAMES_STORED_AT_ONCE = 5_000
# For a client that would rather show progress than wait.
GAMES_STORED_AT_ONCE_IN_BACKGROUND = 200
# Games that have left the season already. A task purges more than this.
GAMES_PURGED_AT_ONCE = 200
# A task reads a large file. Any other client waits this long, to get a refusal as its answer.
SECONDS_FOR_A_VERDICT = 15


class ImportList(Struct):
    results: list[ImportDocument]


class SeasonImportsView(LeagueView):
    post_limit = "imports"
    parser_classes = [MultiPartParser]

    @extend_schema(operation_id="list_imports", responses=ImportList)
    def get(self, request: Request, season_id: UUID) -> Response:
        """The season's last ten imports."""
        season = season_for(self.caller, season_id, organise=True)
        return Response(ImportList(import_documents(season)))

    @extend_schema(
        operation_id="import_spreadsheet",
        request={"multipart/form-data": FORM},
        responses={201: ImportDocument, 200: ImportDocument, 202: ImportDocument},
    )
    def post(self, request: Request, season_id: UUID) -> Response:
        """Import a sheet, all or nothing. A preview answers 200; a long import, 202 at once."""
        season = season_for(self.caller, season_id, organise=True)
        data, choices, background = self.upload(), self._choices(), self._flag("background")
        job = steps.begin(season, data, choices, self.account, self._flag("dry_run"))
        if len(data) <= BYTES_READ_AT_ONCE:
            _work(job, GAMES_STORED_AT_ONCE_IN_BACKGROUND if background else GAMES_STORED_AT_ONCE)
        elif queue("advance_import", str(job.id)) and not background:
            deadline = time.monotonic() + SECONDS_FOR_A_VERDICT
            while job.status == ImportStatus.READING and time.monotonic() < deadline:
                time.sleep(0.1)
                job.refresh_from_db()
        document = import_document(job)
        if job.status in Import.UNFINISHED:
            return Response(document, 202, headers={"Location": f"{request.path}/{job.id}"})
        if job.dry_run or job.error:
            with log.writing():
                job.delete()
        if job.error:
            raise _problem_of(job)
        return Response(document, 200 if job.dry_run else 201)

    def _field(self, name: str) -> str:
        is_form = self.request.content_type.startswith("multipart/")
        sent = self.request.data.get(name) if is_form else None
        value = self.request.query_params.get(name, "") if sent is None else sent
        if not isinstance(value, str):
            raise Malformed("invalid", name)
        return value

    def _flag(self, name: str) -> bool:
        value = self._field(name).lower()
        if value not in _TRUE + _FALSE:
            raise Malformed("not_among", name, allowed=("true", "false"))
        return value in _TRUE

    def _choices(self) -> ImportChoices:
        choices = JsonParser().parse(io.BytesIO((self._field("choices") or "{}").encode()))
        if not isinstance(choices, dict):
            raise Malformed("invalid", "choices")
        if date_order := self._field("date_order"):
            choices["date_order"] = date_order
        decoded = decode(choices, ImportChoices)
        try:
            encoding_named(decoded.encoding or ENCODINGS[0])
        except LookupError:
            raise Malformed("not_among", "encoding", allowed=ENCODINGS) from None
        return decoded


class SeasonImportView(LeagueView):
    @extend_schema(operation_id="get_import", responses=ImportDocument)
    def get(self, request: Request, season_id: UUID, import_id: UUID) -> Response:
        """An import's progress, and in the end its report or its error."""
        season = season_for(self.caller, season_id, organise=True)
        return Response(import_document(get_object_or_404(season.imports, id=import_id)))

    @extend_schema(operation_id="take_import_back", responses={204: None, 202: ImportDocument})
    def delete(self, request: Request, season_id: UUID, import_id: UUID) -> Response:
        """Remove an import's games, and bring back those that it replaced, all or nothing."""
        season = season_for(self.caller, season_id, organise=True)
        job = steps.take_back(season, import_id, self.account)
        _work(job, GAMES_STORED_AT_ONCE)
        if job.status in Import.UNFINISHED:
            location = request.path.replace(str(import_id), str(job.id))
            return Response(import_document(job), 202, headers={"Location": location})
        if job.error:
            raise _problem_of(job)
        return Response(status=204)


def _work(job: Import, most_games: int) -> None:
    """Take a short import to its end while its client waits, and leave a long one to a task."""
    while job.total <= most_games and job.status in Import.UNFINISHED:
        steps.advance(job.id)
        job.refresh_from_db()
    if job.status == ImportStatus.DONE and steps.left_to_purge(job).count() <= GAMES_PURGED_AT_ONCE:
        steps.advance(job.id)
    if Import.at_work().filter(id=job.id).exists():
        queue("advance_import", str(job.id))


def _problem_of(job: Import) -> Problem:
    """The problem with which an import failed, as its step raised it."""
    members = {name: value for name, value in job.error.items() if name not in ("status", "code")}
    kinds = {each.code: each for each in Problem.__subclasses__()}
    return kinds[job.error["code"]](**members)
