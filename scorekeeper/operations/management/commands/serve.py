import os
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from scorekeeper.operations.serving import processes
from scorekeeper.operations.serving.banner import EVERY_INTERFACE, banner
from scorekeeper.operations.serving.sockets import listen
from scorekeeper.operations.upgrading import prepare_database
from scorekeeper.plumbing.addresses import LISTENING_ON


class Command(BaseCommand):
    help = "Migrate the database and serve the API and the pages."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help=f"{EVERY_INTERFACE} serves the local network"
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
        listeners = listen(host, port)
        prepare_database(self.stdout)
        connection.close()
        # Each web process needs it, to put an address in QR codes that a phone can reach.
        os.environ[LISTENING_ON] = host
        processes.run(listeners, workers, lambda: self.greet(host, listeners[0].getsockname()[1]))

    def greet(self, host: str, port: int) -> None:
        # A console that cannot draw the QR code must not stop the server.
        encoding = self.stdout.encoding or "utf-8"
        self.stdout.write(banner(host, port).encode(encoding, "replace").decode(encoding))
        self.stdout.flush()


def _check_workers(workers: int) -> None:
    if workers < 1:
        raise CommandError("--workers must be at least 1.")
    needs = {"DATABASE_URL": connection.vendor == "postgresql", "REDIS_URL": settings.REDIS_URL}
    if workers > 1 and (unset := [name for name, is_met in needs.items() if not is_met]):
        raise CommandError(
            f"Several web processes need PostgreSQL and Redis. Set {' and '.join(unset)}, "
            "or leave out --workers."
        )
