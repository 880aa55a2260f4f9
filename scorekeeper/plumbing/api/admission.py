"""Who is asking, and how often. DRF loads these before it defines its views."""

from typing import TYPE_CHECKING

from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication, CSRFCheck
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from scorekeeper.plumbing import rates
from scorekeeper.plumbing.callers import Caller, caller_of
from scorekeeper.plumbing.problems import CsrfFailed


class CallerAuthentication(BaseAuthentication):
    """Puts the `Caller` in `request.auth`. What its secrets are good for is decided per game."""

    def authenticate(self, request: Request) -> tuple[object, Caller]:
        caller = caller_of(request._request)
        has_cookie = caller.device or settings.SESSION_COOKIE_NAME in request.COOKIES
        if has_cookie and caller.token is None:
            _check_csrf(request)
        return request._request.user, caller


def _check_csrf(request: Request) -> None:
    check = CSRFCheck(lambda _request: HttpResponse())
    check.process_request(request)
    if reason := check.process_view(request._request, _check_csrf, (), {}):  # type: ignore[arg-type]
        raise CsrfFailed(_("The page is out of date. Reload it and try again."), reason=reason)


if TYPE_CHECKING:
    from rest_framework.views import APIView


class AddressThrottle(BaseThrottle):
    """Counts every request, and a POST against the view's own `post_limit` too.

    The server puts a forwarded address in REMOTE_ADDR only for a trusted proxy.
    """

    def allow_request(self, request: Request, view: "APIView") -> bool:
        address = request.META.get("REMOTE_ADDR", "")
        rates.spend("requests", address)
        if request.method == "POST" and (limit := getattr(view, "post_limit", None)):
            rates.spend(limit, address)
        return True
