"""Home, older games and the form for a game from paper, with no browser."""

import datetime as dt
import json
import re
import uuid

from django.db import connection
from django.test.utils import CaptureQueriesContext

from scorekeeper.games import folds
from scorekeeper.games.models import Game, Grant, Text
from scorekeeper.rules.registry import KIND_NAMES
from tests.fixtures.api import event
from tests.leagues.friends import Phone, erase, shown_on
from tests.leagues.league import answered


def data_of(page, name):
    return json.loads(re.search(rf'<script id="{name}"[^>]*>(.*?)</script>', page)[1])


def test_every_way_that_the_paper_form_offers_can_be_stored(phone):
    kinds = {each["kind"]: each["ways"] for each in data_of(phone.page("/paper"), "kinds")}
    assert [way["sides"] for way in kinds["joker"]["4"]] == [4, 2]
    for kind in KIND_NAMES:
        seats = "4" if "4" in kinds[kind] else "2"
        for way in kinds[kind][seats]:
            body = {"kind": kind, "players": list("ABCD")[: int(seats)], "rules": way["rules"]}
            totals = list(range(way["sides"]))
            game = answered(phone.post("/games/finished", body | {"totals": totals}), 201)
            assert game["winners"] == [0 if way["lowest_wins"] else totals[-1]]


def test_home_leads_with_the_game_in_play_and_offers_its_table_again(phone):
    playing = phone.start(preset="polish")
    from_paper = phone.play(Xenia=1000, Yuri=0)
    home = phone.page("/")
    assert shown_on(home) == [playing.id, from_paper.id]
    setup = data_of(home, "usual")["setup"]
    assert (setup["players"], setup["preset"]) == (["Anna", "Boris", "Clara"], "polish")
    assert setup["rules"] == playing.read()["rules"]
    assert sorted(re.findall(r'<a [^>]*href="/new/(\w+)"', home)) == sorted(KIND_NAMES)


def test_mending_an_old_game_neither_makes_it_the_latest_nor_costs_the_usual_table(phone):
    old, usual, last = (phone.start(players=["Anna", name]) for name in ("Old", "Boris", "Guest"))
    for game in (old, usual, last):
        game.record(event("ruling", adjust=[1, 0]), event("finish"))
    erase(last, 1)
    old.record(event("rename", player=old.read()["players"][1]["id"], name="Olga"))
    home = phone.page("/")
    assert shown_on(home) == [last.id, usual.id, old.id]
    assert data_of(home, "usual")["setup"]["players"] == ["Anna", "Boris"]


def multiply(game, holder, copies):
    """Copies of a game's row and names. They have no log, so folding one would fail."""
    row, texts = Game.objects.get(id=game.id), list(Text.objects.filter(game=game.id).values())
    fields = {field.attname: getattr(row, field.attname) for field in Game._meta.concrete_fields}
    earlier = dict.fromkeys(("created_at", "updated_at"), row.created_at - dt.timedelta(days=1))
    games = [Game(**fields | earlier | {"id": uuid.uuid4()}) for _ in range(copies)]
    Game.objects.bulk_create(games)
    Text.objects.bulk_create(
        Text(**text | {"id": None, "game_id": each.id}) for each in games for text in texts
    )
    Grant.objects.bulk_create(
        Grant(game=each, holder=holder, is_device=True, role="owner") for each in games
    )


def test_home_and_the_record_make_as_few_queries_with_1000_games_as_with_one(phone):
    game = phone.play(Anna=1000, Boris=500, Clara=0, Dmitri=5)
    paths = ("/", "/games?q=anna", f"/circles/{game.id}", f"/api/v1{game.path}/lead")

    def queries(path):
        folds.forget(uuid.UUID(game.id))
        with CaptureQueriesContext(connection) as made:
            phone.page(path)
        return len(made)

    few = [queries(path) for path in paths]
    multiply(game, phone.holder, 999)
    assert [queries(path) for path in paths] == few
    assert max(few) <= 7
    assert phone.lead(game) == "Anna leads 1000–0"


def test_older_games_are_paged_and_searched_by_a_player_or_a_game(phone):
    multiply(phone.play(Anna=1000, Boris=0), phone.holder, 24)
    russian = phone.play("pinochle", Женя=1000, Boris=0)
    pages = [shown_on(phone.page(f"/games?page={number}")) for number in (1, 2, "x")]
    assert [len(page) for page in pages] == [20, 6, 20]
    assert len({*pages[0], *pages[1]}) == 26
    for search in ("ЖЕН", "pinoch", "boris женя"):
        assert shown_on(phone.page(f"/games?q={search}")) == [russian.id]
    assert "?q=anna&amp;page=2" in phone.page("/games?q=anna")
    assert shown_on(Phone().page("/games?q=boris")) == []
