from django.urls import path
from django.views.i18n import set_language

from scorekeeper.web.views import game, home, offline, outlook, share

app_name = "web"
urlpatterns = [
    path("", home.home, name="home"),
    path("new/<slug:kind>", home.new, name="new"),
    path("join", home.join, name="join"),
    path("language", set_language, name="language"),
    path("games/<uuid:game_id>", game.game, name="game"),
    path("games/<uuid:game_id>/parts", game.parts, name="parts"),
    path("games/<uuid:game_id>/outlook", outlook.outlook, name="outlook"),
    path("games/<uuid:game_id>/rules", game.rules, name="rules"),
    path("games/<uuid:game_id>/share", share.share, name="share"),
    path("games/<uuid:game_id>/tv", game.tv, name="tv"),
    path("service-worker.js", offline.service_worker),
]
