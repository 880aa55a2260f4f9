"""Who is asking: a bearer token, or a browser with its device cookie and perhaps a log-in."""

import secrets
from dataclasses import dataclass

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from scorekeeper.scoresheet.chain import sha256

DEVICE_COOKIE = "scorekeeper_device"
# Browsers keep no cookie longer than this, so every page renews it.
_DEVICE_COOKIE_AGE = 400 * 24 * 3600


@dataclass(frozen=True)
class Caller:
    """Secrets are held as SHA-256 digests. With a token, cookies count for nothing."""

    request: HttpRequest
    token: str | None = None
    device: str | None = None

    @property
    def holder(self) -> str | None:
        return self.token or self.device


def caller_of(request: HttpRequest) -> Caller:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return Caller(request, token=sha256(token.strip()))
    cookie = request.COOKIES.get(DEVICE_COOKIE)
    return Caller(request, device=sha256(cookie) if cookie else None)


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def keep_device(request: HttpRequest, response: HttpResponseBase) -> None:
    """Give the browser its device cookie, or renew the one it has."""
    secret = request.COOKIES.get(DEVICE_COOKIE) or new_secret()
    response.set_cookie(DEVICE_COOKIE, secret, _DEVICE_COOKIE_AGE, httponly=True, samesite="Lax")
