"""Starting and stopping."""

import os
import re
import signal
import socket
from contextlib import suppress

import pytest
import requests
from django.core.management import CommandError, call_command

from tests.fixtures.api import Api
from tests.fixtures.programs import eventually, free_port
from tests.operations.commands import refusal
from tests.operations.streams import follow

BANNER = "Scorekeeper is serving"


@pytest.mark.parametrize(
    ("redis_url", "options", "message"),
    [
        ("", {"workers": 2}, "need PostgreSQL and Redis. Set DATABASE_URL and REDIS_URL,"),
        ("redis://127.0.0.1:1", {"workers": 2}, "need PostgreSQL and Redis. Set DATABASE_URL,"),
        ("", {"workers": 0}, "--workers must be at least 1"),
        ("", {"port": 65536}, "--port must be between 0 and 65535"),
    ],
)
def test_options_that_cannot_work_are_refused(settings, redis_url, options, message):
    settings.REDIS_URL = redis_url
    with pytest.raises(CommandError, match=message):
        call_command("serve", **options)


def test_a_port_in_use_is_named_before_the_database_is_touched(capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(CommandError, match=f"Port {port} is in use"):
            call_command("serve", port=port)
    assert BANNER not in capsys.readouterr().out


def test_a_database_that_is_down_is_named_without_its_password(install):
    url = f"postgresql://club:hunter2@127.0.0.1:{free_port()}/cards"
    done = install(DATABASE_URL=url).manage("serve", "--port", 0)
    assert "The database in DATABASE_URL cannot be reached" in refusal(done)
    assert "Connection refused" in done.stderr
    assert "hunter2" not in done.stderr
    assert BANNER not in done.stdout


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SCOREKEEPER_PUBLIC_URL", "cards.example.org"),
        ("SCOREKEEPER_PUBLIC_URL", "https://example.org/cards"),
        ("SCOREKEEPER_TRUSTED_PROXIES", "*"),
        ("SCOREKEEPER_LOG_FORMAT", "xml"),
        ("SCOREKEEPER_DATA_DIR", f"{__file__}/data"),
        ("DATABASE_URL", "mysql://127.0.0.1/cards"),
        ("REDIS_URL", "127.0.0.1:1"),
    ],
)
def test_a_bad_setting_is_named(install, name, value):
    assert name in refusal(install(**{name: value}).manage("serve", "--port", 0))


@pytest.mark.parametrize(("workers", "how"), [(1, signal.SIGINT), (2, signal.SIGTERM)])
def test_a_signal_ends_open_streams_and_the_server_says_nothing(install, request, workers, how):
    installation = install(**(_federation(request) if workers > 1 else {}))
    server = installation.serve("--workers", workers)
    game = Api(server).start()
    streams = [follow(server, game) for _ in range(6)]
    assert [next(heads) for heads in streams] == [game.head] * 6
    eventually(lambda: BANNER in installation.log, "the banner")

    server.process.send_signal(how)
    assert [list(heads) for heads in streams] == [[]] * 6
    assert server.process.wait(30) == 0
    assert installation.log == f"{BANNER} this machine only: http://localhost:{server.port}\n"


def test_a_killed_web_process_is_replaced_and_none_outlives_its_parent(install, request):
    installation = install(SCOREKEEPER_LOG_LEVEL="info", **_federation(request))
    server = installation.serve("--workers", 2)
    eventually(lambda: BANNER in installation.log, "both to start")

    def who_answers():
        # A process that is dying may still take a connection.
        with suppress(requests.ConnectionError):
            assert Api(server).get("/games").ok
            return int(re.findall(r'"process": (\d+)', installation.log)[-1])

    def is_free():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", server.port)) != 0

    killed = set()
    for _ in range(2):
        killed.add(process := eventually(who_answers, "an answer"))
        os.kill(process, signal.SIGKILL)
    assert eventually(who_answers, "a new process") not in killed

    server.process.kill()
    try:
        eventually(is_free, "the port to be given up")
    finally:
        os.killpg(server.process.pid, signal.SIGKILL)


def _federation(request):
    return {
        "DATABASE_URL": request.getfixturevalue("postgresql").new_database(),
        "REDIS_URL": request.getfixturevalue("redis").url,
    }
