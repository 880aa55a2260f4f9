"""Uvicorn in one process or several: its sockets, its connections, and when it really serves.

`Connection` and the two classes that say when it is ready extend parts of uvicorn that are not
public. So its version is capped, and test_serve.py and test_connections.py run them.
"""

import asyncio
import errno
import os
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar

from django.conf import settings
from django.core.management import CommandError
from uvicorn import Config, Server
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.supervisors import Multiprocess

from scorekeeper.plumbing import open_files

# For requests that are being answered. Streams end at once.
_SECONDS_TO_FINISH = 5
# A process that is silent for longer is replaced.
_SECONDS_TO_ANSWER = 30
_SECONDS_TO_START = 120
# Longer than a proxy keeps an idle connection, or it would send into one that is closing.
_SECONDS_IDLE = 130
_LARGEST_HEAD = 64 * 1024
_MOST_HEADERS = 200
_HEAD_TOO_LARGE = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\n"
    b"content-length: 0\r\nconnection: close\r\n\r\n"
)
_ACCEPTED_AT_ONCE = 8


def listen(host: str, port: int) -> list[socket.socket]:
    """A listening socket for each address of `host` that this machine has."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP)
    except (OSError, UnicodeError):
        found = []
    listeners = []
    for family, kind, protocol, _, address in dict.fromkeys(found):
        try:
            listener = socket.socket(family, kind, protocol)
            # On Windows this option would let two servers share a port.
            if os.name == "posix":
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind(address)
            listener.listen()
            listeners.append(listener)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise CommandError(
                    f"Port {port} is in use. Stop the program that has it, or choose another "
                    "with --port."
                ) from None
            # `localhost` names an IPv6 address even where IPv6 is turned off.
            if error.errno not in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
                raise CommandError(f"Port {port} cannot be served: {error.strerror}.") from None
    if not listeners:
        raise CommandError(f"--host {host} is not an address of this machine.")
    return listeners


def run(listeners: list[socket.socket], workers: int, on_ready: Callable[[], None]) -> None:
    open_files.raise_limit()
    config = Config(
        "config.asgi:application",
        workers=workers,
        loop=f"{__name__}:Loop",
        http=Connection,
        ws="none",
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.TRUSTED_PROXIES),
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        timeout_worker_healthcheck=_SECONDS_TO_ANSWER,
        timeout_keep_alive=_SECONDS_IDLE,
    )
    if workers > 1:
        _Several(config, listeners, on_ready).run()
        return
    # Uvicorn raises the signal again once it has stopped. Either one is then a clean exit.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        _One(config, on_ready).run(listeners)


class Loop(asyncio.SelectorEventLoop):
    """Windows' default, the Proactor, stops listening after one failed accept (CPython 93821)."""

    async def create_server(self, *args: Any, **options: Any) -> asyncio.Server:
        """Asyncio accepts a whole backlog at a time, before `Connection` can make room for any."""
        server = await super().create_server(*args, **options | {"backlog": _ACCEPTED_AT_ONCE})
        options["sock"].listen(options["backlog"])
        return server


class Connection(HttpToolsProtocol):
    """Uvicorn's own takes a head of any size, waits for ever for it, and counts no open files."""

    # The connections that wait for their client, the longest waiting first.
    _waiting: ClassVar[dict["Connection", None]] = {}
    # What has come since the parser last gave up a head or some of a body.
    _unparsed = 0
    _head_length = 0
    _head_timer: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_request()
        if len(self.connections) > open_files.most_connections():
            longest = next(iter(self._waiting))
            del self._waiting[longest]
            longest.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._waiting.pop(self, None)
        self._head_timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unparsed += len(data)
        super().data_received(data)
        if self._unparsed > _LARGEST_HEAD and not self.transport.is_closing():
            self._refuse_head()

    def on_header(self, name: bytes, value: bytes) -> None:
        """One read may bring a whole head that is too large, or thousands of tiny headers."""
        if not self.headers:
            self._head_length = len(self.url)
        self._head_length += len(name) + len(value)
        if self._head_length > _LARGEST_HEAD or len(self.headers) == _MOST_HEADERS:
            self._refuse_head()
            raise ValueError("Nothing else stops the parser.")
        super().on_header(name, value)

    def on_headers_complete(self) -> None:
        """The gateway times the body."""
        self._unparsed = 0
        self._head_timer.cancel()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._waiting.pop(self, None)
        super().on_message_complete()

    def on_response_complete(self) -> None:
        if not self.pipeline:
            self._await_request()
        super().on_response_complete()

    def _refuse_head(self) -> None:
        self.transport.write(_HEAD_TOO_LARGE)
        self.transport.close()

    def _await_request(self) -> None:
        self._waiting[self] = None
        self._head_timer = self.loop.call_later(self.timeout_keep_alive, self.transport.close)


class _One(Server):
    def __init__(self, config: Config, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self.on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.on_ready()


class _Several(Multiprocess):
    def __init__(
        self, config: Config, sockets: list[socket.socket], on_ready: Callable[[], None]
    ) -> None:
        super().__init__(config, sockets)
        self.on_ready = on_ready

    def init_processes(self) -> None:
        super().init_processes()
        if all(process.wait_until_ready(_SECONDS_TO_START) for process in self.processes):
            self.on_ready()
        elif not self.signal_queue:
            self.terminate_all()
            raise CommandError("A web process failed to start. Its own message is above.")
