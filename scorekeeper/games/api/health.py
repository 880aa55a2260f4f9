from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """The server migrates before it listens, so any answer means that it is ready."""
    return JsonResponse({"status": "ok"})


readyz = healthz
