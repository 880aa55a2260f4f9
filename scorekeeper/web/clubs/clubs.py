"""A club, its members and staff, and the accounts that they log in with."""

from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from scorekeeper.leagues.accounts.logging_in import travels_in_clear
from scorekeeper.leagues.accounts.signing_up import may_sign_up
from scorekeeper.leagues.clubs.documents import (
    account_document,
    invitation_documents,
    member_documents,
    official_documents,
)
from scorekeeper.leagues.clubs.service import time_zones
from scorekeeper.leagues.permissions import (
    account_of,
    club_for,
    member_for,
    official_of,
    published_club_for,
    require_account,
)
from scorekeeper.leagues.seasons.documents import season_documents
from scorekeeper.leagues.seasons.standings import career_document
from scorekeeper.plumbing.addresses import site_url
from scorekeeper.plumbing.callers import caller_of
from scorekeeper.web.clubs.pages import club_page, links_stay_here, show_club


@club_page
def clubs(request: HttpRequest) -> HttpResponse:
    account = account_of(caller_of(request))
    if account is None:
        return render(request, "clubs/welcome.html")
    context = {"account": account_document(account), "zones": time_zones()}
    return render(request, "clubs/clubs.html", context)


@club_page
def club(request: HttpRequest, club_id: UUID) -> HttpResponse:
    """The address that an organiser copies from their browser shows others the club's page."""
    club = published_club_for(caller_of(request), club_id)
    if official_of(caller_of(request), club.id) is None:
        return redirect("clubs:front", club.id)
    return show_club(request, "club/seasons", club, seasons=season_documents(club))


@club_page
def members(request: HttpRequest, club_id: UUID) -> HttpResponse:
    club = club_for(caller_of(request), club_id)
    everyone = member_documents(club)
    members = [each for each in everyone if not each.is_erased]
    erased = [each for each in everyone if each.is_erased]
    return show_club(request, "club/members", club, members=members, erased=erased)


@club_page
def member(request: HttpRequest, member_id: UUID) -> HttpResponse:
    member = member_for(caller_of(request), member_id)
    others = [each for each in member_documents(member.club) if each.id != str(member.id)]
    career = career_document(member)
    return show_club(request, "club/member", member.club, member=career, others=others)


@club_page
def staff(request: HttpRequest, club_id: UUID) -> HttpResponse:
    club = club_for(caller_of(request), club_id)
    return show_club(
        request,
        "club/staff",
        club,
        officials=official_documents(club),
        invitations=invitation_documents(club),
        links_stay_here=links_stay_here(request),
    )


@club_page
def club_settings(request: HttpRequest, club_id: UUID) -> HttpResponse:
    club = club_for(caller_of(request), club_id, organise=True)
    return show_club(
        request,
        "club/settings",
        club,
        zones=time_zones(),
        public_link=site_url(request) + reverse("clubs:front", args=[club.id]),
        links_stay_here=links_stay_here(request),
    )


@club_page
def sign_up(request: HttpRequest) -> HttpResponse:
    local = settings.SIGN_UP == "local" and not settings.PUBLIC_URL
    return _show(
        request, "sign_up", may_sign_up=may_sign_up(request), local=local, then=_next(request)
    )


@club_page
def log_in(request: HttpRequest) -> HttpResponse:
    if account_of(caller_of(request)):
        return redirect(_next(request))
    return _show(request, "log_in", then=_next(request))


def _next(request: HttpRequest) -> str:
    """Where to go once logged in."""
    wanted = request.GET.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if is_ours and wanted.startswith("/") else reverse("clubs:clubs")


@club_page
def forgot(request: HttpRequest) -> HttpResponse:
    return _show(request, "forgot")


@club_page
def reset(request: HttpRequest) -> HttpResponse:
    return _show(request, "reset")


@club_page
def invitation(request: HttpRequest) -> HttpResponse:
    user = account_of(caller_of(request))
    return _show(request, "invitation", account=user and account_document(user))


@club_page
def account(request: HttpRequest) -> HttpResponse:
    return _show(request, "account", account=account_document(require_account(caller_of(request))))


def _show(request: HttpRequest, template: str, **more: object) -> HttpResponse:
    context = {"in_clear": travels_in_clear(request), "sends_mail": settings.SENDS_MAIL}
    return render(request, f"clubs/account/{template}.html", context | more)
