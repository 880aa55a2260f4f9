import io

import pytest
from django.core.management import call_command

from scorekeeper.plumbing.callers import DEVICE_COOKIE, new_secret
from tests.fixtures.api import NAMES, Api, hand, problem

CSRF = "c" * 32


class Browser(Api):
    """Has the cookies that any page gives, and sends the CSRF header as a page's script does."""

    def __init__(self):
        super().__init__()
        self.client.cookies.load({DEVICE_COOKIE: new_secret(), "csrftoken": CSRF})
        self.client.defaults["HTTP_X_CSRFTOKEN"] = CSRF

    def join(self, link, **identity):
        return self.post("/join", {"secret": link["secret"], **identity})


@pytest.fixture
def link(game):
    return game.post("/links", {"role": "scorer"}).json()


def test_a_link_keeps_its_secret_in_the_fragment_and_can_be_shown_again(game, link):
    assert link["url"] == f"http://testserver/join#{link['secret']}"
    assert game.read("/links")["results"] == [link]
    assert game.post("/links", {"role": "scorer"}).json() == link


def test_each_device_that_joins_is_an_actor_of_its_own_with_a_name(game, link):
    for dealer, identity in ((2, {"name": "Boris"}), (0, {})):
        phone = Browser()
        assert "token" not in phone.join(link, **identity).json()
        after = phone.get(game.path).json()["head"]["id"]
        phone.post(game.path + "/events", {"after": after, "events": hand(dealer)})
    actors = [each["actor"] for each in game.read("/events")["results"][3:5]]
    assert [actor["name"] for actor in actors] == ["Boris", "Phone 3"]
    assert actors[0]["id"] != actors[1]["id"]


def test_a_program_with_no_cookie_gets_a_token_for_a_link(api, game, link):
    token = api.post("/join", {"secret": link["secret"]}).json()["token"]
    assert api.get(game.path + "/access", token).json()["role"] == "scorer"


def test_a_second_link_raises_the_role_and_keeps_the_name(game, link):
    phone = Browser()
    phone.join(game.post("/links", {"role": "viewer"}).json(), name="Clara", seat=2)
    phone.join(link)
    access = phone.get(game.path + "/access").json()
    assert (access["role"], access["name"], access["seat"]) == ("scorer", "Clara", 2)


def test_revoking_a_link_revokes_all_that_came_from_it(api, game, link):
    phone = Browser()
    phone.join(link)
    token = phone.post(game.path + "/grants", {"role": "scorer"}).json()["token"]
    api.delete(f"{game.path}/links/{link['id']}", game.tokens["scorer"])
    assert problem(phone.get(game.path)) == (404, "not_found")
    assert problem(api.get(game.path, token)) == (404, "not_found")
    assert problem(phone.join(link)) == (404, "not_found")
    assert game.post("/links", {"role": "scorer"}).json()["secret"] != link["secret"]


def test_a_token_can_be_revoked_but_not_from_below(api, game):
    grants = {each["role"]: each["id"] for each in game.get("/grants", "owner").json()["results"]}
    scorer = game.tokens["scorer"]
    assert api.delete(f"{game.path}/grants/{grants['owner']}", scorer).status_code == 404
    assert api.delete(f"{game.path}/grants/{grants['viewer']}", scorer).status_code == 204
    assert (game.get(role="viewer").status_code, game.get(role="owner").status_code) == (404, 200)


def test_a_scorer_is_not_shown_the_owners_link(game):
    game.post("/links", {"role": "owner"}, "owner")
    assert game.read("/links")["results"] == []


@pytest.mark.parametrize("spoil", [lambda s: s[:32] + "0" * 32, lambda s: s[:32], lambda s: "é"])
def test_a_secret_that_was_not_signed_here_opens_nothing(link, spoil):
    assert problem(Browser().join({"secret": spoil(link["secret"])})) == (404, "not_found")


def test_the_browser_that_starts_a_game_owns_it_and_finds_it_in_its_list(game):
    phone = Browser()
    started = phone.post("/games", {"kind": "thousand", "players": NAMES}).json()
    assert phone.get(f"/games/{started['id']}/access").json()["role"] == "owner"
    assert [each["id"] for each in phone.get("/games").json()["results"]] == [started["id"]]


@pytest.mark.parametrize("headers", [{"X-CSRFToken": ""}, {"Origin": "http://elsewhere.example"}])
def test_a_cookie_alone_writes_nothing(game, link, headers):
    phone = Browser()
    phone.join(link)
    batch = {"after": game.head["id"], "events": hand()}
    for path, body in ((game.path + "/events", batch), ("/join", {"secret": link["secret"]})):
        assert problem(phone.post(path, body, headers=headers)) == (403, "csrf_failed")


def test_the_links_command_lets_a_phone_back_in(game):
    call_command("links", stdout=(out := io.StringIO()))
    assert "Anna, Boris, Clara" in out.getvalue()
    secret = out.getvalue().partition("/join#")[2].split()[0]
    assert Browser().join({"secret": secret}).json()["role"] == "owner"


def test_a_rate_limit_answers_429_and_says_when_to_return(api, settings):
    settings.RATE_LIMITS = {"new_games": (2, 10**6)}
    api.client.defaults["REMOTE_ADDR"] = "192.0.2.77"
    game, _ = api.start(), api.start()
    answer = api.post("/games", {"kind": "thousand", "players": NAMES})
    assert problem(answer) == (429, "throttled")
    assert int(answer["Retry-After"]) > 0
    assert game.send(*hand()).status_code == 201
