from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication, CSRFCheck
from rest_framework.request import Request

from scorekeeper.games.callers import Caller, caller_of
from scorekeeper.games.problems import CsrfFailed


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
