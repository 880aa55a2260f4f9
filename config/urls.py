from django.urls import include, path, re_path

from scorekeeper.operations import health
from scorekeeper.plumbing.api import errors

urlpatterns = [
    path("healthz", health.healthz),
    path("readyz", health.readyz),
    path("api/v1/", include("scorekeeper.games.api.urls")),
    path("api/v1/", include("scorekeeper.leagues.urls")),
    re_path("^api/", errors.no_such_route),
    path("", include("scorekeeper.web.audit")),
    path("", include("scorekeeper.web.clubs.urls")),
    path("", include("scorekeeper.web.urls")),
]

handler400 = errors.bad_request
handler500 = errors.server_error
