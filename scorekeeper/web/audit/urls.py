from django.urls import include, path

from scorekeeper.web.audit.views import erasure, history, players, record, rows

of_a_game = [
    path("rows/<uuid:row_id>", rows.replay, name="row"),
    path("rows/<uuid:row_id>/correct", rows.correct, name="correct"),
    path("rows/<uuid:row_id>/insert", rows.insert, name="insert"),
    path("disputes", rows.disputes, name="disputes"),
    path("players", players.players, name="players"),
    path("history", history.timeline, name="history"),
    path("history/<int:seq>", history.moment, name="moment"),
    path("history/<int:seq>/rows/<uuid:row_id>", rows.replay, name="past_row"),
    path("record", record.record, name="record"),
    path("erase", erasure.erase, name="erase"),
]

app_name = "audit"
urlpatterns = [
    path("games/<uuid:game_id>/", include(of_a_game)),
    path("import", record.import_game, name="import"),
]
