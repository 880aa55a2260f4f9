"""What goes before a path, to make a link that somebody else can open."""

import os
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from scorekeeper.plumbing.hosts import lan_addresses

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
# `serve` puts its `--host` in this variable, for each of its processes.
LISTENING_ON = "SCOREKEEPER_LISTENING_ON"


def site_url(request: HttpRequest) -> str:
    """Whoever runs the server works at localhost, which no phone can open."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    asked = urlsplit(request.build_absolute_uri("/"))
    on_network = os.environ.get(LISTENING_ON) in ("0.0.0.0", "::")
    if on_network and asked.hostname in LOOPBACK_NAMES and (addresses := lan_addresses()):
        return f"{asked.scheme}://{addresses[0]}:{request.get_port()}"
    return f"{asked.scheme}://{asked.netloc}"


def operators_link(path: str) -> str:
    """For a command, which has no request to say where the server is."""
    return (settings.PUBLIC_URL or "http://localhost:8000") + path
