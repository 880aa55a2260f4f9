"""A club, its members and its staff."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.leagues.clubs.documents import (
    account_document,
    invitation_documents,
    member_documents,
    official_documents,
)
from scorekeeper.leagues.clubs.service import time_zones
from scorekeeper.leagues.permissions import account_of, club_for, member_for
from scorekeeper.leagues.seasons.documents import season_documents
from scorekeeper.leagues.seasons.standings import career_document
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
    club = club_for(caller_of(request), club_id)
    return show_club(request, "club/seasons", club, seasons=season_documents(club))


@club_page
def members(request: HttpRequest, club_id: UUID) -> HttpResponse:
    club = club_for(caller_of(request), club_id)
    return show_club(request, "club/members", club, members=member_documents(club))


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
def settings(request: HttpRequest, club_id: UUID) -> HttpResponse:
    club = club_for(caller_of(request), club_id, organise=True)
    return show_club(request, "club/settings", club, zones=time_zones())
