import logging

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scorekeeper.games.models import Game
from scorekeeper.leagues.queueing import worker_is_running
from scorekeeper.plumbing import redis_link

logger = logging.getLogger(__name__)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """The server migrates before it answers, so any answer means that it has started."""
    return JsonResponse({"status": "ok"})


@require_safe
@never_cache
def readyz(request: HttpRequest) -> HttpResponse:
    """503 without the database. Without Redis or a worker, hands are still recorded: 200."""
    parts = {"database": "ok" if _database_answers() else "down"}
    if settings.REDIS_URL:
        parts["redis"] = "ok" if redis_link.attempt(lambda client: client.ping()) else "down"
    parts["worker"] = "ok" if worker_is_running() else "down"
    if parts["database"] == "down":
        return JsonResponse({"status": "unavailable", **parts}, status=503)
    return JsonResponse({"status": "degraded" if "down" in parts.values() else "ok", **parts})


def _database_answers() -> bool:
    try:
        Game.objects.exists()
    except Error as error:
        logger.error("The database is not available: %s", error)
        return False
    return True
