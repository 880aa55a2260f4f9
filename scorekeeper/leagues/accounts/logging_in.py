"""Logging in and out: a token for a program, a session for a browser."""

from ipaddress import ip_address

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext as _

from scorekeeper.games import log
from scorekeeper.leagues.models import AccountToken
from scorekeeper.plumbing import rates
from scorekeeper.plumbing.callers import Caller, new_secret
from scorekeeper.plumbing.problems import Unauthenticated
from scorekeeper.scoresheet.chain import sha256


def username_key(username: str) -> str:
    return User.normalize_username(username.strip()).casefold()


def display_name(account: User) -> str:
    """The username as its owner spelled it."""
    return account.first_name or account.username


def account_named(username: str) -> User | None:
    return User.objects.filter(username=username_key(username), is_active=True).first()


_PROXY_HEADERS = ("forwarded", "via", "x-forwarded", "x-real-ip", "x-client-ip", "cf-connecting-ip")


def from_own_machine(request: HttpRequest) -> bool:
    """Behind a proxy everyone seems to be on loopback, so there nobody counts as local."""
    if settings.TRUSTED_PROXIES or settings.PUBLIC_URL:
        return False
    if any(name.lower().startswith(_PROXY_HEADERS) for name in request.headers):
        return False
    try:
        return ip_address(request.META.get("REMOTE_ADDR", "").removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False


def travels_in_clear(request: HttpRequest) -> bool:
    """Whether others on the network could read a password sent this way."""
    return not request.is_secure() and not from_own_machine(request)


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
