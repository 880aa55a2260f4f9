import logging
import time
from http import HTTPStatus
from uuid import UUID

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

from scorekeeper.plumbing.middleware import View

logger = logging.getLogger("scorekeeper.requests")

_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
_PROBES = {"/healthz", "/readyz"}


def log_requests(get_response: View) -> View:
    """Logs the route and its ids. A path, a query or a header could hold a secret."""
    if not logger.isEnabledFor(logging.INFO):
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = get_response(request)
        match, status = request.resolver_match, response.status_code
        method = request.method if request.method in _METHODS else "OTHER"
        route = f"/{match.route}" if match else None
        ids = match.kwargs.items() if match else ()
        fields = {
            "method": method,
            "route": route,
            **{name: value for name, value in ids if isinstance(value, UUID)},
            "status": status,
            "ms": round((time.perf_counter() - began) * 1000, 1),
            "client": request.META.get("REMOTE_ADDR"),
        }
        is_routine = status < 400 and (match is None or route in _PROBES)
        level = logging.DEBUG if is_routine else logging.INFO
        logger.log(level, "%s %s %s", method, route or "-", status, extra={"fields": fields})
        return response

    return middleware


def name_untrusted_proxy(get_response: View) -> View:
    """Redirecting an untrusted proxy's HTTPS request to HTTPS would loop, and explain nothing."""
    if not settings.SECURE_SSL_REDIRECT:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        claims_https = request.headers.get("X-Forwarded-Proto") == "https"
        if request.is_secure() or not claims_https or request.path in _PROBES:
            return get_response(request)
        fault = f"The proxy at {request.META['REMOTE_ADDR']} is not in SCOREKEEPER_TRUSTED_PROXIES."
        logger.warning(fault)
        return HttpResponse(fault, "text/plain", HTTPStatus.MISDIRECTED_REQUEST)

    return middleware
