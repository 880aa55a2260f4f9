from io import StringIO
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from scorekeeper.games.network import lan_addresses, local_name
from scorekeeper.games.upgrading import prepare_database

EVERY_INTERFACE = "0.0.0.0"


class Command(BaseCommand):
    help = "Migrate the database and serve the API and the pages."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help=f"{EVERY_INTERFACE} serves the local network"
        )
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        prepare_database(self.stdout)
        self.announce(host, port)
        uvicorn.run(
            "config.asgi:application",
            host=host,
            port=port,
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            # Without it, Ctrl-C would wait for ever on open streams.
            timeout_graceful_shutdown=1,
        )

    def announce(self, host: str, port: int) -> None:
        if settings.PUBLIC_URL:
            self.stdout.write(f"Scorekeeper is serving {settings.PUBLIC_URL} on {host}:{port}.")
            return
        if host in ("127.0.0.1", "localhost", "::1"):
            self.stdout.write(f"Scorekeeper is serving this machine only: http://localhost:{port}")
            return
        addresses = (lan_addresses() or ["localhost"]) if host == EVERY_INTERFACE else [host]
        urls = [f"http://{name}:{port}" for name in (*addresses, local_name())]
        self.stdout.write(
            "Scorekeeper is serving the local network: anyone on it can start a game."
        )
        self.stdout.write("`make run HOST=127.0.0.1` keeps it private. On a phone, open:\n\n")
        self.stdout.write("".join(f"    {url}\n" for url in urls) + "\n")
        segno.make(urls[0]).terminal(code := StringIO(), compact=True, border=2)
        self.stdout.write(code.getvalue())
        self.stdout.flush()
