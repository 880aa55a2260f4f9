from django.urls import URLPattern, URLResolver, include, path

from scorekeeper.web.clubs.views import accounts, clubs, games, nights, seasons, standings

club = [
    path("members", clubs.members, name="members"),
    path("staff", clubs.staff, name="staff"),
    path("settings", clubs.settings, name="settings"),
    path("seasons/new", seasons.new, name="new-season"),
]
season = [
    path("tv", standings.tv, name="tv"),
    path("rows/<str:row_id>", standings.record, name="record"),
    path("rows/<str:row_id>/points", standings.points, name="points"),
    path("nights", nights.nights, name="nights"),
    path("nights/new", nights.new, name="new-night"),
    path("games", games.games, name="games"),
    path("games/new", games.new, name="new-game"),
    path("games/<uuid:game_id>", games.game, name="game"),
    path("attach", games.attachable, name="attachable"),
    path("attach/<uuid:game_id>", games.attach, name="attach"),
    path("matches", games.matches, name="matches"),
    path("more", seasons.more, name="more"),
    path("edit", seasons.edit, name="edit-season"),
    path("pairs", seasons.pairs, name="pairs"),
    path("penalties", seasons.penalties, name="penalties"),
    path("import", seasons.imports, name="import"),
]
night = [
    path("players", nights.players, name="players"),
    path("seating", nights.seating, name="seating"),
    path("cards", nights.cards, name="cards"),
]
pages: list[URLPattern | URLResolver] = [
    path("sign-up", accounts.sign_up, name="sign-up"),
    path("log-in", accounts.log_in, name="log-in"),
    path("forgot", accounts.forgot, name="forgot"),
    path("reset", accounts.reset, name="reset"),
    path("invitation", accounts.invitation, name="invitation"),
    path("account", accounts.account, name="account"),
    path("table", nights.table, name="table"),
    path("<uuid:club_id>", clubs.club, name="club"),
    path("<uuid:club_id>/", include(club)),
    path("members/<uuid:member_id>", clubs.member, name="member"),
    path("seasons/<uuid:season_id>", standings.standings, name="season"),
    path("seasons/<uuid:season_id>/", include(season)),
    path("nights/<uuid:night_id>", nights.night, name="night"),
    path("nights/<uuid:night_id>/", include(night)),
]

app_name = "clubs"
urlpatterns = [
    path("clubs", clubs.clubs, name="clubs"),
    path("clubs/", include(pages)),
]
