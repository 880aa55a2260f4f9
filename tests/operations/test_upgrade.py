"""What a later release does with this one's database and backups, and the other way round."""

import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from tests.operations.commands import output, refusal

LATER = {"DJANGO_SETTINGS_MODULE": "tests.operations.later.settings"}
BEFORE_THE_UPGRADE = """
from django.core.management import call_command
from django.db import connection

call_command("demo")
call_command("migrate", "later", "0001")
connection.cursor().execute(
    "INSERT INTO later_trophy (id, name, awarded, price, held_for, photo, engraving) VALUES "
    "(7, 'cup', '2020-02-29 10:00:00.000001', 12.5, 90000000001, x'00ff', '{\\"year\\": 2020}')"
)
connection.cursor().execute(
    "INSERT INTO later_trophy_games (trophy_id, game_id) SELECT 7, id FROM games_game"
)
"""
SHOW = """
from tests.operations.later.models import Trophy

cup = Trophy.objects.get()
print(cup.title, cup.awarded, cup.price, cup.held_for, bytes(cup.photo), cup.engraving, sep="|")
print(cup.games.get().kind, Trophy.objects.create(price=1, held_for=cup.held_for).id)
"""


@pytest.fixture(scope="module")
def old_database(install_for_module):
    """It has a game and a trophy, and lacks the migration that renames the trophy's column."""
    installation = install_for_module(**LATER)
    output(installation.manage("shell", "-c", BEFORE_THE_UPGRADE))
    return installation.data_dir


@pytest.fixture
def copy_of_old(install, old_database):
    def make(**settings):
        installation = install(**settings)
        shutil.copytree(old_database, installation.data_dir, dirs_exist_ok=True)
        return installation

    return make


def query(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


def test_an_upgrade_copies_sqlite_before_it_migrates(copy_of_old):
    later = copy_of_old(**LATER)
    server = later.serve()
    [copy] = (later.data_dir / "backups").iterdir()
    assert str(copy) in later.log
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert query(copy, "SELECT name FROM later_trophy") == [("cup",)]
    live = later.data_dir / "scorekeeper.sqlite3"
    assert query(live, "SELECT title FROM later_trophy") == [("CUP",)]

    server.kill()
    output(later.manage("links"))
    assert list((later.data_dir / "backups").iterdir()) == [copy], "nothing was left to upgrade"


def test_without_room_for_the_copy_nothing_is_migrated(copy_of_old):
    later = copy_of_old(**LATER)
    (later.data_dir / "backups").write_text("a file is in the folder's way")
    assert "was not upgraded" in refusal(later.manage("serve", "--port", 0))
    live = later.data_dir / "scorekeeper.sqlite3"
    assert query(live, "SELECT name FROM later_trophy") == [("cup",)]


def test_a_database_that_a_later_release_upgraded_is_refused(copy_of_old):
    refused = copy_of_old().manage("serve", "--port", 0)
    assert "A later release has upgraded this database (later.0001_initial)" in refusal(refused)


def test_an_old_backup_of_any_app_is_restored_through_the_later_migrations(
    copy_of_old, install, postgresql, tmp_path
):
    backup = tmp_path / "old"
    output(copy_of_old(**LATER).manage("backup", backup))
    later = install(DATABASE_URL=postgresql.new_database(), **LATER)
    output(later.manage("restore", backup))
    assert output(later.manage("shell", "-v", 0, "-c", SHOW)).splitlines() == [
        "CUP|2020-02-29 10:00:00.000001+00:00|12.50|1 day, 1:00:00.000001|b'\\x00\\xff'"
        "|{'year': 2020}",
        "thousand 8",
    ]
    assert "A later release wrote it" in refusal(install().manage("restore", backup))
