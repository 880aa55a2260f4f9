"""Making an account."""

from typing import Annotated

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError
from django.http import HttpRequest
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from scorekeeper.games import log
from scorekeeper.leagues.accounts import invitations
from scorekeeper.leagues.accounts.logging_in import from_own_machine, username_key
from scorekeeper.leagues.accounts.passwords import Password, choose_password
from scorekeeper.leagues.problems import malformed
from scorekeeper.plumbing.problems import Conflict
from scorekeeper.rules.fields import Name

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
        raise malformed("username", " ".join(error.messages)) from None
    account.email = checked_email(new.email)
    choose_password(account, new.password)
    try:
        with log.writing():
            account.save()
            if new.invitation is not None:
                invitations.accept(new.invitation, account)
    except IntegrityError:
        raise Conflict(_("That username is taken."), field="username") from None
    return account


def checked_email(email: str) -> str:
    try:
        if email := email.strip():
            validate_email(email)
    except ValidationError as error:
        raise malformed("email", " ".join(error.messages)) from None
    return email
