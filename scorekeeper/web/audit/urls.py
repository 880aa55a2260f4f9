from django.urls import include, path

from scorekeeper.web.audit import views

of_a_game = [
    path("rows/<uuid:row_id>", views.replay, name="row"),
    path("rows/<uuid:row_id>/correct", views.correct, name="correct"),
    path("rows/<uuid:row_id>/insert", views.insert, name="insert"),
    path("disputes", views.disputes, name="disputes"),
    path("players", views.players, name="players"),
    path("history", views.timeline, name="history"),
    path("history/<int:seq>", views.moment, name="moment"),
    path("history/<int:seq>/rows/<uuid:row_id>", views.replay, name="past_row"),
    path("record", views.record, name="record"),
    path("erase", views.erase, name="erase"),
]

app_name = "audit"
urlpatterns = [
    path("games/<uuid:game_id>/", include(of_a_game)),
    path("import", views.import_game, name="import"),
]
