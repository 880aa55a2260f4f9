"""A hosted server behind the real proxy, set up by deploy/Caddyfile."""

import json
import os
import subprocess
from types import SimpleNamespace

import pytest
import requests

from tests.fixtures.api import Api, hand
from tests.fixtures.programs import end, eventually, free_port, installed
from tests.fixtures.server import ROOT, http_session
from tests.operations.commands import output, readiness
from tests.operations.streams import follow

PUBLIC_URL = "SCOREKEEPER_PUBLIC_URL"
# Caddy signs the certificate itself, and keeps to loopback and to its own folder.
LOCAL_CADDY = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
}
import %s
"""


@pytest.fixture(scope="module")
def server(install_for_module):
    return install_for_module(
        SCOREKEEPER_PUBLIC_URL=f"https://localhost:{free_port()}",
        SCOREKEEPER_TRUSTED_PROXIES="127.0.0.1",
    ).serve()


@pytest.fixture(scope="module")
def api(server, tmp_path_factory):
    folder, url = tmp_path_factory.mktemp("caddy"), server.installation.environment[PUBLIC_URL]
    (folder / "Caddyfile").write_text(LOCAL_CADDY % (ROOT / "deploy" / "Caddyfile"))
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    caddy = subprocess.Popen(
        [installed("caddy", "caddy"), "run"],
        cwd=folder,
        env={PUBLIC_URL: url, "SCOREKEEPER_UPSTREAM": f"127.0.0.1:{server.port}", **homes},
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    api = Api(SimpleNamespace(url=url))
    api.client.verify = os.fspath(folder / "caddy/pki/authorities/local/root.crt")

    def answers():
        assert caddy.poll() is None, "Caddy has stopped"
        try:
            return api.get("/kinds").ok
        except (OSError, requests.RequestException):
            return False

    try:
        eventually(answers, "Caddy to start")
        yield api
    finally:
        end(caddy)


def home_page(api):
    """In a browser of its own, since cookies would make the API ask for a CSRF token."""
    return http_session().get(api.server.url, verify=api.client.verify)


def test_check_deploy_is_clean_with_nothing_silenced(server):
    said = output(server.installation.manage("check", "--deploy", "--fail-level", "WARNING"))
    assert said == "System check identified no issues (0 silenced).\n"


def test_a_game_is_played_and_followed_over_https(api):
    game = api.start()
    heads = follow(api.server, game, session=api.client)
    assert next(heads) == game.head
    assert game.record(*hand())["head"] == next(heads)


def test_browsers_are_kept_to_https(api):
    page = home_page(api)
    assert page.headers["Strict-Transport-Security"].startswith("max-age=31536000")
    assert {cookie.secure for cookie in page.cookies} == {True}


def test_plain_http_is_sent_to_the_public_url_except_for_health_checks(server):
    answer = http_session().get(f"{server.url}/api/v1/kinds", allow_redirects=False)
    public = server.installation.environment[PUBLIC_URL]
    assert (answer.status_code, answer.headers["Location"]) == (301, f"{public}/api/v1/kinds")
    assert readiness(server) == (200, {"status": "ok", "database": "ok", "worker": "ok"})


def test_a_proxy_that_is_not_trusted_is_named_and_not_sent_in_circles(settings, client):
    settings.SECURE_SSL_REDIRECT = True
    answer = client.get("/api/v1/kinds", headers={"X-Forwarded-Proto": "https"})
    assert answer.status_code == 421
    assert answer.text == "The proxy at 127.0.0.1 is not in SCOREKEEPER_TRUSTED_PROXIES."


def test_requests_are_logged_as_json_with_no_token_cookie_or_link_secret(api, server):
    game = api.start()
    game.record(*hand())
    secret = game.post("/links", {"role": "viewer"}).json()["secret"]
    joined = api.post("/join", {"secret": secret}).json()["token"]
    cookies = home_page(api).cookies.values()
    secrets = [*game.tokens.values(), secret, joined, *cookies]
    # People paste secrets where they do not belong, and Django logs a refused form's path.
    for each in secrets:
        assert api.get(f"/games/{each}?token={each}").status_code == 404
        assert not api.client.post(f"{api.server.url}/{each}", headers={"Origin": each}).ok

    log = server.installation.log
    assert not [each for each in secrets if each in log]
    lines = [json.loads(line) for line in log.splitlines() if "is serving" not in line]
    [appended] = [
        line for line in lines if line.get("game_id") == game.id and "events" in line["route"]
    ]
    assert appended.items() >= {"method": "POST", "status": 201, "client": "127.0.0.1"}.items()
