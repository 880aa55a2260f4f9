import os
from io import StringIO
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.core.management.color import supports_color
from django.db import connection

from scorekeeper.operations import serving
from scorekeeper.operations.upgrading import prepare_database
from scorekeeper.plumbing.addresses import (
    EVERY_INTERFACE,
    LISTENING_ON,
    LOOPBACK_NAMES,
    lan_addresses,
    local_name,
)

# From the part of the palette that no theme changes.
_WHITE_ON_BLACK, _PLAIN = "\x1b[38;5;231;48;5;16m", "\x1b[0m"


class Command(BaseCommand):
    help = "Migrate the database and serve the API and the pages."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="0.0.0.0 serves the local network, and 127.0.0.1 only this machine",
        )
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
        parser.add_argument(
            "--workers",
            type=int,
            default=1,
            help="web processes; several need PostgreSQL and Redis",
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("--port must be between 0 and 65535.")
        _check_workers(workers)
        if settings.SECURE_SSL_REDIRECT and not settings.TRUSTED_PROXIES:
            self.stderr.write(
                "The public URL is HTTPS, which takes a proxy. No page will open until "
                "SCOREKEEPER_TRUSTED_PROXIES holds its address."
            )
        # The port comes first, so that nothing is migrated under a server that is still running.
        listeners = serving.listen(host, port)
        prepare_database(self.stdout)
        connection.close()
        # Each web process needs it, to put an address in QR codes that a phone can reach.
        os.environ[LISTENING_ON] = host
        port = listeners[0].getsockname()[1]
        in_colour = options["force_color"] or (supports_color() and not options["no_color"])
        serving.run(listeners, workers, lambda: self.greet(host, port, in_colour=in_colour))

    def greet(self, host: str, port: int, *, in_colour: bool) -> None:
        text = banner(host, port, in_colour=in_colour)
        # A console that cannot draw the QR code must not stop the server.
        encoding = self.stdout.encoding or "utf-8"
        self.stdout.write(text.encode(encoding, "replace").decode(encoding))
        self.stdout.flush()


def banner(host: str, port: int, *, in_colour: bool) -> str:
    """Says where to find the server, and who else can."""
    if settings.PUBLIC_URL:
        return f"Scorekeeper is serving {settings.PUBLIC_URL} on {host}:{port}.\n"
    if host in LOOPBACK_NAMES:
        return f"Scorekeeper is serving this machine only: http://localhost:{port}\n"
    if host not in EVERY_INTERFACE:
        urls = [url_of(host, port)]
    elif addresses := lan_addresses():
        urls = [url_of(name, port) for name in (*addresses, local_name())]
    else:
        return (
            f"Scorekeeper is serving http://localhost:{port}, and knows no address for phones.\n"
            "Join their network, or set SCOREKEEPER_PUBLIC_URL.\n"
        )
    return (
        "Scorekeeper is serving the local network: anyone on it can start a game.\n"
        "With --host 127.0.0.1 it stays private. Ctrl-C stops it. On a phone, open:\n\n"
        + "".join(f"    {url}\n" for url in urls)
        + f"\n{_qr_code(urls[0], in_colour=in_colour)}\n"
        f"If no phone can open it, let Python through this computer's firewall, on port {port}.\n"
    )


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _qr_code(url: str, *, in_colour: bool) -> str:
    """The blocks are its light squares, so dark text on a light terminal would invert it."""
    segno.make_qr(url).terminal(code := StringIO(), compact=True, border=2)
    if not in_colour:
        return code.getvalue()
    return "".join(f"{_WHITE_ON_BLACK}{line}{_PLAIN}\n" for line in code.getvalue().splitlines())


def _check_workers(workers: int) -> None:
    if workers < 1:
        raise CommandError("--workers must be at least 1.")
    needs = {"DATABASE_URL": connection.vendor == "postgresql", "REDIS_URL": settings.REDIS_URL}
    if workers > 1 and (unset := [name for name, is_met in needs.items() if not is_met]):
        raise CommandError(
            f"Several web processes need PostgreSQL and Redis. Set {' and '.join(unset)}, "
            "or leave out --workers."
        )
