"""What a request checked before its lock may no longer be so once it has the lock."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scorekeeper.games.models import Game, Grant, Link
from scorekeeper.leagues.models import AccountToken, Invitation
from tests.fixtures.api import NAMES, Api, event, hand, problem
from tests.fixtures.holders import Holder
from tests.fixtures.interleaving import meanwhile, needs_row_locks, overlapping
from tests.leagues.league import PASSWORD, League, answered, fragment, revise


@pytest.fixture
def owner(game):
    return Holder(game, game.tokens["owner"])


@pytest.fixture
def committing_league(transactional_db, monkeypatch):
    """Its transactions are real, so two can overlap. The test builds the standings itself."""
    monkeypatch.setattr("scorekeeper.leagues.staleness.queue_on_commit", lambda *task: None)
    return League(Api())


def scan(table):
    return Api().post("/tables/open", {"secret": fragment(table["url"])})


def first_table(night):
    return night["rounds"][0]["tables"][0]


def test_a_batch_does_not_land_in_a_season_that_closed_while_it_was_judged(league):
    game = league.play({"Anna": 1000, "Boris": 500, "Clara": 0})
    correction = revise(game, [0, 500, 1000])
    with meanwhile(lambda: league.patch(league.season, {"closed": True})):
        assert problem(game.send(correction)) == (403, "forbidden")
    assert game.read()["totals"] == [1000, 500, 0]
    assert league.points() == {"Anna": 3, "Boris": 0, "Clara": -3}


@pytest.mark.parametrize(("role", "status"), [("scorer", 403), ("organiser", 201)])
def test_a_night_that_closes_while_a_batch_is_judged_takes_only_an_officials(league, role, status):
    night = league.night(NAMES)
    game = league.scan(first_table(night))
    with meanwhile(lambda: league.patch(f"/nights/{night['id']}", {"closed": True})):
        assert game.send(*hand(), role=role).status_code == status
    assert game.read()["head"] == game.head


def test_an_owner_changes_no_house_rule_of_a_game_that_a_club_took_over_meanwhile(league, game):
    attachment = {"game": game.id, "token": game.tokens["owner"], "members": league.members(NAMES)}
    with meanwhile(lambda: league.post(f"{league.season}/attachments", attachment)):
        answer = game.send(event("amend_rules", rules={"bid_step": 10}), role="owner")
    assert problem(answer) == (403, "forbidden")
    assert game.read()["head"]["seq"] == 1


@pytest.mark.parametrize("head_moves", [False, True])
def test_a_batch_does_not_land_once_its_token_is_revoked(game, owner, head_moves):
    actor, player = Holder(game, game.tokens["scorer"]).actor, game.read()["players"][0]["id"]

    def revoke():
        owner.removes(actor)
        if head_moves:
            game.record(event("rename", player=player, name="Anya"), role="owner")

    with meanwhile(revoke):
        assert problem(game.send(*hand())) == (404, "not_found")
    assert game.get(role="owner").json()["rows"] == []


@pytest.mark.parametrize("how", ["dismissed", "demoted", "logged out"])
def test_an_officials_batch_does_not_land_once_the_office_or_log_in_has_ended(league, api, how):
    game = league.start()
    token = game.tokens["oleg"] = league.appoint("organiser", "oleg")
    office = league.office("oleg")
    deed, status = {
        "dismissed": (lambda: league.delete(office), 404),
        "demoted": (lambda: league.patch(office, {"role": "referee"}), 403),
        "logged out": (lambda: api.post("/logout", None, token), 404),
    }[how]
    with meanwhile(deed):
        answer = game.send(event("amend_rules", rules={"bid_step": 10}), role="oleg")
    assert answer.status_code == status
    assert game.read()["head"]["seq"] == 1


@pytest.mark.parametrize(("sent", "status"), [("a hand", 401), ("an invitation", 404)])
def test_what_a_browser_sent_does_not_land_once_its_password_has_changed(league, sent, status):
    game, browser = league.start(), Api()
    browser.post("/login", {"username": "olga", "password": PASSWORD, "session": True})
    headers = {"X-CSRFToken": browser.client.cookies["csrftoken"].value}
    path, body = {
        "a hand": (f"{game.path}/events", {"after": game.head["id"], "events": hand()}),
        "an invitation": (f"{league.club}/invitations", {"role": "organiser"}),
    }[sent]
    change = {"password": PASSWORD, "new_password": "queen of spades"}
    with meanwhile(lambda: league.post("/account/password", change, 204)):
        assert browser.post(path, body, headers=headers).status_code == status
    assert (game.read()["rows"], Invitation.objects.count()) == ([], 0)


@pytest.mark.parametrize("role", ["scorer", "organiser"])
def test_checking_again_costs_an_append_one_statement(league, role):
    game = league.start()
    game.record(*hand(), role=role)
    with CaptureQueriesContext(connection) as queries:
        game.record(*hand(dealer=0), role=role)
    statements = [each["sql"].split()[0] for each in queries]
    assert statements[statements.index("INSERT") : statements.index("RELEASE")] == [
        "INSERT",
        "UPDATE",
        "SELECT",
    ]


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("POST", "/links", {"role": "owner"}),
        ("POST", "/grants", {"role": "owner"}),
        ("DELETE", "/grants/{grant}", None),
        ("POST", "/access", {"name": "Mallory"}),
        ("POST", "/erasures", "the first player"),
        ("DELETE", "", None),
    ],
)
def test_an_owner_who_was_revoked_meanwhile_changes_nothing(game, owner, method, path, body):
    other, before = owner.gives_token("owner"), game.read()
    actor, path = other.actor, path.format(grant=Grant.objects.get(role="viewer").id)
    if path == "/erasures":
        body = {"players": [before["players"][0]["id"]]}
    with meanwhile(lambda: owner.removes(actor)):
        answer = game.api.call(method, game.path + path, body, other.token)
    assert problem(answer) == (404, "not_found")
    assert (game.read(), Grant.objects.count(), Link.objects.count()) == (before, 3, 0)


def test_a_game_is_not_purged_from_a_season_that_closed_meanwhile(league):
    game = league.play({"Anna": 1000, "Boris": 500, "Clara": 0})
    with meanwhile(lambda: league.patch(league.season, {"closed": True})):
        league.delete(game.path, 403)
    assert game.get().status_code == 200


def test_an_import_adds_nothing_once_its_owner_is_revoked(api, game):
    shorter = game.read("/export")
    game.record(*hand())
    longer = game.read("/export")
    api.delete(game.path, game.tokens["owner"])
    owner = Holder(game, api.post("/imports", shorter).json()["tokens"]["owner"])
    other = owner.gives_token("owner")
    actor = other.actor
    with meanwhile(lambda: owner.removes(actor)):
        assert problem(api.post("/imports", longer, other.token)) == (403, "forbidden")
    assert Game.objects.get().head_seq == 1


def test_a_seat_is_claimed_only_once(game):
    with meanwhile(lambda: game.post("/access", {"seat": 0})):
        assert problem(game.post("/access", {"seat": 1})) == (403, "forbidden")
    assert game.read("/access")["seat"] == 0


def test_an_export_verifies_though_a_name_is_erased_while_it_is_read(api, game):
    player = game.read()["players"][0]["id"]
    with meanwhile(lambda: game.post("/erasures", {"players": [player]}, "owner"), "games_text"):
        export = game.read("/export")
    assert export["players"] == [None, "Boris", "Clara"]
    assert answered(api.post("/imports", export), 200)["added"] == 0


def test_a_table_whose_game_is_purged_while_it_is_scanned_gets_a_new_game(league):
    night = league.night(NAMES)
    game = first_table(league.post(f"/nights/{night['id']}/rounds/0/games"))["game"]["id"]
    with meanwhile(lambda: league.delete(f"/games/{game}"), 'FROM "games_game"'):
        opened = answered(scan(first_table(night)), 200)
    assert opened["game"] == str(Game.objects.get().id) != game


@pytest.mark.parametrize("begun", [False, True])
def test_a_code_that_is_replaced_while_it_is_scanned_gives_no_link(league, begun):
    night = league.night(NAMES)
    if begun:
        league.post(f"/nights/{night['id']}/rounds/0/games")
    with meanwhile(lambda: league.delete(f"/nights/{night['id']}/links", 200)):
        assert problem(scan(first_table(night))) == (404, "not_found")
    assert not Link.objects.exists()


def test_scanning_a_table_that_has_its_game_never_waits_for_the_club(league):
    night = league.night(NAMES)
    league.post(f"/nights/{night['id']}/rounds/0/games")
    with CaptureQueriesContext(connection) as first:
        link = answered(scan(first_table(night)), 200)
    assert not any("leagues_club" in each["sql"] for each in first)
    with CaptureQueriesContext(connection) as later:
        assert answered(scan(first_table(night)), 200) == link
    assert [each["sql"].split()[0] for each in later] == ["SELECT", "SELECT"]


def test_an_organiser_who_was_dismissed_meanwhile_invites_nobody(league, api):
    other = league.appoint("organiser", "oleg")
    office = league.office("oleg")
    with meanwhile(lambda: league.delete(office)):
        answer = api.post(f"{league.club}/invitations", {"role": "organiser"}, other)
    assert problem(answer) == (404, "not_found")
    assert not Invitation.objects.exists()


def test_an_invitation_whose_maker_was_dismissed_meanwhile_appoints_nobody(league, rival, api):
    other = league.appoint("organiser", "oleg")
    secret = api.post(f"{league.club}/invitations", {"role": "organiser"}, other).json()["secret"]
    office = league.office("oleg")
    with meanwhile(lambda: league.delete(office)):
        rival.post("/invitations/accept", {"secret": secret}, 404)


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("POST", "/login", {"username": "olga"}, 401),
        ("POST", "/account/password", {"new_password": "king of clubs"}, 403),
        ("PATCH", "/account", {"email": "mallory@example.org"}, 403),
    ],
)
def test_a_password_that_changed_while_it_was_checked_is_good_for_nothing(
    league, api, method, path, body, status
):
    thief = api.post("/login", {"username": "olga", "password": PASSWORD}).json()["token"]
    change = {"password": PASSWORD, "new_password": "queen of spades"}
    with meanwhile(lambda: league.post("/account/password", change, 204)):
        assert api.call(method, path, body | {"password": PASSWORD}, thief).status_code == status
    assert (AccountToken.objects.count(), league.get("/account")["email"]) == (1, "")
    answered(api.post("/login", {"username": "olga", "password": "queen of spades"}), 201)


@needs_row_locks
@pytest.mark.parametrize("purging", [False, True])
def test_a_result_waits_for_a_season_that_is_closing_and_is_refused(committing_league, purging):
    league = committing_league
    game = league.play({"Anna": 1000, "Boris": 500, "Clara": 0})
    correction = revise(game, [0, 500, 1000])
    _closed, answer = overlapping(
        lambda: league.patch(league.season, {"closed": True}),
        lambda: league.call("DELETE", game.path) if purging else game.send(correction),
        before='SET "closed"',
    )
    assert problem(answer) == (403, "forbidden")
    assert league.points() == {"Anna": 3, "Boris": 0, "Clara": -3}


@needs_row_locks
def test_a_dismissal_waits_for_a_token_that_is_being_made_and_revokes_it(committing_league):
    league = committing_league
    referee = Holder(league.start(), league.appoint("referee", "roman"))
    office = league.office("roman")
    token, _dismissed = overlapping(
        referee.gives_token, lambda: league.delete(office), before='INSERT INTO "games_grant"'
    )
    assert token.role is None


@needs_row_locks
def test_new_codes_wait_for_a_scan_of_an_old_one_and_revoke_its_link(committing_league):
    league = committing_league
    night = league.night(NAMES)
    league.post(f"/nights/{night['id']}/rounds/0/games")
    opened, _replaced = overlapping(
        lambda: answered(scan(first_table(night)), 200),
        lambda: league.delete(f"/nights/{night['id']}/links", 200),
        before='INSERT INTO "games_link"',
    )
    league.post("/join", {"secret": opened["secret"]}, 404)


@needs_row_locks
def test_a_scan_waits_for_a_purge_and_gets_a_new_game(committing_league):
    league = committing_league
    night = league.night(NAMES)
    game = first_table(league.post(f"/nights/{night['id']}/rounds/0/games"))["game"]["id"]
    _purged, opened = overlapping(
        lambda: league.delete(f"/games/{game}"),
        lambda: answered(scan(first_table(night)), 200),
        before='DELETE FROM "games_game"',
    )
    assert opened["game"] != game
