"""Choosing, changing and resetting passwords. A new one ends every other log-in."""

from typing import Annotated

from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.utils.translation import gettext as _
from msgspec import Meta

from scorekeeper.games import log
from scorekeeper.leagues.accounts.logging_in import account_named, display_name
from scorekeeper.leagues.problems import malformed
from scorekeeper.plumbing import rates
from scorekeeper.plumbing.callers import Caller
from scorekeeper.plumbing.problems import Forbidden, NotFound

Password = Annotated[str, Meta(max_length=1024)]


def choose_password(account: User, password: str, field: str = "password") -> None:
    """Hashing is slow, so it is done before any transaction. Nothing is saved."""
    try:
        validate_password(password, account)
    except ValidationError as error:
        raise malformed(field, " ".join(error.messages)) from None
    account.set_password(password)


def confirm_password(account: User, password: str) -> None:
    rates.spend("log_ins", f"username:{account.username}")
    if not account.check_password(password):
        raise Forbidden(_("The password is wrong."), field="password")


def change_password(caller: Caller, account: User, password: str, new_password: str) -> None:
    confirm_password(account, password)
    choose_password(account, new_password, "new_password")
    with log.writing():
        account.save(update_fields=["password"])
        account.tokens.exclude(digest=caller.token or "").delete()
        if caller.token is None:
            update_session_auth_hash(caller.request, account)


def reset_path(account: User) -> str:
    """The secret is signed, never stored. It dies with the password that it would replace."""
    return f"/clubs/reset#{account.pk}.{default_token_generator.make_token(account)}"


def mail_reset_link(username: str, site_url: str) -> None:
    account = account_named(username)
    if account is None or not account.email:
        return
    text = _(
        "To choose a new password for the account %(name)s, open this link within a day:\n\n"
        "%(link)s\n\nIf you did not ask for it, ignore this message."
    ) % {"name": display_name(account), "link": site_url + reset_path(account)}
    send_mail(_("Reset your Scorekeeper password"), text, None, [account.email])


def reset_password(secret: str, password: str) -> User:
    number, _dot, token = secret.partition(".")
    is_number = number.isascii() and number.isdigit() and len(number) < 10
    account = User.objects.filter(pk=number, is_active=True).first() if is_number else None
    if account is None or not default_token_generator.check_token(account, token):
        raise _dead_link()
    unchanged = User.objects.filter(pk=account.pk, password=account.password)
    choose_password(account, password)
    with log.writing():
        if not unchanged.update(password=account.password):
            raise _dead_link()
        account.tokens.all().delete()
    return account


def _dead_link() -> NotFound:
    return NotFound(_("This link has been used, or is too old. Ask for a new one."))
