"""Bodies as the gateway takes them in: their size, their pace and their total."""

import asyncio
import json
import threading
from uuid import UUID

import pytest
from django.http import HttpResponse

from scorekeeper.games.live import bodies
from scorekeeper.games.live.gateway import Gateway

KB, MB = 1024, 1024 * 1024
IMPORTS = "/api/v1/imports"
EVENTS = "/api/v1/games/00000000-0000-0000-0000-000000000000/events"


def measure(environ, start_response):
    """In Django's place, it answers with the length of the body that reached it."""
    start_response("200 OK", [])
    return HttpResponse(str(len(environ["wsgi.input"].read())))


class Request:
    """One in progress. With no `length` it is chunked."""

    def __init__(self, gateway, path, length=None, headers=()):
        framing = ("content-length", length) if length else ("transfer-encoding", "chunked")
        scope = {"type": "http", "http_version": "1.1", "method": "POST", "path": path}
        fields = [(name.encode(), str(value).encode()) for name, value in (framing, *headers)]
        self.pieces, self.sent = asyncio.Queue(), asyncio.Queue()
        scope |= {"query_string": b"", "headers": fields}
        self.task = asyncio.create_task(gateway(scope, self.pieces.get, self.sent.put))

    async def send(self, size, more=True):
        self.pieces.put_nowait({"type": "http.request", "body": bytes(size), "more_body": more})
        await asyncio.sleep(0)
        return self

    async def answer(self):
        start, body = [await asyncio.wait_for(self.sent.get(), 30) for _ in range(2)]
        self.headers, self.body = dict(start["headers"]), json.loads(body["body"])
        return start["status"], self.body if start["status"] == 200 else self.body["code"]


async def whole(gateway, path, size):
    return await (await Request(gateway, path, size).send(size, more=False)).answer()


@pytest.mark.parametrize(
    ("path", "most"),
    [(EVENTS, 256 * KB), ("/nowhere", 256 * KB), (IMPORTS, 10 * MB + 64 * KB)],
)
def test_a_route_has_its_own_limit_and_refuses_before_it_reads(path, most):
    async def run():
        gateway = Gateway(measure)
        assert await whole(gateway, path, most) == (200, most)
        assert await Request(gateway, path, most + 1).answer() == (413, "too_large")
        chunked = await Request(gateway, path).send(most)
        assert await (await chunked.send(1)).answer() == (413, "too_large")

    asyncio.run(run())


def test_a_refusal_is_in_the_clients_language():
    async def run():
        request = Request(Gateway(measure), EVENTS, MB, [("accept-language", "ru")])
        await request.answer()
        assert "256 КБ" in request.body["detail"]

    asyncio.run(run())


def test_unfinished_bodies_share_a_bounded_room_that_no_hand_needs():
    async def run():
        gateway = Gateway(measure)
        uploads = [await Request(gateway, IMPORTS, 10 * MB).send(9 * MB) for _ in range(10)]
        # Seven of 9 MB fit in 64.
        assert [each.sent.empty() for each in uploads] == [True] * 7 + [False] * 3
        assert await uploads[-1].answer() == (503, "unavailable")
        assert uploads[-1].headers[b"retry-after"] == b"5"
        assert await whole(gateway, EVENTS, 256 * KB) == (200, 256 * KB)

        # Past its first 16 KB each takes 128, so 128 of them fill 16 MB to the byte.
        for _ in range(128):
            await Request(gateway, EVENTS, 256 * KB).send(144 * KB)
        assert await whole(gateway, EVENTS, 16 * KB + 1) == (503, "unavailable")
        assert await whole(gateway, EVENTS, 16 * KB) == (200, 16 * KB)

        uploads[0].pieces.put_nowait({"type": "http.disconnect"})
        await uploads[0].task
        for _ in range(2):
            assert await whole(gateway, IMPORTS, 9 * MB) == (200, 9 * MB)

    asyncio.run(run())


@pytest.mark.parametrize(("piece", "status"), [(0, 408), (100, 408), (80 * KB, 200)])
def test_a_body_that_stops_or_trickles_times_out_and_a_slow_one_does_not(piece, status):
    async def run():
        loop, now = asyncio.get_running_loop(), [0]
        loop.time = lambda: now[0]
        request = Request(Gateway(measure), IMPORTS)
        for _ in range(10):
            await request.send(piece)
            now[0] += bodies.PATIENCE_SECONDS / 2 - 1
            for _turn in range(3):
                await asyncio.sleep(0)
        await request.send(0, more=False)
        assert (await request.answer())[0] == status

    asyncio.run(run())


def test_large_files_leave_threads_for_hands():
    checked = threading.Event()

    def slow_on_files(environ, start_response):
        if environ["PATH_INFO"] == IMPORTS:
            checked.wait(60)
        return measure(environ, start_response)

    async def run():
        gateway = Gateway(slow_on_files)
        files = [await Request(gateway, IMPORTS, MB).send(MB, more=False) for _ in range(12)]
        try:
            assert await whole(gateway, EVENTS, 500) == (200, 500)
        finally:
            checked.set()
        assert [await each.answer() for each in files] == [(200, MB)] * 12

    asyncio.run(run())


def scan(gateway, night):
    body = json.dumps({"secret": f"{night:032x}-0-0-{0:032x}"}).encode()
    request = Request(gateway, "/api/v1/tables/open", len(body))
    request.pieces.put_nowait({"type": "http.request", "body": body})
    return request


@pytest.mark.parametrize("nights", [1, 12])
def test_those_who_wait_for_an_organiser_leave_threads_for_hands_and_are_all_answered(nights):
    unlocked, free_night = threading.Event(), 99

    def locked(environ, start_response):
        is_free = f"{free_night:032x}".encode() in environ["wsgi.input"].getvalue()
        if environ["PATH_INFO"] != EVENTS and not is_free:
            unlocked.wait(60)
        return measure(environ, start_response)

    async def run():
        gateway = Gateway(locked)
        waiting = [scan(gateway, number % nights) for number in range(12)]
        for number in range(12 if nights > 1 else 1):
            path = f"/api/v1/nights/{UUID(int=number)}/rounds/0/games"
            waiting.append(await Request(gateway, path, 2).send(2, more=False))
        try:
            assert await whole(gateway, EVENTS, 500) == (200, 500)
            if nights == 1:
                assert (await scan(gateway, free_night).answer())[0] == 200
        finally:
            unlocked.set()
        assert {(await each.answer())[0] for each in waiting} == {200}

    asyncio.run(run())


def test_headers_reach_django_as_wsgi_names_them_and_none_passes_for_another():
    def echo(environ, start_response):
        start_response("200 OK", [])
        names = ("HTTP_COOKIE", "HTTP_X_FORWARDED_PROTO", "CONTENT_LENGTH", "PATH_INFO")
        return HttpResponse(json.dumps([environ[name] for name in names]))

    async def run():
        headers = [("cookie", "a=1"), ("cookie", "b=2")]
        headers += [("x-forwarded-proto", "http"), ("x_forwarded_proto", "https")]
        request = await Request(Gateway(echo), "/é", None, headers).send(3, more=False)
        assert await request.answer() == (200, ["a=1; b=2", "http", "3", "/Ã©"])

    asyncio.run(run())
