"""Logging in and out: a token for a program, a session for a browser."""

from django.contrib import auth
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext as _

from scorekeeper.games import log, rates
from scorekeeper.games.callers import Caller, new_secret
from scorekeeper.games.chain import sha256
from scorekeeper.games.problems import Unauthenticated
from scorekeeper.leagues.accounts.names import username_key
from scorekeeper.leagues.models import AccountToken


def authenticate(request: HttpRequest, username: str, password: str) -> User:
    """Counted by username, so that guesses from many addresses are throttled too."""
    rates.spend("log_ins", f"username:{username_key(username)}")
    account = auth.authenticate(request, username=username_key(username), password=password)
    if not isinstance(account, User):
        raise Unauthenticated(_("The username or the password is wrong."))
    return account


def log_in(request: HttpRequest, account: User, *, session: bool) -> str | None:
    """The new token, unless it is a session that was asked for."""
    with log.writing():
        if session:
            request.session.clear_expired()
            auth.login(request, account)
            return None
        token = new_secret()
        AccountToken.objects.create(account=account, digest=sha256(token))
        return token


def log_out(caller: Caller) -> None:
    with log.writing():
        if caller.token is None:
            auth.logout(caller.request)
        else:
            AccountToken.objects.filter(digest=caller.token).delete()
