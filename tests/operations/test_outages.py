"""A full disk and a database that is down: a 503 that the phone retries, and no restart."""

import resource
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.fixtures.api import Api, hand, problem
from tests.fixtures.programs import eventually
from tests.fixtures.server import http_session
from tests.operations.commands import output, readiness
from tests.operations.streams import follow


def assert_says_to_retry(answer):
    assert problem(answer) == (503, "unavailable")
    assert answer.headers["Retry-After"] == "1"


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_gives_503_and_the_same_request_succeeds_once_there_is_room(install):
    server = install().serve()
    game, batch = Api(server).start(), hand(dealer=0)
    game.record(*hand())

    # The kernel now refuses to let any of the server's files grow past one page.
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, usual[1]))
    assert_says_to_retry(game.send(*batch))
    assert_says_to_retry(game.api.post("/games", {"kind": "banker", "players": ["A", "B"]}))
    assert game.read()["totals"] == [100, 10, 10]

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
    assert game.record(*batch)["totals"] == [200, 20, 20]
    assert output(server.installation.manage("verify", "--all")) == "OK: 1 games.\n"


def test_a_database_that_is_down_gives_503_and_the_server_recovers(install, own_postgresql):
    server = install(DATABASE_URL=own_postgresql.new_database()).serve()
    game, batch = Api(server).start(), hand()
    heads = follow(server, game)
    next(heads)
    browser = http_session()
    assert browser.get(server.url).ok

    own_postgresql.crash()
    # Each waits some seconds for the database before it gives up, so they wait together.
    with ThreadPoolExecutor() as pool:
        ready = pool.submit(readiness, server)
        page = pool.submit(browser.get, server.url)
        assert_says_to_retry(game.send(*batch))
    status, parts = ready.result()
    assert (status, parts["status"], parts["database"]) == (503, "unavailable", "down")
    assert page.result().status_code == 503

    own_postgresql.start()
    eventually(lambda: readiness(server)[0] == 200, "the server to find its database")
    assert game.record(*batch)["head"] == next(heads)
