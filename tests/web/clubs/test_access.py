"""Every page in the URLconf, without a browser: who may read it, and what it costs."""

import re

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.fixtures.api import event
from tests.leagues.league import League
from tests.web.clubs.club import MARKUP, NAMES, ROUTES, FurnishedClub

WITH_IDS = [route for route in ROUTES if "<" in route]
SEASON = "/clubs/seasons/<uuid:season_id>"
PUBLISHED = [
    SEASON + page for page in ("", "/tv", "/rows/<str:row_id>", "/rows/<str:row_id>/points")
] + [
    "/clubs/<uuid:club_id>",
    "/clubs/<uuid:club_id>/page",
    "/clubs/<uuid:club_id>/all-time/<str:kind>",
    "/clubs/members/<uuid:member_id>/career",
]
DATES = {"starts": "2026-01-01", "ends": "2026-12-31"}
UUID = re.compile(r"[0-9a-f]{8}-?(?:[0-9a-f]{4}-?){3}[0-9a-f]{12}")


def browser_of(username):
    client = Client()
    client.force_login(User.objects.get(username=username))
    return client


def start_casual_game(client):
    client.get("/")
    game = {"kind": "thousand", "players": NAMES[:3]}
    return client.post("/api/v1/games", game, "application/json").json()["id"]


@pytest.fixture
def club(api, settings):
    settings.SENDS_MAIL = True  # which adds forms to the account's pages
    league = League(api)
    browser = browser_of("olga")
    club = FurnishedClub(league, start_casual_game(browser))
    club.browser = browser
    return club


def queries_by_page(club):
    counts = {}
    for path in club.paths():
        # The first visit also folds games that the process has not yet cached.
        club.browser.get(path)
        with CaptureQueriesContext(connection) as queries:
            answer = club.browser.get(path, follow=True)
        assert answer.status_code == 200, path
        assert MARKUP not in answer.text, path
        counts[path] = len(queries)
    return counts


@pytest.mark.slow
@pytest.mark.parametrize("by_matches", [False, True])
def test_every_page_makes_as_many_queries_for_a_large_club_as_for_a_small_one(club, by_matches):
    league = club.league
    if by_matches:
        match = league.get(f"{league.season}/matches")["results"][0]["id"]
        league.follow(league.post(f"/matches/{match}/games", {})).record(
            event("final", totals=[1000, 0])
        )
        league.patch(league.season, {"by_matches": True})
        league.rows()
    small = queries_by_page(club)

    club.grow([f"Player {number}" for number in range(14)])
    league.post(f"{league.club}/seasons", {"name": "Next", "kind": "joker"} | DATES)

    assert queries_by_page(club) == small
    assert {path: count for path, count in small.items() if count > 16} == {}


@pytest.mark.parametrize("public", [False, True])
def test_outsiders_read_nothing_of_a_club_but_the_standings_that_it_publishes(api, club, public):
    club.league.patch(club.league.club, {"public": public})
    League(api, "rita")
    rival, stranger = browser_of("rita"), Client()

    for route in WITH_IDS:
        path = club.path(route)
        shown = public and route in PUBLISHED
        answers = rival.get(path, follow=shown), stranger.get(path, follow=shown)
        if shown:
            assert [answer.status_code for answer in answers] == [200, 200], route
        else:
            assert [answer.status_code for answer in answers] == [404, 302], route
            assert "onerror" not in answers[0].text, route
            assert answers[1].url == f"/clubs/log-in?next={path}"
    for route in set(ROUTES) - set(WITH_IDS):
        assert "onerror" not in rival.get(route, follow=True).text, route


def test_ones_own_season_is_no_way_into_the_games_and_rows_of_another_club(api, club):
    own, rival = League(api, "rita").season_id, browser_of("rita")
    nested = [route for route in WITH_IDS if route.count("<") > 1 and route.startswith(SEASON)]

    statuses = {rival.get(club.path(route, season_id=own)).status_code for route in nested}

    assert (len(nested), statuses) == (4, {404})


def test_public_pages_name_no_game_no_night_and_no_secret(club):
    league = club.league
    league.patch(league.club, {"public": True})
    harmless = {league.season_id, league.club_id} | {row["member"]["id"] for row in league.rows()}

    for route in PUBLISHED:
        page = Client().get(club.path(route), follow=True).text
        assert set(UUID.findall(page)) <= harmless, route
        assert not re.search(r"/games/|/join|/clubs/table#|data-api", page), route
        assert "onerror" in page, route


def test_a_referee_is_offered_only_what_a_referee_may_do(club):
    referee = browser_of(f"referee-{club.league.club_id}-{len(NAMES)}")
    answers = {route: referee.get(club.path(route)) for route in WITH_IDS}
    offered = {
        UUID.sub("ID", request)
        for answer in answers.values()
        for request in re.findall(r'data-api="([^"]+)"', answer.text)
    }

    assert {answer.status_code for answer in answers.values()} == {200, 403}
    assert offered == {
        "DELETE /clubs/ID/officials/ID",
        "POST /matches/ID/games",
        "POST /nights/ID/rounds/0/finish",
        "POST /nights/ID/rounds/1/games",
        "POST /seasons/ID/games/ID/substitutes",
    }


@pytest.mark.parametrize("elsewhere", ["//example.org", "https://example.org", "javascript:x", "x"])
def test_logging_in_leads_only_to_a_page_of_this_server(db, elsewhere):
    assert 'data-then="/clubs"' in Client().get("/clubs/log-in", {"next": elsewhere}).text


def test_a_password_form_warns_only_where_the_password_would_travel_in_clear(db):
    def warns(path, **request):
        return "not encrypted" in Client().get(path, **request).text

    for path in ("/clubs/log-in", "/clubs/sign-up", "/clubs/reset", "/clubs/invitation"):
        assert warns(path, REMOTE_ADDR="192.168.1.20")
        assert not warns(path, REMOTE_ADDR="192.168.1.20", secure=True)
        assert not warns(path, REMOTE_ADDR="127.0.0.1")


def test_nonsense_in_a_query_string_gives_the_plain_page(club):
    nonsense = dict.fromkeys(("page", "round", "table", "kind"), "-1\0x")
    for route in WITH_IDS:
        assert club.browser.get(club.path(route), nonsense).status_code == 200, route


def test_the_standings_say_that_they_are_stale_until_they_are_rebuilt(club):
    pages = [club.path(SEASON), club.path(f"{SEASON}/tv")]

    def stale():
        return [bool(re.search("being updated|Updating", club.browser.get(p).text)) for p in pages]

    club.league.play({MARKUP: 0, "Boris": 1000})
    assert stale() == [True, True]
    club.league.rows()
    assert stale() == [False, False]


def test_the_seating_page_outlives_a_member_who_was_to_be_kept_apart(club):
    club.league.delete(f"/members/{club.league.member('X')}")

    assert club.browser.get(club.path("/clubs/nights/<uuid:night_id>/seating")).status_code == 200


def test_an_erased_member_is_neither_offered_for_anything_new_nor_counted(api):
    league = League(api, "olga")
    league.play({"Anna": 1000, "Boris": 100})
    anna, boris = league.members(["Anna", "Boris"])
    league.post(f"/members/{anna}/erasure", status=200)
    for page in ("games/new", "nights/new", "penalties"):
        form = browser_of("olga").get(f"/clubs/seasons/{league.season_id}/{page}").text
        assert [f'value="{each}"' in form for each in (anna, boris)] == [False, True]
    members, erased = browser_of("olga").get(f"{league.club}/members").text.split(">Erased<")
    assert ">1 player<" in members
    assert (boris in members, anna in erased) == (True, True)


@pytest.mark.parametrize("form", ["new-season", "new-tournament"])
@pytest.mark.parametrize(
    ("language", "kind", "chosen"),
    [("pl", "thousand", ["polish"]), ("ka", "joker", ["georgian_500"]), ("pl", "joker", [])],
)
def test_a_new_season_or_tournament_starts_from_the_languages_preset(
    api, form, language, kind, chosen
):
    path = reverse(f"clubs:{form}", args=[League(api).club_id])
    page = browser_of("olga").get(path, {"kind": kind}, headers={"Accept-Language": language})
    presets = re.search(r'<select name="preset">.*?</select>', page.text, re.DOTALL)[0]
    assert re.findall(r'value="(\w+)" selected', presets) == chosen


def test_the_all_time_page_opens_on_one_of_the_pads_games_and_leads_to_the_others(api):
    league = League(
        api, kind="score_pad", name="Hearts", ends="2098-12-31", rules={"wins": "lowest"}
    )
    league.play({"Anna": 104, "Boris": 30})
    league.open_season(kind="score_pad", name="Rummy", starts="2099-01-01", ends="2099-12-31")
    league.all_time("score_pad")
    browser, path = browser_of("olga"), f"/clubs/{league.club_id}/all-time/score_pad"
    latest = browser.get(path).text
    links = re.findall(r'href="(\?variant=[^"]*)"', latest)
    pages = [latest, *(browser.get(path + link).text for link in links)]
    # Rummy twice, which nobody has played yet; then Hearts, and all together.
    assert ["Boris" in page for page in pages] == [False, False, True, True]
    career = browser.get(f"/clubs/members/{league.member('Boris')}/career")
    assert "Who wins: The lowest total" in career.text
