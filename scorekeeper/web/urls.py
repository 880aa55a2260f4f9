from django.urls import path
from django.views.i18n import set_language

from scorekeeper.web.views import game, home, outlook

app_name = "web"
urlpatterns = [
    path("", home.home, name="home"),
    path("join", home.join, name="join"),
    path("language", set_language, name="language"),
    path("games/<uuid:game_id>", game.game, name="game"),
    path("games/<uuid:game_id>/parts", game.parts, name="parts"),
    path("games/<uuid:game_id>/outlook", outlook.outlook, name="outlook"),
]
