"""What the club pages share: who may see them, and what every template is told."""

import datetime as dt
from functools import wraps
from urllib.parse import urlsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from scorekeeper.leagues.locks import giving_way
from scorekeeper.leagues.models import Club, Office, Season
from scorekeeper.leagues.nights.documents import NightDocument
from scorekeeper.leagues.permissions import official_of
from scorekeeper.leagues.seasons.documents import season_document
from scorekeeper.plumbing.addresses import LOOPBACK_NAMES, site_url
from scorekeeper.plumbing.callers import caller_of
from scorekeeper.plumbing.problems import Unauthenticated
from scorekeeper.web.pages import P, Page, page


def club_page(view: Page[P]) -> Page[P]:
    """A page that sends those who need to log in to do so, and then back."""

    @wraps(view)
    def respond(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Unauthenticated:
            return redirect_to_login(request.get_full_path(), "clubs:log-in")

    return page(respond)


@giving_way()
def show_club(request: HttpRequest, template: str, club: Club, /, **more: object) -> HttpResponse:
    """`official` is None for the public. `editable` is whether the reader may change things."""
    official = official_of(caller_of(request), club.id)
    organiser = official is not None and official.role == Office.ORGANISER
    context = {"club": club, "official": official, "organiser": organiser}
    context["editable"] = organiser and not more.get("frozen")
    return render(request, f"clubs/{template}.html", context | more)


def show_season(
    request: HttpRequest, template: str, season: Season, /, **more: object
) -> HttpResponse:
    context = {"season": season_document(season), "frozen": season.closed}
    return show_club(request, template, season.club, **context | more)


def show_night(
    request: HttpRequest, template: str, season: Season, night: NightDocument, /, **more: object
) -> HttpResponse:
    frozen = season.closed or night.closed
    return show_season(request, template, season, night=night, frozen=frozen, **more)


def links_stay_here(request: HttpRequest) -> bool:
    """Whether a link made now would name this computer in a way that no phone can follow."""
    return urlsplit(site_url(request)).hostname in LOOPBACK_NAMES


def today(club: Club) -> dt.date:
    return timezone.localdate(timezone=club.zone)
