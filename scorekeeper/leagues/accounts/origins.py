"""Where a request comes from."""

import os
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from scorekeeper.games.network import lan_addresses

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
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


def site_url(request: HttpRequest) -> str:
    """What to put before a path, to make a link for someone else.

    The first organiser works at localhost, which no phone can open.
    """
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    asked = urlsplit(request.build_absolute_uri("/"))
    on_network = os.environ.get("SCOREKEEPER_LISTENING_ON") in ("0.0.0.0", "::")
    if on_network and asked.hostname in _LOOPBACK_NAMES and (addresses := lan_addresses()):
        return f"{asked.scheme}://{addresses[0]}:{request.get_port()}"
    return f"{asked.scheme}://{asked.netloc}"


def operators_link(path: str) -> str:
    """For a command, which has no request to say where the server is."""
    return (settings.PUBLIC_URL or "http://localhost:8000") + path
