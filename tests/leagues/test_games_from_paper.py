"""A game that is known only by its result, and entering it again."""

import datetime as dt
import uuid

from scorekeeper.games.models import Game
from tests.fixtures.api import PlayedGame, event, hand, problem
from tests.leagues.friends import CLUB, Phone
from tests.leagues.league import answered


def test_a_game_from_paper_shows_no_counts_of_hands_that_nobody_knows(phone):
    assert (
        phone.play("canasta", Anna=5000, Boris=0).read("?with_sheet=true")["sheet"]["figures"] == []
    )


def test_a_game_from_paper_is_stored_once_or_not_at_all(api):
    body = {"kind": "thousand", "players": ["Anna", "Boris"], "totals": [990, 1000], "winners": [0]}
    for wrong in ({"totals": [1]}, {"winners": [2]}, {"totals": [1.5, 0]}, {"players": ["Anna"]}):
        answer = api.post("/games/finished", body | wrong)
        assert problem(answer) == (400, "malformed")
        assert answer.json()["field"].startswith(*wrong)
    key = {"Idempotency-Key": str(uuid.uuid4())}
    game, again = (api.post("/games/finished", body, headers=key).json() for _ in range(2))
    assert (game["status"], game["totals"], game["winners"]) == ("finished", [990, 1000], [0])
    assert again == game
    assert problem(api.post("/games/finished", body | {"totals": [0, 0]}, headers=key))[0] == 422
    assert Game.objects.count() == 1


def test_a_game_from_paper_is_entered_again_and_keeps_its_access_and_its_rematch(api):
    body = {"kind": "thousand", "players": ["Anna", "Boris"], "totals": [990, 1000]}
    old = PlayedGame(api, api.post("/games/finished", body).json())
    link, rematch = old.post("/links", {"role": "viewer"}).json(), old.post("/rematch", None).json()
    again = body | {"kind": "pinochle", "winners": [0], "waited": 9 * 86400, "replaces": old.id}
    for token, status in ((old.tokens["scorer"], 403), (api.start().tokens["owner"], 404)):
        assert api.post("/games/finished", again, token).status_code == status
    key = {"Idempotency-Key": str(uuid.uuid4())}
    new, retried = (api.post("/games/finished", again, old.tokens["owner"], key) for _ in range(2))
    assert (new.status_code, "tokens" in new.json(), retried.json()) == (201, False, new.json())

    game = api.get(f"/games/{new.json()['id']}", old.tokens["viewer"]).json()
    assert (game["kind"], game["winners"], game["rematch"]) == ("pinochle", [0], rematch["id"])
    assert (dt.datetime.now(dt.UTC) - Game.objects.get(id=game["id"]).created_at).days == 9
    assert Phone().post("/join", {"secret": link["url"].split("#")[1]}).json()["game"] == game["id"]
    assert (old.get().status_code, Game.objects.count()) == (404, 3)


def test_a_joined_spelling_and_a_shared_record_follow_a_game_that_is_entered_again(phone, api):
    old = phone.play(Anya=0, Boris=1000)
    secret = phone.share(old)
    phone.play(Anna=1000, Boris=0)
    answered(phone.post("/spellings", {"variant": "Anya", "name": "Anna"}), 201)
    body = {"kind": "thousand", "players": ["Anya", "Boris"], "totals": [1000, 0]}
    answered(phone.post("/games/finished", body | {"replaces": old.id}), 201)
    assert api.get("/circles/shared", secret).json()["lead"] == "Anna leads 2–0"


def test_the_old_address_leads_to_a_game_entered_again_and_it_keeps_its_date(phone):
    first = phone.play(Anna=0, Boris=1000)
    long_ago = dt.datetime.now(dt.UTC) - dt.timedelta(days=800)
    Game.objects.update(created_at=long_ago)
    body, last = {"kind": "thousand", "players": ["Anna", "Boris"], "totals": [1000, 0]}, first.id
    for _time in range(2):
        last = answered(phone.post("/games/finished", body | {"replaces": last}), 201)["id"]

    assert abs(Game.objects.get().created_at - long_ago) < dt.timedelta(minutes=5)
    assert answered(phone.get(first.path), 404)["replaced_by"] == last
    assert phone.client.get(f"{first.path}/tv").url == f"/games/{last}/tv"
    assert answered(phone.get(f"/circles/{first.id}"), 200)["games"] == 1
    stranger = Phone()
    stranger.start()
    assert "replaced_by" not in answered(stranger.get(first.path), 404)


def test_a_game_from_paper_cannot_replace_itself_or_a_game_that_is_not_there(phone):
    body, unused = {"kind": "thousand", "players": ["A", "B"], "totals": [1, 2]}, str(uuid.uuid4())
    for wrong, status in (
        ({"id": unused, "replaces": unused}, 404),
        ({"replaces": "last week"}, 400),
        ({"replaces": unused}, 404),
    ):
        assert phone.post("/games/finished", body | wrong).status_code == status
    assert Game.objects.count() == 0


def test_a_game_is_not_entered_again_if_that_would_lose_anything(phone):
    scored, signed, in_club = phone.start(), phone.play(Xenia=1, Yuri=2), phone.play(Anna=1, Eva=2)
    scored.record(*hand(), event("finish"))
    signed.record(event("confirmation", seat=0, seen_seq=2, seen_hash=signed.head["hash"]))
    phone.sign_up()
    answered(phone.post(f"/circles/{in_club.id}/club", CLUB), 201)
    body = {"kind": "thousand", "players": ["Anna", "Boris"], "totals": [990, 1000]}
    for game in (scored, signed, in_club):
        answer = phone.post("/games/finished", body | {"replaces": game.id})
        assert problem(answer) == (409, "conflict")
        assert phone.client.get(f"{game.path}/paper").status_code == 409
        assert Phone().client.get(f"{game.path}/paper").status_code == 404
    assert Game.objects.count() == 3
