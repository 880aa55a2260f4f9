from django.urls import path
from django.views.i18n import set_language

from scorekeeper.web import table

app_name = "web"
urlpatterns = [
    path("", table.home, name="home"),
    path("new/<slug:kind>", table.new, name="new"),
    path("join", table.join, name="join"),
    path("language", set_language, name="language"),
    path("games/<uuid:game_id>", table.game, name="game"),
    path("games/<uuid:game_id>/parts", table.parts),
    path("games/<uuid:game_id>/rules", table.rules, name="rules"),
    path("games/<uuid:game_id>/share", table.share, name="share"),
    path("games/<uuid:game_id>/tv", table.tv, name="tv"),
    # Among the static files, so that a page and its words are of one version.
    path("static/words/<slug:language>.js", table.words),
    path("service-worker.js", table.service_worker),
]
