"""Founding a club, its settings, and who runs it."""

from functools import cache
from uuid import UUID
from zoneinfo import available_timezones

from django.contrib.auth.models import User
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from msgspec import UNSET, Struct, UnsetType

from scorekeeper.games import log
from scorekeeper.leagues.changes import apply, given
from scorekeeper.leagues.locks import changing_club
from scorekeeper.leagues.models import Club, Office
from scorekeeper.leagues.staleness import mark_club_stale
from scorekeeper.plumbing.problems import Conflict, MalformedProblem
from scorekeeper.rules.fields import Name


class NewClub(Struct, frozen=True, forbid_unknown_fields=True):
    """`time_zone` is an IANA name. A `public` club shows its standings to anyone."""

    name: Name
    time_zone: str
    public: bool = False


class ClubChange(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name | UnsetType = UNSET
    time_zone: str | UnsetType = UNSET
    public: bool | UnsetType = UNSET


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def found_club(new: NewClub, founder: User) -> Club:
    _check_zone(new.time_zone)
    with log.writing():
        club = Club.objects.create(**given(new))
        club.officials.create(account=founder, role=Office.ORGANISER)
    return club


def change_club(club: Club, change: ClubChange) -> Club:
    with changing_club(club.id) as club:
        if change.time_zone is not UNSET and change.time_zone != club.time_zone:
            _check_zone(change.time_zone)
            mark_club_stale(club)
        apply(given(change), club)
        club.save()
    return club


def set_office(club: Club, official_id: UUID, role: Office | None) -> None:
    """None dismisses the official. An organiser's unused invitations go with the office."""
    with changing_club(club.id) as club:
        official = get_object_or_404(club.officials, id=official_id)
        if role != Office.ORGANISER:
            if not club.officials.filter(role=Office.ORGANISER).exclude(id=official.id).exists():
                raise Conflict(_("A club needs an organiser. Invite another one first."))
            club.invitations.filter(invited_by=official.account_id).delete()
        if role is None:
            official.delete()
        else:
            club.officials.filter(id=official.id).update(role=role)


def _check_zone(name: str) -> None:
    if name not in time_zones():
        raise MalformedProblem(
            _("Give the name of a time zone, such as Europe/Berlin."), field="time_zone"
        )
