import io
import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.utils import timezone

from scorekeeper.leagues import tasks
from scorekeeper.leagues.models import Invitation
from scorekeeper.plumbing import rates
from tests.fixtures.api import NAMES, Api, problem
from tests.leagues.league import PASSWORD, answered, fragment, sign_up

OLGA = {"username": "Olga", "password": PASSWORD}
NEW_PASSWORD = "queen of spades"


def from_address(address):
    api = Api()
    api.client.defaults["REMOTE_ADDR"] = address
    return api


def command(*arguments):
    call_command(*arguments, stdout=(out := io.StringIO()), stderr=io.StringIO())
    return out.getvalue().strip()


def csrf(api):
    return {"X-CSRFToken": api.client.cookies["csrftoken"].value}


@pytest.mark.parametrize("header", ["X-Forwarded-For", "Forwarded", "X-Real-IP", "Via"])
def test_nobody_signs_up_through_a_proxy(api, header):
    answer = api.post("/accounts", OLGA, headers={header: "127.0.0.1"})
    assert problem(answer) == (403, "forbidden")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PUBLIC_URL", "https://cards.example.org"),
        ("TRUSTED_PROXIES", ["127.0.0.1"]),
        ("SIGN_UP", "invitation"),
    ],
)
def test_loopback_counts_for_nothing_on_a_hosted_server(api, settings, name, value):
    setattr(settings, name, value)
    assert problem(api.post("/accounts", OLGA)) == (403, "forbidden")


def test_another_machine_signs_up_only_once_the_operator_opens_it_and_is_warned(db, settings):
    phone = from_address("192.0.2.7")
    assert problem(phone.post("/accounts", OLGA)) == (403, "forbidden")
    settings.SIGN_UP = "open"
    assert "not encrypted" in answered(phone.post("/accounts", OLGA), 201)["warning"]
    assert "warning" not in answered(Api().post("/login", OLGA), 201)


@pytest.mark.parametrize(
    ("field", "value"),
    [("password", "short"), ("password", "password"), ("username", "a b"), ("email", "olga")],
)
def test_a_poor_account_is_refused_by_its_field(api, field, value):
    answer = api.post("/accounts", OLGA | {field: value})
    assert (*problem(answer), answer.json()["field"]) == (400, "malformed", field)


def test_case_never_tells_usernames_apart(api):
    sign_up(api, "Ольга")
    assert problem(api.post("/accounts", OLGA | {"username": "ОЛЬГА"})) == (409, "conflict")
    assert answered(api.post("/login", OLGA | {"username": "ольга"}), 201)["username"] == "Ольга"


def test_logging_out_revokes_that_token_alone(api):
    first, second = sign_up(api, "olga"), api.post("/login", OLGA).json()["token"]
    answered(api.post("/logout", None, first), 204)
    assert [api.get("/account", token).status_code for token in (first, second)] == [401, 200]


def test_a_session_needs_csrf_and_dies_on_logging_out(api):
    assert "token" not in answered(api.post("/accounts", OLGA | {"session": True}), 201)
    club = {"name": "Club", "time_zone": "UTC"}
    assert problem(api.post("/clubs", club)) == (403, "csrf_failed")
    answered(api.post("/clubs", club, headers=csrf(api)), 201)
    assert api.get("/account", "a foreign token").status_code == 401
    copy = Api()
    copy.client.cookies.load(api.client.cookies.output(header="", attrs=[], sep=";"))
    answered(copy.get("/account"), 200)
    answered(api.post("/logout", None, headers=csrf(api)), 204)
    assert copy.get("/account").status_code == 401


@pytest.mark.parametrize("same", ["address", "username"])
def test_guessing_is_throttled_by_address_and_by_username(db, settings, monkeypatch, same):
    monkeypatch.setattr(rates, "_counts", {})
    settings.RATE_LIMITS = {"log_ins": (3, 10**9)}
    statuses = [
        from_address("192.0.2.1" if same == "address" else f"192.0.2.{number}")
        .post(
            "/login", {"username": "olga" if same == "username" else f"u{number}", "password": ""}
        )
        .status_code
        for number in range(4)
    ]
    assert statuses == [401, 401, 401, 429]


def test_a_new_password_ends_every_other_log_in(api):
    own, other, browser = sign_up(api, "olga"), api.post("/login", OLGA).json()["token"], Api()
    browser.post("/login", OLGA | {"session": True})
    change = {"password": PASSWORD, "new_password": NEW_PASSWORD}
    assert api.post("/account/password", change | {"password": "wrong"}, own).status_code == 403
    answered(api.post("/account/password", change, own), 204)
    answers = [api.get("/account", own), api.get("/account", other), browser.get("/account")]
    assert [answer.status_code for answer in answers] == [200, 401, 401]
    assert api.post("/login", OLGA).status_code == 401


def test_a_mailed_link_resets_the_password_once(api, settings, mailoutbox, monkeypatch):
    settings.SENDS_MAIL = True
    monkeypatch.setattr(
        "scorekeeper.leagues.accounts.api.queue",
        lambda task, *arguments: getattr(tasks, task)(*arguments) is None,
    )
    token = sign_up(api, "olga")
    change = {"email": "olga@example.org", "password": PASSWORD}
    answered(api.call("PATCH", "/account", change, token), 200)
    for username in ("nobody", "Olga"):
        answered(api.post("/password-resets", {"username": username}), 202)
    [mail] = mailoutbox
    assert mail.to == ["olga@example.org"]
    reset = {"secret": re.search(r"/clubs/reset#(\S+)", mail.body)[1], "password": NEW_PASSWORD}
    answered(api.post("/password-resets/confirm", reset), 201)
    assert api.post("/password-resets/confirm", reset).status_code == 404
    assert api.get("/account", token).status_code == 401
    answered(api.post("/login", OLGA | {"password": NEW_PASSWORD}), 201)


def test_without_mail_the_operator_makes_the_reset_link(api):
    sign_up(api, "olga")
    assert problem(api.post("/password-resets", {"username": "olga"})) == (409, "conflict")
    secret = fragment(command("reset_password", "olga"))
    for forged in (secret[:-1], "1.", "9" * 30 + ".x", ""):
        reset = {"secret": forged, "password": NEW_PASSWORD}
        assert problem(api.post("/password-resets/confirm", reset)) == (404, "not_found")
    answered(api.post("/password-resets/confirm", reset | {"secret": secret}), 201)
    with pytest.raises(CommandError, match="no account"):
        command("reset_password", "nobody")


def test_the_operator_makes_the_first_account_or_invites_it(
    transactional_db, settings, monkeypatch
):
    settings.SIGN_UP, api = "invitation", Api()
    monkeypatch.setattr("sys.stdin", io.StringIO(f"short\n{PASSWORD}\n"))
    with pytest.raises(CommandError, match="too short"):
        command("create_account", "olga")
    command("create_account", "olga")
    answered(api.post("/login", OLGA), 201)
    sign_up(api, "rita", invitation=fragment(command("invite")))


def test_an_invitation_signs_one_person_up_from_anywhere(league):
    url = league.post(f"{league.club}/invitations", {"role": "referee"})["url"]
    assert url.startswith("http://testserver/clubs/invitation#")
    phone, secret = from_address("192.0.2.7"), fragment(url)
    assert phone.post("/invitations/preview", {"secret": secret}).json()["club_name"] == "Club"
    # A refused sign-up does not use it up.
    assert phone.post("/accounts", OLGA | {"invitation": secret}).status_code == 409
    token = sign_up(phone, "roman", invitation=secret)
    assert [club["role"] for club in phone.get("/account", token).json()["clubs"]] == ["referee"]
    again = OLGA | {"username": "third", "invitation": secret}
    assert problem(phone.post("/accounts", again)) == (404, "not_found")


def test_an_invitation_can_be_revoked_and_grows_old(league, rival):
    revoked, old, good = (
        league.post(f"{league.club}/invitations", {"role": "organiser"}) for _ in range(3)
    )
    league.delete(f"{league.club}/invitations/{revoked['id']}")
    Invitation.objects.filter(id=old["id"]).update(expires_at=timezone.now() - timedelta(seconds=1))
    for invitation, status in ((revoked, 404), (old, 404), (good, 201)):
        rival.post("/invitations/accept", {"secret": invitation["secret"]}, status)
    assert rival.get(league.club)["role"] == "organiser"


def test_a_dismissed_organiser_cannot_return_by_an_invitation_of_their_own(league, api):
    token = league.appoint("organiser", "pavel")
    kept = api.post(f"{league.club}/invitations", {"role": "organiser"}, token).json()["secret"]
    olga, pavel = league.get(f"{league.club}/officials")["results"]
    league.delete(f"{league.club}/officials/{pavel['id']}")
    assert api.post("/invitations/accept", {"secret": kept}, token).status_code == 404
    assert api.get(league.club, token).status_code == 404
    assert league.delete(f"{league.club}/officials/{olga['id']}", 409)["code"] == "conflict"


def test_the_database_holds_no_secret(league, settings):
    browser = Api()
    browser.post("/login", OLGA | {"session": True})
    secrets = [
        PASSWORD,
        league.token,
        browser.client.cookies[settings.SESSION_COOKIE_NAME].value,
        league.post(f"{league.club}/invitations", {"role": "referee"})["secret"],
        fragment(command("reset_password", "olga")).partition("-")[2],
        league.night(NAMES)["rounds"][0]["tables"][0]["url"][-32:],
        league.start().tokens["scorer"],
    ]
    stored = str([list(model._default_manager.values_list()) for model in apps.get_models()])
    assert "Winter" in stored
    assert [secret for secret in secrets if secret in stored] == []


def test_an_operator_can_keep_casual_games_for_accounts(api, settings):
    settings.NEW_GAMES_NEED_ACCOUNT = True
    game = {"kind": "thousand", "players": NAMES}
    assert problem(api.post("/games", game)) == (401, "unauthenticated")
    answered(api.post("/games", game, sign_up(api, "olga")), 201)
