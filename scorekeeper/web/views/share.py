"""The QR codes by which others join a game, and the phones that have."""

from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.games import sharing
from scorekeeper.games.access import Access, Action
from scorekeeper.games.addresses import LOOPBACK_NAMES, site_url
from scorekeeper.games.callers import caller_of
from scorekeeper.games.models import Role
from scorekeeper.web.pages import game_page


@game_page(Action.SHARE)
def share(request: HttpRequest, access: Access) -> HttpResponse:
    roles = sharing.roles_under(access.role)
    wants_scorer = request.GET.get("role") == Role.SCORER and Role.SCORER in roles
    link = sharing.link_for(access.game, Role.SCORER if wants_scorer else Role.VIEWER)
    origin = site_url(request)
    joined = access.game.grants.filter(is_device=True, role__in=roles).exclude(link=None)
    context = {
        "access": access,
        "link": link,
        "url": origin + sharing.link_path(link),
        "is_local": urlsplit(origin).hostname in LOOPBACK_NAMES,
        "phones": joined.exclude(holder=caller_of(request).holder).order_by("created_at"),
    }
    return render(request, "web/share.html", context)
