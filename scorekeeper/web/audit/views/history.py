"""The log in plain sentences, and the sheet as it stood after any event."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.games import folds
from scorekeeper.games.access import Access, Actor
from scorekeeper.games.callers import caller_of
from scorekeeper.games.documents.history import history
from scorekeeper.rules.entries import Entry, Penalty, Ruling
from scorekeeper.web.pages import game_context, game_page

EVENTS_A_PAGE = 50


@game_page()
def timeline(request: HttpRequest, access: Access) -> HttpResponse:
    latest_first = range(access.game.head_seq, 0, -1)
    page = Paginator(latest_first, EVENTS_A_PAGE).get_page(request.GET.get("page"))
    happenings = history(access.game, after=page[-1] - 1, limit=len(page))
    # Plain play recedes, so that whatever people decided or changed stands out.
    events = [
        (each, isinstance(each.event, Penalty | Ruling) or not isinstance(each.event, Entry))
        for each in reversed(happenings)
    ]
    # A club's official signs with their account, which is not named here.
    device = Actor.of(access.game.id, caller_of(request).holder or "", "")
    context = {"page": page, "events": events, "signs_as_device": device.id == access.actor.id}
    return render(request, "audit/history.html", game_context(access) | context)


@game_page()
def moment(request: HttpRequest, access: Access, seq: int) -> HttpResponse:
    head = folds.head_at(access.game, seq)
    [happening] = history(access.game, after=head.seq - 1, limit=1)
    context = {"seq": seq, "happening": happening}
    return render(request, "audit/moment.html", game_context(access, seq) | context)
