"""Making an account, and inviting organisers and referees by link."""

from contextlib import AbstractContextManager
from datetime import timedelta
from typing import Annotated

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from scorekeeper.games import log
from scorekeeper.leagues.accounts.logging_in import (
    Password,
    choose_password,
    from_own_machine,
    username_key,
)
from scorekeeper.leagues.locks import changing_club
from scorekeeper.leagues.models import Club, Invitation, Office, Official
from scorekeeper.plumbing.callers import new_secret
from scorekeeper.plumbing.problems import Conflict, MalformedProblem, NotFound
from scorekeeper.rules.fields import Name
from scorekeeper.scoresheet.chain import sha256

Email = Annotated[str, Meta(max_length=254)]


class NewAccount(Struct, frozen=True, forbid_unknown_fields=True):
    """`invitation` is the fragment of an invitation's link. `email` is for resets only.

    With `session`, a browser is logged in by a cookie, and no token is made.
    """

    username: Name
    password: Password
    email: Email = ""
    invitation: str | None = None
    session: bool = False


def may_sign_up(request: HttpRequest) -> bool:
    """Without an invitation."""
    return settings.SIGN_UP == "open" or (settings.SIGN_UP == "local" and from_own_machine(request))


def create_account(new: NewAccount) -> User:
    account = User(username=username_key(new.username), first_name=new.username)
    try:
        User._meta.get_field("username").run_validators(account.username)
    except ValidationError as error:
        raise MalformedProblem(" ".join(error.messages), field="username") from None
    account.email = checked_email(new.email)
    choose_password(account, new.password)
    try:
        with log.writing():
            account.save()
            if new.invitation is not None:
                accept(new.invitation, account)
    except IntegrityError:
        raise Conflict(_("That username is taken."), field="username") from None
    return account


def checked_email(email: str) -> str:
    try:
        if email := email.strip():
            validate_email(email)
    except ValidationError as error:
        raise MalformedProblem(" ".join(error.messages), field="email") from None
    return email


LIFETIME = timedelta(days=7)


def invite(club: Club | None, role: Office, by: User | None) -> tuple[Invitation, str]:
    """The secret is returned once."""
    secret = new_secret()
    with _changing(club):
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
    invitation = invitation_with(secret)
    with _changing(invitation.club):
        if not Invitation.objects.filter(id=invitation.id).delete()[0]:
            raise _dead_invitation()
        if invitation.club:
            official, _created = Official.objects.get_or_create(
                club=invitation.club, account=account, defaults={"role": invitation.role}
            )
            if invitation.role == Office.ORGANISER:
                Official.objects.filter(id=official.id).update(role=invitation.role)
        return invitation


def _changing(club: Club | None) -> AbstractContextManager[object]:
    """A club's invitations take turns with its dismissals, which end them."""
    return changing_club(club.id) if club else log.writing()


def _dead_invitation() -> NotFound:
    return NotFound(_("This invitation has been used, revoked or is too old. Ask for a new one."))
