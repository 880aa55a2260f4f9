"""docker-compose.yml, as Compose reads it. No container is run: its commands are, as processes."""

import os
import re
import shlex
import subprocess
from types import SimpleNamespace

import psycopg
import pytest
import yaml

from tests.fixtures.api import Api
from tests.fixtures.programs import eventually, free_port, installed
from tests.fixtures.server import ROOT
from tests.operations.club import Club

PASSWORD = "a/b@c:d#e"


def compose_config(**settings):
    program = installed("docker-compose", "docker-compose")
    return subprocess.run(
        [program, "--env-file", ".env.example", "--profile", "https", "config"],
        cwd=ROOT,
        env={"PATH": os.environ["PATH"], **settings},
        capture_output=True,
        text=True,
    )


@pytest.fixture(scope="module")
def services():
    done = compose_config(POSTGRES_PASSWORD=PASSWORD)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


def test_there_is_no_default_password():
    done = compose_config()
    assert done.returncode != 0
    assert "Set POSTGRES_PASSWORD in .env" in done.stderr


def test_every_service_is_checked_and_only_the_proxy_faces_the_internet(services):
    assert set(services) == {"web", "worker", "beat", "postgres", "redis", "proxy"}
    assert all(each["healthcheck"]["test"] and each["restart"] for each in services.values())
    assert {name for name, each in services.items() if "ports" in each} == {"web", "proxy"}
    [published] = services["web"]["ports"]
    assert "127.0.0.1" in str(published)
    assert services["proxy"]["profiles"] == ["https"]
    trusted = services["web"]["environment"]["SCOREKEEPER_TRUSTED_PROXIES"]
    assert trusted == services["proxy"]["networks"]["default"]["ipv4_address"]


def test_the_image_runs_as_an_ordinary_user():
    last_stage = (ROOT / "Dockerfile").read_text().rpartition("\nFROM ")[2]
    assert int(re.findall(r"^USER (\d+)$", last_stage, re.MULTILINE)[-1]) > 0


def make_database(postgresql, settings):
    """What the postgres image does at its first start."""
    user, password = settings["POSTGRES_USER"], settings["POSTGRES_PASSWORD"]
    rules = postgresql.folder / "data" / "pg_hba.conf"
    rules.write_text(f"host all {user} all scram-sha-256\n{rules.read_text()}")
    with psycopg.connect(postgresql.url(), autocommit=True) as connection:
        connection.execute(f"CREATE USER {user} PASSWORD '{password}'")
        connection.execute(f"CREATE DATABASE {user} OWNER {user}")
        connection.execute("SELECT pg_reload_conf()")


def test_its_commands_settings_and_health_checks_run_a_league(
    services, run_installed, postgresql, redis, tmp_path
):
    make_database(postgresql, services["postgres"]["environment"])
    port = free_port()
    here = {
        "@postgres:": "@127.0.0.1:",
        "//redis:": "//127.0.0.1:",
        "0.0.0.0": "127.0.0.1",
        "5432": postgresql.port,
        "6379": redis.port,
        "8000": port,
        "/tmp/": f"{tmp_path}/",
    }

    def moved_here(text):
        return re.sub("|".join(map(re.escape, here)), lambda found: str(here[found[0]]), text)

    def run(name, command):
        settings = services[name].get("environment", {})
        return run_installed(
            [moved_here(word) for word in command],
            {key: moved_here(value) for key, value in settings.items() if value is not None},
        )

    def is_healthy(name):
        test = services[name]["healthcheck"]["test"]
        how, *command = ["CMD-SHELL", test] if isinstance(test, str) else test
        return run(name, command if how == "CMD" else ["sh", "-c", *command]).wait(60) == 0

    assert not is_healthy("web")
    assert not is_healthy("beat")
    for group in (["postgres", "redis"], ["web"], ["worker", "beat"]):
        for name in group:
            if "build" in services[name]:
                command = services[name]["command"]
                run(name, shlex.split(command) if isinstance(command, str) else command)
        for name in group:
            eventually(lambda name=name: is_healthy(name), f"{name} to be healthy", 90)

    assert run("web", ["scorekeeper", "invite"]).wait(60) == 0
    [invitation] = re.findall(r"/invitation#(\S+)", (tmp_path / "log").read_text())
    club = Club(Api(SimpleNamespace(url=f"http://127.0.0.1:{port}")), invitation=invitation)
    club.play_a_game()
    assert [row["points"] for row in club.fresh_standings()] == [3, -1.5, -1.5]
