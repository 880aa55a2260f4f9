"""Appending to the log, reading it, and following it live."""

from datetime import datetime
from uuid import UUID

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from scorekeeper.games import folds
from scorekeeper.games.access import access_to, readable_game, readable_through
from scorekeeper.games.api.games import AT, table_response
from scorekeeper.games.appending import append
from scorekeeper.games.batches import Batch
from scorekeeper.games.documents.game import (
    GameDocument,
    game_document,
    history,
    replay_document,
    table_document,
)
from scorekeeper.games.live.broadcast import OFFICE_HEADER, stream_message
from scorekeeper.plumbing.api.base import ApiView
from scorekeeper.plumbing.wording import reader_of
from scorekeeper.scoresheet.chain import Head
from scorekeeper.scoresheet.form import FormDocument, Outlook, UnsavedHand, form_document, outlook
from scorekeeper.scoresheet.history import ReplayDocument, event_document
from scorekeeper.scoresheet.reader import ActorDocument
from scorekeeper.scoresheet.rows import consequences_of

PAGE = 200
LARGEST_PAGE = 1_000
# The schema of a stream describes one of its events.
STREAMED = {
    "type": "object",
    "required": ["data"],
    "properties": {"data": {"type": "string", "contentMediaType": "application/json"}},
}


class LoggedEvent(Struct):
    """An event's own fields stand beside these. `text` tells it in a plain sentence."""

    seq: int
    id: str
    type: str
    hash: str
    at: datetime
    actor: ActorDocument
    note: str | None
    text: str
    row: str | None


class EventPage(Struct):
    results: list[LoggedEvent]
    next: str | None


class EventsView(ApiView):
    @extend_schema(
        operation_id="list_events",
        responses=EventPage,
        parameters=[
            OpenApiParameter("after_seq", int, description="Begin after this event."),
            OpenApiParameter("limit", int, description=f"{PAGE} by default, up to {LARGEST_PAGE}."),
        ],
    )
    def get(self, request: Request, game_id: UUID) -> Response:
        """The log in order. `next` is the address of the following page."""
        game = readable_game(self.caller, game_id)
        after, limit = self.number("after_seq") or 0, self.number("limit", 1, LARGEST_PAGE) or PAGE
        reader = reader_of(folds.current(game))
        results = [event_document(reader, each) for each in history(game, after, limit)]
        following = request.build_absolute_uri(f"?after_seq={after + limit}&limit={limit}")
        more = after + limit < game.head_seq
        return Response({"results": results, "next": following if more else None})

    @extend_schema(
        operation_id="append_events",
        request=Batch,
        responses={201: GameDocument, 200: GameDocument},
    )
    def post(self, request: Request, game_id: UUID) -> HttpResponseBase:
        """Append a batch, all or nothing. A retry and a dry run answer 200, and store nothing."""
        access = access_to(self.caller, game_id)
        batch = self.body(Batch)
        appended = append(access, batch)
        status = 201 if appended.stored else 200
        if batch.dry_run:
            before, after = reader_of(appended.before), reader_of(appended.after)
            consequences = consequences_of(before, after, access.reopening_warning)
            describe = table_document if batch.with_sheet else game_document
            return Response(describe(appended.after, consequences=consequences), status)
        if batch.with_sheet:
            return table_response(request, appended.after, status, batch.log_after)
        return Response(game_document(appended.after), status)


class FormView(ApiView):
    @extend_schema(operation_id="get_form", responses=FormDocument)
    def get(self, request: Request, game_id: UUID) -> Response:
        """The game's entry form, under its present house rules."""
        reader = reader_of(folds.current(readable_game(self.caller, game_id)))
        return Response(form_document(reader.state.kind, reader.state.table, reader.language))


class OutlookView(ApiView):
    @extend_schema(operation_id="get_outlook", request=UnsavedHand, responses=Outlook)
    def post(self, request: Request, game_id: UUID) -> Response:
        """What one hand would score, or why it cannot be. Nothing is stored."""
        folded = folds.current(readable_game(self.caller, game_id))
        return Response(outlook(reader_of(folded), self.body(UnsavedHand)))


class RowView(ApiView):
    @extend_schema(operation_id="get_row", parameters=[AT], responses=ReplayDocument)
    def get(self, request: Request, game_id: UUID, row_id: UUID) -> Response:
        """One row, step by step, with the arithmetic, its findings and all its versions."""
        game = readable_game(self.caller, game_id)
        folded = folds.as_of(game, self.number("at", least=1) or game.head_seq)
        return Response(replay_document(game, folded, str(row_id)))


class ReceiptView(ApiView):
    @extend_schema(operation_id="get_receipt", responses=Head)
    def get(self, request: Request, game_id: UUID, seq: int) -> Response:
        """The hash that the history now has at `seq`, to compare with a receipt kept earlier."""
        return Response(folds.head_at(readable_game(self.caller, game_id), seq))


class StreamView(ApiView):
    @extend_schema(operation_id="follow_game", responses={(200, "text/event-stream"): STREAMED})
    def get(self, request: Request, game_id: UUID) -> HttpResponse:
        """Server-sent events: `{"head": …}` at once, and again after each change.

        A rematch ends the stream. Opened again, its first event names the `rematch` too.
        """
        # This is only the opening. `live.gateway` keeps the connection and sends the rest.
        game, office = readable_through(self.caller, game_id)
        opening = stream_message(game.head, game.rematch_id)
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        if office:
            headers[OFFICE_HEADER] = str(office)
        return HttpResponse(b"retry: 1000\n" + opening, "text/event-stream", headers=headers)
