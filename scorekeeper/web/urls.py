from django.urls import path
from django.views.i18n import set_language

from scorekeeper.web.table import outlook, views

app_name = "web"
urlpatterns = [
    path("", views.home, name="home"),
    path("new/<slug:kind>", views.new, name="new"),
    path("join", views.join, name="join"),
    path("language", set_language, name="language"),
    path("games/<uuid:game_id>", views.game, name="game"),
    path("games/<uuid:game_id>/outlook", outlook.outlook, name="outlook"),
    path("games/<uuid:game_id>/rules", views.rules, name="rules"),
    path("games/<uuid:game_id>/share", views.share, name="share"),
    path("games/<uuid:game_id>/tv", views.tv, name="tv"),
    # Among the static files, so that a page and its words are of one version.
    path("static/words/<slug:language>.js", views.words),
    path("service-worker.js", views.service_worker),
]
