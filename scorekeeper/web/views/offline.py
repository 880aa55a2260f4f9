"""The service worker. It must be served from the root to look after every page."""

from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

_SCRIPT = Path(__file__).parents[1] / "worker" / "service-worker.js"


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_SCRIPT.read_bytes(), "text/javascript; charset=utf-8")
