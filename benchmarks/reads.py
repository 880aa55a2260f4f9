"""A 304 beside an empty DRF view, in process and behind the same middleware; and start-up."""

import statistics

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.test import RequestFactory
from django.urls import get_resolver, path

from benchmarks.games import card_by_card
from benchmarks.in_process import Scorer
from benchmarks.measuring import milliseconds, report, side_by_side
from benchmarks.over_http import installed


def empty_view():
    # DRF reads the settings as it is imported.
    from rest_framework.response import Response
    from rest_framework.views import APIView

    class Empty(APIView):
        authentication_classes = throttle_classes = ()

        def get(self, request):
            return Response({})

    return Empty.as_view()


def not_modified():
    get_resolver(settings.ROOT_URLCONF).url_patterns.insert(0, path("empty", empty_view()))
    scorer, handler = Scorer({}), WSGIHandler()
    scorer.record(card_by_card(300))
    headers = {"Host": "localhost", "Authorization": f"Bearer {scorer.token}"}

    def get(address):
        response = handler(RequestFactory().get(address, headers=headers).environ, lambda *_: None)
        response.close()
        return response

    def timed(address, status):
        environ, statuses = RequestFactory().get(address, headers=headers).environ, []
        time = milliseconds(lambda: handler(environ, lambda said, _: statuses.append(said)).close())
        assert statuses[0].startswith(status), statuses
        return time

    game = f"/api/v1/games/{scorer.game.id}"
    headers["If-None-Match"] = get(game)["ETag"]
    times = side_by_side(
        2_000, game=lambda: timed(game, "304"), empty=lambda: timed("/empty", "200")
    )
    report("A 304 for an unchanged game", times["game"], "ms")
    report("  an empty DRF view, with no authentication", times["empty"], "ms")
    report("  ratio", times["game"] / times["empty"], "x", at_most=3)


def start_up():
    firsts, later = [], []
    for _ in range(3):
        with installed() as installation:
            firsts.append(milliseconds(installation.serve))
            installation.close()
            later.append(milliseconds(installation.serve))
    report("Start to ready, making the database", statistics.median(firsts) / 1000, "s", at_most=3)
    report("Start to ready, later", statistics.median(later) / 1000, "s", at_most=3)


if __name__ == "__main__":
    not_modified()
    start_up()
