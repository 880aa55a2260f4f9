"""Inviting organisers and referees by link."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.games import log
from scorekeeper.leagues.models import Club, Invitation, Office, Official
from scorekeeper.plumbing.callers import new_secret
from scorekeeper.plumbing.problems import NotFound
from scorekeeper.scoresheet.chain import sha256

LIFETIME = timedelta(days=7)


def invite(club: Club | None, role: Office, by: User | None) -> tuple[Invitation, str]:
    """The secret is returned once."""
    secret = new_secret()
    with log.writing():
        invitation = Invitation.objects.create(
            digest=sha256(secret),
            club=club,
            role=role,
            invited_by=by,
            expires_at=timezone.now() + LIFETIME,
        )
    return invitation, secret


def invitation_path(secret: str) -> str:
    return f"/clubs/invitation#{secret}"


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now()).order_by("expires_at")


def invitation_with(secret: str) -> Invitation:
    invitation = open_invitations().select_related("club").filter(digest=sha256(secret)).first()
    if invitation is None:
        raise _dead_invitation()
    return invitation


def accept(secret: str, account: User) -> Invitation:
    """Uses the invitation up. It never lowers the role that the account already has."""
    with log.writing():
        invitation = invitation_with(secret)
        if not Invitation.objects.filter(id=invitation.id).delete()[0]:
            raise _dead_invitation()
        if invitation.club:
            official, _created = Official.objects.get_or_create(
                club=invitation.club, account=account, defaults={"role": invitation.role}
            )
            if invitation.role == Office.ORGANISER:
                Official.objects.filter(id=official.id).update(role=invitation.role)
        return invitation


def _dead_invitation() -> NotFound:
    return NotFound(_("This invitation has been used, revoked or is too old. Ask for a new one."))
