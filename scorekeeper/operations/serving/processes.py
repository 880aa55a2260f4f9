"""Uvicorn in one process or several, with a call at the moment when it really serves."""

import signal
from collections.abc import Callable
from contextlib import suppress
from socket import socket

from django.conf import settings
from django.core.management import CommandError
from uvicorn import Config, Server
from uvicorn.supervisors import Multiprocess

# For requests that are being answered. Streams end at once.
_SECONDS_TO_FINISH = 5
# A process that is silent for longer is replaced.
_SECONDS_TO_ANSWER = 30
_SECONDS_TO_START = 120


def run(listeners: list[socket], workers: int, on_ready: Callable[[], None]) -> None:
    config = Config(
        "config.asgi:application",
        workers=workers,
        ws="none",
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.TRUSTED_PROXIES),
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        timeout_worker_healthcheck=_SECONDS_TO_ANSWER,
        # Longer than a proxy keeps an idle connection, or it would send into one that is closing.
        timeout_keep_alive=130,
    )
    if workers > 1:
        _Several(config, listeners, on_ready).run()
        return
    # Uvicorn raises the signal again once it has stopped. Either one is then a clean exit.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        _One(config, on_ready).run(listeners)


class _One(Server):
    def __init__(self, config: Config, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self.on_ready = on_ready

    async def startup(self, sockets: list[socket] | None = None) -> None:
        await super().startup(sockets)
        self.on_ready()


class _Several(Multiprocess):
    def __init__(self, config: Config, sockets: list[socket], on_ready: Callable[[], None]) -> None:
        super().__init__(config, sockets)
        self.on_ready = on_ready

    def init_processes(self) -> None:
        super().init_processes()
        if all(process.wait_until_ready(_SECONDS_TO_START) for process in self.processes):
            self.on_ready()
        elif not self.signal_queue:
            self.terminate_all()
            raise CommandError("A web process failed to start. Its own message is above.")
