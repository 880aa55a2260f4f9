from django.urls import URLPattern, URLResolver, include, path

from scorekeeper.web.clubs import clubs, nights, public, seasons, tournaments

club = [
    path("page", public.front, name="front"),
    path("all-time/<str:kind>", public.all_time, name="all-time"),
    path("members", clubs.members, name="members"),
    path("staff", clubs.staff, name="staff"),
    path("settings", clubs.club_settings, name="settings"),
    path("seasons/new", seasons.new, name="new-season"),
    path("tournaments/new", tournaments.new, name="new-tournament"),
]
season = [
    path("tv", seasons.tv, name="tv"),
    path("rows/<str:row_id>", seasons.record, name="record"),
    path("rows/<str:row_id>/points", seasons.points, name="points"),
    path("nights", nights.nights, name="nights"),
    path("nights/new", nights.new, name="new-night"),
    path("games", seasons.games, name="games"),
    path("games/new", seasons.new_game, name="new-game"),
    path("games/<uuid:game_id>", seasons.game, name="game"),
    path("attach", seasons.attachable, name="attachable"),
    path("attach/<uuid:game_id>", seasons.attach, name="attach"),
    path("matches", seasons.matches, name="matches"),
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
    path("slips", tournaments.slips, name="slips"),
    path("results", tournaments.results, name="results"),
]
pages: list[URLPattern | URLResolver] = [
    path("sign-up", clubs.sign_up, name="sign-up"),
    path("log-in", clubs.log_in, name="log-in"),
    path("forgot", clubs.forgot, name="forgot"),
    path("reset", clubs.reset, name="reset"),
    path("invitation", clubs.invitation, name="invitation"),
    path("account", clubs.account, name="account"),
    path("table", nights.table, name="table"),
    path("<uuid:club_id>", clubs.club, name="club"),
    path("<uuid:club_id>/", include(club)),
    path("members/<uuid:member_id>", clubs.member, name="member"),
    path("members/<uuid:member_id>/career", public.career, name="career"),
    path("seasons/<uuid:season_id>", seasons.standings, name="season"),
    path("seasons/<uuid:season_id>/", include(season)),
    path("nights/<uuid:night_id>", nights.night, name="night"),
    path("nights/<uuid:night_id>/", include(night)),
]

app_name = "clubs"
urlpatterns = [
    path("clubs", clubs.clubs, name="clubs"),
    path("clubs/", include(pages)),
]
