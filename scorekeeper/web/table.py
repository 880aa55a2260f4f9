"""The pages of a table: a new game, joining, the game itself and its QR codes."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe
from django.views.i18n import JavaScriptCatalog

from scorekeeper.games import moves, sharing
from scorekeeper.games.access import ACTIONS, Access, Action, policy
from scorekeeper.games.models import Grant, Move, Role
from scorekeeper.plumbing.addresses import (
    ADDRESS_COOKIE,
    LOOPBACK_NAMES,
    offered_addresses,
    site_url,
)
from scorekeeper.plumbing.callers import caller_of
from scorekeeper.plumbing.problems import NotFound
from scorekeeper.plumbing.wording import language, local_preset
from scorekeeper.rules.kind import AnyKind
from scorekeeper.rules.options import set_table
from scorekeeper.rules.refusals import Malformed
from scorekeeper.rules.registry import KIND_NAMES, kind_named
from scorekeeper.scoresheet.kinds import KindDocument, kind_document
from scorekeeper.web.pages import game_context, game_page, page

# engine/beginning.js puts a game's own id in its place.
BLANK_GAME = UUID("ffffffff-ffff-4fff-8fff-ffffffffffff")


@page
def new(request: HttpRequest, kind: str) -> HttpResponse:
    document = _to_start(request, kind)
    context = {
        "kind": document,
        "offer": _offer(kind_named(kind)),
        "seats": range(1, max(document.players) + 1),
    }
    return render(request, "web/new.html", context)


@page
def blank_table(request: HttpRequest, kind: str) -> HttpResponse:
    """A game's page with no game. A phone keeps it, and fills it in to begin one by itself."""
    context = {
        "kind": _to_start(request, kind),
        "game": {"id": BLANK_GAME},
        "access": {"actions": ACTIONS[Role.OWNER]},
        "scores": True,
        "signs_as_device": True,
        "is_blank": True,
    }
    return render(request, "web/game.html", context)


@page
def offline(request: HttpRequest) -> HttpResponse:
    """What the service worker shows in place of a page that it has not kept."""
    return render(request, "web/offline.html")


def _to_start(request: HttpRequest, kind: str) -> KindDocument:
    if kind not in KIND_NAMES:
        raise NotFound(_("There is nothing at this address."))
    policy().check_new_game(caller_of(request))
    return kind_document(kind_named(kind), language())


def _offer(kind: AnyKind) -> dict[str, object]:
    """`early` has the options to lead with, by the number of players and each fitting preset."""
    early: dict[int, dict[str, Sequence[str]]] = {seats: {} for seats in kind.seats}
    for seats, offered in early.items():
        for preset in kind.presets_for(seats):
            with suppress(Malformed):
                table = set_table(kind, seats, kind.presets[preset])
                offered[preset] = kind.early_options(seats, table.rules)
    return {"usual_count": kind.usual_seats, "early": early, "local_preset": local_preset(kind)}


@page
def join(request: HttpRequest) -> HttpResponse:
    """The link's secret is in the fragment, so only the page's script can read it."""
    return render(request, "web/join.html")


@page
def move(request: HttpRequest) -> HttpResponse:
    """The old phone's page: the choice, then the link, and then word that it was used."""
    holder = caller_of(request).holder or ""
    offer = Move.objects.filter(holder=holder).first()
    is_open = offer and offer.expires_at > timezone.now()
    context = {
        "games": Grant.objects.filter(holder=holder).values("game").distinct().count(),
        "move": offer,
        "is_taken": offer and moves.is_taken(offer),
        "url": offer and is_open and site_url(request) + moves.path_of(offer),
    }
    return render(request, "web/move.html", context)


@page
def move_here(request: HttpRequest) -> HttpResponse:
    return render(request, "web/move_here.html")


@game_page()
def game(request: HttpRequest, access: Access) -> HttpResponse:
    context = game_context(access, with_sheet=True) | {"scores": Action.SCORE in access.actions}
    return render(request, "web/game.html", context)


@game_page()
def tv(request: HttpRequest, access: Access) -> HttpResponse:
    return render(request, "web/tv.html", game_context(access, with_sheet=True))


@game_page()
def parts(request: HttpRequest, access: Access) -> HttpResponse:
    """Only a page of release 1.0.0 that was left open asks for this, after each change.

    Its form goes on from the game's document. In place of its sheet, it is told to reload.
    """
    return render(request, "web/game/outdated.html", game_context(access))


@game_page()
def rules(request: HttpRequest, access: Access) -> HttpResponse:
    return render(request, "web/rules.html", game_context(access))


@game_page(Action.SHARE)
def share(request: HttpRequest, access: Access) -> HttpResponse:
    """Until the caller's link has been made, the page asks the API for it."""
    roles = sharing.roles_under(access.role)
    wants_scorer = request.GET.get("role") == Role.SCORER and Role.SCORER in roles
    role = Role.SCORER if wants_scorer else Role.VIEWER
    link, origin = sharing.own_link(access, role), site_url(request)
    address = urlsplit(origin).hostname
    others = access.game.grants.filter(is_device=True).exclude(holder=caller_of(request).holder)
    # A phone that scanned several codes is listed once, in its highest role.
    by_rank = sorted(others.order_by("created_at"), key=lambda grant: Role(grant.role).rank)
    phones = {grant.holder: grant for grant in by_rank}.values()
    context = {
        "access": access,
        "role": role,
        "link": link,
        "url": link and origin + sharing.link_path(link),
        "is_local": address in LOOPBACK_NAMES,
        "address": address,
        "addresses": offered_addresses(request),
        "phones": [
            phone for phone in phones if (phone.link_id or phone.source) and phone.role in roles
        ],
    }
    response = render(request, "web/share.html", context)
    if address and address == request.GET.get("address"):
        response.set_cookie(ADDRESS_COOKIE, address, httponly=True, samesite="Lax")
    return response


_SCRIPT = Path(__file__).parent / "worker" / "service-worker.js"


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_SCRIPT.read_bytes(), "text/javascript; charset=utf-8")


@require_safe
@conditional_page
@cache_control(no_cache=True)
def words(request: HttpRequest, language: str) -> HttpResponseBase:
    """The language is in the address, so that a page kept for offline use finds its own words."""
    with translation.override(language if translation.check_for_language(language) else None):
        return JavaScriptCatalog.as_view(packages=["scorekeeper.web"])(request)
