"""Who may see or change what belongs to a club. To a stranger it looks as if it did not exist.

Each `…_for` returns the thing to an organiser or referee of its club, or with `organise` to an
organiser only, and otherwise raises a `Problem`.
"""

from functools import partial
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from scorekeeper.leagues.locks import check_now_and_under_lock
from scorekeeper.leagues.models import Club, Match, Member, Night, Office, Official, Season
from scorekeeper.plumbing.callers import Caller
from scorekeeper.plumbing.problems import Forbidden, NotFound, Unauthenticated


def account_of(caller: Caller) -> User | None:
    """By the bearer token if there is one, else by the browser's session."""
    if caller.token is not None:
        return User.objects.filter(tokens=caller.token, is_active=True).first()
    user = getattr(caller.request, "user", None)
    return user if isinstance(user, User) else None


def require_account(caller: Caller) -> User:
    account = account_of(caller)
    if account is None:
        raise Unauthenticated(_("You are not logged in. Log in to go on."))
    return account


def official_of(caller: Caller, club_id: UUID) -> Official | None:
    return _office(caller, club_id).select_related("account").first()


def club_for(caller: Caller, club_id: UUID, *, organise: bool = False) -> Club:
    _check(caller, club_id, organise)
    return Club.objects.get(id=club_id)


def member_for(caller: Caller, member_id: UUID, *, organise: bool = False) -> Member:
    member = Member.objects.current().select_related("club").filter(id=member_id).first()
    _check(caller, member.club_id if member else None, organise)
    assert member
    return member


def season_for(caller: Caller, season_id: UUID, *, organise: bool = False) -> Season:
    season = Season.objects.select_related("club").filter(id=season_id).first()
    _check(caller, season.club_id if season else None, organise)
    assert season
    return season


def standings_for(caller: Caller, season_id: UUID) -> Season:
    """The season, for reading its standings only. A public club shows them to anyone."""
    published = Season.objects.select_related("club").filter(id=season_id, club__public=True)
    return published.first() or season_for(caller, season_id)


def published_club_for(caller: Caller, club_id: UUID) -> Club:
    """The club, for reading its page and its all-time tables only."""
    return Club.objects.filter(id=club_id, public=True).first() or club_for(caller, club_id)


def career_for(caller: Caller, member_id: UUID) -> Member:
    """The member, or the one they were merged into. Only those in its standings are published."""
    named = Member.objects.filter(id=member_id).values_list("merged_into", flat=True).first()
    member = Member.objects.select_related("club").filter(id=named or member_id).first()
    if member and member.club.public and member.rows().exists():
        return member
    return member_for(caller, named or member_id)


def night_for(caller: Caller, night_id: UUID, *, organise: bool = False) -> Night:
    """Without its seating, which is large and which a poll does not need. See `Night.whole`."""
    nights = Night.objects.select_related("season__club").defer(*Night.LARGE_FIELDS)
    night = nights.filter(id=night_id).first()
    _check(caller, night.season.club_id if night else None, organise)
    assert night
    return night


def match_for(caller: Caller, match_id: UUID, *, organise: bool = False) -> Match:
    match = Match.objects.select_related("season__club").filter(id=match_id).first()
    _check(caller, match.season.club_id if match else None, organise)
    assert match
    return match


def _check(caller: Caller, club_id: UUID | None, organise: bool) -> None:
    """An official may be dismissed while their request is under way."""
    check_now_and_under_lock(partial(_check_office, caller, club_id, organise))


def _check_office(caller: Caller, club_id: UUID | None, organise: bool) -> None:
    roles = list(_office(caller, club_id).values_list("role", flat=True)) if club_id else []
    if not roles:
        require_account(caller)
        raise NotFound(_("There is no such thing, or it belongs to a club that you do not run."))
    if organise and Office.ORGANISER not in roles:
        raise Forbidden(_("Only an organiser of the club can do that."))


def _office(caller: Caller, club_id: UUID) -> QuerySet[Official]:
    """The caller's place in the club, for as long as their log-in stands."""
    offices = Official.objects
    if caller.token is not None:
        return offices.filter(club=club_id, account__tokens=caller.token, account__is_active=True)
    if (account := account_of(caller)) is None:
        return offices.none()
    # A session's account is read once for the request, and its password may have changed since.
    return offices.filter(club=club_id, account=account, account__password=account.password)
