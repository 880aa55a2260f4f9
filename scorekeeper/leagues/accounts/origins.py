"""Where a request comes from."""

from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest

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
