"""More connections than there are files for, and heads that never end."""

import asyncio
import json
import resource
import socket
import urllib.error
import urllib.request
from contextlib import ExitStack, suppress

import pytest
from uvicorn import Config, Server

from scorekeeper.operations.serving import Connection, Loop
from tests.fixtures.api import Api, hand

pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
# Of 256 files, 100 are kept spare, and streams get three quarters of the rest.
MOST_STREAMS = 117


@pytest.fixture(scope="module")
def server(install_for_module):
    """Started under a Mac's limit."""
    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, usual[1]))
    try:
        return install_for_module().serve()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, usual)


@pytest.fixture
def connect(server):
    with ExitStack() as stack:

        def make(text):
            connection = socket.create_connection(("127.0.0.1", server.port), 30)
            stack.enter_context(connection).sendall(text.encode())
            return connection

        yield make


def test_the_server_raises_its_limit_on_open_files(server):
    limit, most = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
    assert limit == min(10_240, most)


def test_past_the_limit_streams_are_shed_and_hands_are_recorded(server, connect, request):
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
    request.addfinalizer(
        lambda: resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, usual)
    )
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (256, usual[1]))
    game = Api(server).start()
    logged = server.installation.log
    watch = (
        f"GET /api/v1{game.path}/stream HTTP/1.1\r\nHost: localhost\r\n"
        f"Authorization: Bearer {game.tokens['viewer']}\r\n\r\n"
    )
    streams, statuses = [], []
    for _ in range(MOST_STREAMS + 10):
        streams.append(connect(watch).makefile("rb"))
        statuses.append(int(streams[-1].readline().split()[1]))
    assert statuses == [200] * MOST_STREAMS + [503] * 10

    # Idle connections, unfinished heads and unfinished bodies, all at once.
    upload = "POST /api/v1/imports HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n"
    for text in ("", "GET / HTTP/1.1\r\n", upload) * 150:
        connect(text)
    game.api = Api(server)
    head = game.record(*hand())["head"]
    assert game.api.client.get(f"{server.url}/static/web/logo.svg").ok
    for stream in streams[:MOST_STREAMS]:
        assert any(head["hash"].encode() in line for line in stream)
        stream.close()
    [warning] = server.installation.log.removeprefix(logged).splitlines()
    assert f"allows {MOST_STREAMS} streams" in warning


@pytest.mark.parametrize(
    "start",
    [
        "GET / HTTP/1.1\r\nHost: localhost\r\nX-Long: ",
        "GET /",
        "POST / HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n0\r\nX-Trailer: ",
    ],
)
def test_a_head_without_end_is_refused_long_before_50_mb(connect, start):
    connection, megabytes = connect(start), 0
    with suppress(ConnectionError):
        while megabytes < 50:
            connection.sendall(b"x" * 2**20)
            megabytes += 1
    # The system's own buffers take a few.
    assert megabytes < 20


def test_a_long_head_is_told_why(connect):
    start = "GET /healthz HTTP/1.1\r\nHost: localhost\r\nX-Long: "
    assert connect(start + "x" * 60_000 + "\r\n\r\n").recv(12) == b"HTTP/1.1 200"
    assert connect(start.ljust(64 * 1024 + 1, "x")).recv(12) == b"HTTP/1.1 431"
    assert connect(start + "x" + "\r\nX: y" * 199 + "\r\n\r\n").recv(12) == b"HTTP/1.1 431"


def test_a_client_that_reads_nothing_until_it_has_sent_all_gets_its_refusal(server):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError) as refused:
        opener.open(f"{server.url}/api/v1/games", bytes(20_000_000), 30)
    assert json.load(refused.value)["code"] == "too_large"


@pytest.mark.parametrize("sent", [b"", b"GET / HT", b"GET / HTTP/1.1\r\n\r\nGET / HT"])
def test_a_head_that_does_not_come_is_not_awaited_for_ever(sent):
    async def application(scope, receive, send):
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    async def run():
        options = {"http": Connection, "lifespan": "off", "log_config": None}
        server = Server(Config(application, timeout_keep_alive=0.1, **options))
        listener = socket.create_server(("127.0.0.1", 0))
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        writer.write(sent)
        serving = asyncio.create_task(server.serve([listener]))
        answer = await asyncio.wait_for(reader.read(), 30)
        server.should_exit = True
        await serving
        writer.close()
        return answer

    with asyncio.Runner(loop_factory=Loop) as runner:
        assert runner.run(run()).count(b" 204 ") == sent.count(b"\r\n\r\n")
