"""Pages as the server sends them, with no browser."""

import json
import re

import pytest
from django.template import Context, Template
from django.template.loader import render_to_string
from django.test import Client

from scorekeeper.rules.registry import KIND_NAMES
from tests.fixtures.api import hand
from tests.fixtures.server import ROOT

STATIC = ROOT.resolve() / "scorekeeper/web/static"
GAME_PAGES = ["", "/rules", "/share", "/tv"]


def joined(game, role):
    client = Client()
    client.get("/join")
    secret = game.post("/links", {"role": role}).json()["secret"]
    assert client.post("/api/v1/join", {"secret": secret}, "application/json").status_code == 201
    return client


@pytest.mark.parametrize("page", GAME_PAGES)
def test_a_stranger_is_told_to_ask_for_the_code_and_sees_no_name(game, client, page):
    answer = client.get(game.path + page)
    assert answer.status_code == 404
    assert "Ask the scorer" in answer.text
    assert "Anna" not in answer.text


@pytest.mark.parametrize("page", GAME_PAGES)
def test_a_game_page_is_private_and_has_no_inline_script_or_style(game, page):
    game.record(*hand())
    answer = joined(game, "scorer").get(game.path + page)
    assert answer.status_code == 200
    assert "private" in answer["Cache-Control"]
    assert "default-src 'self'" in answer["Content-Security-Policy"]
    assert "unsafe" not in answer["Content-Security-Policy"]
    assert not re.search(r" style=|<style|<script>| on\w+=", answer.text)


def test_a_viewer_is_offered_nothing_that_writes_and_gets_no_link(game):
    viewer = joined(game, "viewer")
    assert not re.search(r'id="hand"|data-deed="undo"|/share', viewer.get(game.path).text)
    assert "Preview the change" not in viewer.get(f"{game.path}/rules").text
    assert viewer.get(f"{game.path}/share?role=scorer").status_code == 403


def test_the_home_page_lists_only_this_phones_games(api, game):
    other = api.start(players=["Xenia", "Yuri"])
    home = joined(game, "viewer").get("/").text
    assert game.id in home
    assert other.id not in home


def test_looking_at_the_share_page_makes_no_link(game):
    page = joined(game, "scorer").get(f"{game.path}/share").text
    assert "/join#" not in page
    assert [link["role"] for link in game.read("/links")["results"]] == ["scorer"]


def test_the_share_page_lists_a_phone_once_in_its_highest_role(game):
    phone, secret = joined(game, "scorer"), game.post("/links", {"role": "viewer"}).json()["secret"]
    phone.post("/api/v1/join", {"secret": secret}, "application/json")
    page = joined(game, "scorer").get(f"{game.path}/share").text
    assert re.findall(r'(Phone \d+) <span class="badge">(\w+)', page) == [("Phone 2", "scorer")]


def test_a_link_that_only_this_computer_can_open_says_so(game, settings):
    scorer, path = joined(game, "scorer"), f"{game.path}/share"
    scorer.post(f"/api/v1{game.path}/links", {"role": "viewer"}, "application/json")
    assert "only on this computer" in scorer.get(path, headers={"Host": "localhost"}).text
    settings.PUBLIC_URL = "https://cards.example.org"
    hosted = scorer.get(path, headers={"Host": "localhost"}).text
    assert "only on this computer" not in hosted
    assert "https://cards.example.org/join#" in hosted


@pytest.mark.parametrize("kind", KIND_NAMES)
def test_every_kind_has_a_set_up_page_with_all_its_options(api, client, kind):
    described = next(each for each in api.get("/kinds").json()["results"] if each["kind"] == kind)
    shown = re.findall(r'data-option="(\w+)"', client.get(f"/new/{kind}").text)
    assert sorted(shown) == sorted(option["name"] for option in described["options"])


def test_the_page_for_a_fault_needs_no_request():
    assert "Nothing that was saved is lost" in render_to_string("500.html")


def test_preloading_a_misnamed_script_is_an_error():
    with pytest.raises(FileNotFoundError, match="web/js/tabel"):
        Template('{% load web %}{% preload "web/js" "tabel/*" %}').render(Context())


def imports_of(module, on_demand=False):
    start = r'(?:^import\s[^"]*|\bimport\()' if on_demand else r'^import\s[^"]*'
    found = re.findall(start + '"(.+?)"', module.read_text(), re.MULTILINE)
    return {(module.parent / each).resolve() for each in found}


def test_a_page_that_opens_offline_names_once_each_module_that_it_imports_and_no_other(game):
    scorer, viewer = joined(game, "scorer"), joined(game, "viewer")
    paths = ("/", "/new/thousand", "/new/thousand/table", game.path)
    for page in (viewer.get(game.path), *map(scorer.get, paths)):
        html = re.sub(r'<template id="new-games">.*?</template>', "", page.text)
        found = re.findall(r'"(module|modulepreload)" \w+="/static/\w+/(.+?)"', html)
        named = [STATIC / name for _how, name in found]
        assert len(named) == len(set(named))
        assert set().union(*map(imports_of, named)) - set(named) == set()
        # A form's widgets are named by its document.
        used = {STATIC / name for how, name in found if how == "module" or "/widgets/" in name}
        used |= set().union(*(imports_of(each, on_demand=True) for each in named))
        assert set(named) - used == set()


def test_a_page_of_the_first_release_gets_its_game_and_is_told_to_reload(game, client):
    """It looks for script#game, and puts each part in place of its own, which is out of date."""
    game.record(*hand())
    parts = joined(game, "viewer").get(f"{game.path}/parts").text
    document = json.loads(re.search(r'<script id="game"[^>]*>(.*?)</script>', parts)[1])
    assert document["head"] == game.read()["head"]
    assert re.findall(r'data-part="(\w+)"', parts) == ["standing", "banner", "ending", "sheet"]
    assert "Reload" in parts
    assert client.get(f"{game.path}/parts").status_code == 404


@pytest.mark.parametrize("language", ["en", "ka"])
def test_georgian_words_are_given_no_capitals(db, client, language):
    pages = "".join(
        client.get(path, headers={"Accept-Language": language}).text for path in ("/", "/new/joker")
    )
    assert "ქართული" in pages
    assert not re.search("[\u1c90-\u1cbf]", pages)
