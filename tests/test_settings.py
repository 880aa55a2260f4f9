import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from config.environment import origin, secret_key
from scorekeeper.rules.registry import KIND_NAMES
from tests.fixtures.programs import free_port, installed
from tests.fixtures.redis import Redis
from tests.operations.commands import output


def test_the_secret_key_is_generated_once_and_only_its_owner_can_read_it(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(secret_key, [tmp_path] * 8))
    assert keys == {secret_key(tmp_path)}
    assert len(keys.pop()) >= 50
    assert [(file.name, stat.S_IMODE(file.stat().st_mode)) for file in tmp_path.iterdir()] == [
        ("secret_key", 0o600)
    ]


def test_with_nothing_set_it_is_durable_sqlite_with_debug_off(install):
    script = (
        "from django.conf import settings; from django.db import connection;"
        "ask = lambda name: connection.cursor().execute(f'PRAGMA {name}').fetchone()[0];"
        "print(settings.DEBUG, ask('journal_mode'), ask('synchronous'), ask('fullfsync'))"
    )
    assert install().manage("shell", "-v0", "-c", script).stdout == "False wal 2 1\n"


def test_the_server_loads_every_game_and_view_before_it_starts_a_thread(install):
    """Threads that imported them side by side could deadlock, and a request then got a 500."""
    script = (
        "import sys, scorekeeper.leagues.queueing as worker;"
        "worker.start_background_work = lambda: print(*sys.modules);"
        "import config.asgi"
    )
    loaded = set(install().manage("shell", "-v0", "-c", script).stdout.split())
    assert {"config.urls", *(f"scorekeeper.rules.{name}" for name in KIND_NAMES)} <= loaded


def test_settings_are_taken_as_they_are_written(install):
    installation = install(
        SCOREKEEPER_SECRET_KEY="$HOME",
        SCOREKEEPER_PUBLIC_URL="http://пример.рф",
        SCOREKEEPER_HOSTS=".Straße.test",
    )
    script = """
import ifaddr
from django.conf import settings
from django.test import Client
ifaddr.get_adapters = lambda: [ifaddr.Adapter("en0", "en0", [ifaddr.IP("192.0.2.5", 24, "en0")])]
hosts = ["xn--e1afmkfd.xn--p1ai", "a.xn--strae-oqa.test", "192.0.2.5", "strasse.test"]
print(settings.SECRET_KEY, *(Client().get("/healthz", HTTP_HOST=at).status_code for at in hosts))
"""
    assert output(installation.manage("shell", "-v0", "-c", script)) == "$HOME 200 200 200 400\n"


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ("https://Bücher.example:8443/", "https://xn--bcher-kva.example:8443"),
        ("https://xn--bcher-kva.example", "https://xn--bcher-kva.example"),
        ("http://[2001:db8::1]:8000", "http://[2001:db8::1]:8000"),
    ],
)
def test_the_public_url_is_the_origin_that_a_browser_sends(monkeypatch, given, sent):
    monkeypatch.setenv("SCOREKEEPER_PUBLIC_URL", given)
    assert origin("SCOREKEEPER_PUBLIC_URL") == sent


@pytest.fixture(scope="module")
def tls_redis(tmp_path_factory):
    """Its port, and the certificate that it signed itself, for 127.0.0.1."""
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=redis"
    options = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([installed("openssl", "openssl"), *request.split(), *options], check=True)
    files = ["--tls-key-file", key, "--tls-cert-file", certificate]
    server = Redis("--tls-port", str(port), "--tls-auth-clients", "no", *files)
    yield port, certificate
    server.kill()


@pytest.mark.parametrize(
    ("host", "is_trusted", "said"),
    [
        ("127.0.0.1", True, "connected"),
        ("127.0.0.1", False, "certificate verify failed: self"),
        ("localhost", True, "Hostname mismatch"),
    ],
)
def test_the_brokers_certificate_is_checked(install, tls_redis, host, is_trusted, said):
    port, certificate = tls_redis
    trust = {"SSL_CERT_FILE": str(certificate)} if is_trusted else {}
    script = (
        "from config.celery import app;"
        "app.connection_for_write().ensure_connection(max_retries=0); print('connected')"
    )
    done = install(REDIS_URL=f"rediss://{host}:{port}/0", **trust).manage("shell", "-c", script)
    assert said in (done.stderr if done.returncode else done.stdout)
