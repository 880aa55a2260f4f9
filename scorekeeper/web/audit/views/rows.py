"""One row: its replay, its correction, and the disputes over it."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.games import folds
from scorekeeper.games.access import Access, Action
from scorekeeper.games.documents.replay import ReplayDocument, replay_document
from scorekeeper.web.audit.accounts import accounts_of
from scorekeeper.web.audit.frames import exhibits_of, frames_of
from scorekeeper.web.audit.versions import corrections_of
from scorekeeper.web.pages import game_context, game_page


@game_page()
def replay(
    request: HttpRequest, access: Access, row_id: UUID, seq: int | None = None
) -> HttpResponse:
    """With `seq`, the row as it stood after that event."""
    folded = folds.as_of(access.game, access.game.head_seq if seq is None else seq)
    shown = replay_document(access.game, folded, str(row_id))
    frames, ids = frames_of(shown), [each.row.id for each in folded.state.rows]
    place = shown.row.number - 1
    context = {
        "seq": seq,
        "replay": shown,
        "row": shown.row,
        "may_correct": seq is None and Action.CORRECT in access.actions,
        "may_contest": seq is None and Action.TALK in access.actions,
        "frames": frames,
        "has_cards": any(frame.played or frame.held for frame in frames),
        "findings": [(found, exhibits_of(found, shown)) for found in shown.findings],
        "accounts": accounts_of(shown, folded.state.table.sides),
        "corrections": corrections_of(shown.versions),
        "latest": shown.versions[-1].made,
        "previous": ids[place - 1] if place else None,
        "following": ids[place + 1] if place + 1 < len(ids) else None,
    }
    return render(request, "audit/row.html", game_context(access, seq) | context)


@game_page(Action.CORRECT)
def correct(request: HttpRequest, access: Access, row_id: UUID) -> HttpResponse:
    """With `?step=N`, the form opens on that entry, and the later ones can be kept."""
    shown = _current(access, row_id)
    frames = frames_of(shown)
    steps = {str(frame.number): frame.number for frame in frames}
    step = steps.get(request.GET.get("step", ""), len(frames))
    context = {
        "row": shown.row,
        "frames": frames,
        "later": frames[step:],
        "task": {
            "target": {"of": shown.row.id},
            "names": shown.names,
            "entries": [each.entry for each in shown.steps[:step]],
            "later": [each.entry for each in shown.steps[step:]],
        },
    }
    return render(request, "audit/correct.html", game_context(access) | context)


@game_page(Action.CORRECT)
def insert(request: HttpRequest, access: Access, row_id: UUID) -> HttpResponse:
    shown = _current(access, row_id)
    task = {"target": {"before": shown.row.id}, "names": shown.names, "entries": [], "later": []}
    context = {"row": shown.row, "task": task}
    return render(request, "audit/insert.html", game_context(access) | context)


@game_page()
def disputes(request: HttpRequest, access: Access) -> HttpResponse:
    return render(request, "audit/disputes.html", game_context(access))


def _current(access: Access, row_id: UUID) -> ReplayDocument:
    return replay_document(access.game, folds.current(access.game), str(row_id))
