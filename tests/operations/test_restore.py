"""What `restore` refuses. Each test has a throwaway database of its own, in this process."""

import gzip
import shutil
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from scorekeeper.games.models import Event, Game, Text
from scorekeeper.operations.backups import archive
from scorekeeper.operations.backups.restoring import scratch_database

# Of the demonstration game: its start, and 11 hands of three events.
EVENTS = 34


def run(*arguments):
    call_command(*map(str, arguments), stdout=(said := StringIO()), stderr=said)
    return said.getvalue()


@pytest.fixture(scope="module")
def originals(tmp_path_factory, django_db_blocker):
    """A migrated database with nothing in it, and a backup of one with a game."""
    folder = tmp_path_factory.mktemp("originals")
    with django_db_blocker.unblock(), scratch_database(folder / "played"):
        run("migrate")
        shutil.copy(folder / "played", folder / "empty")
        run("demo")
        run("backup", folder / "backup")
    return folder


@pytest.fixture
def backup(originals, tmp_path, settings, django_db_blocker):
    settings.DATA_DIR = tmp_path
    database = shutil.copy(originals / "empty", tmp_path)
    with django_db_blocker.unblock(), scratch_database(database):
        yield tmp_path.joinpath(shutil.copy(originals / "backup", tmp_path))


def assert_refused(backup, message):
    with pytest.raises(CommandError, match=message):
        run("restore", backup)
    assert (Game.objects.count(), Event.objects.count(), Text.objects.count()) == (0, 0, 0)
    assert {each.name for each in backup.parent.iterdir()} <= {"backup", "empty", "upgrade.lock"}


def rewrite(backup, model, change):
    """Change a table's rows under a true checksum, as a damaged database would have."""
    header = archive.checked_header(backup)
    tables = [(heading, list(rows)) for heading, rows in archive.tables(backup)]
    [(heading, rows)] = [table for table in tables if table[0].model == model]
    changed = change([dict(zip(heading.columns, row, strict=True)) for row in rows])
    rows[:] = [list(row.values()) for row in changed]
    with backup.open("wb") as file:
        archive.write(file, header, tables)


def another_contract(events):
    events[2]["payload"] = events[2]["payload"].replace("140", "145")
    return events


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda whole: whole[:-9], "cut short or damaged"),
        (lambda whole: whole[:900] + bytes([whole[900] ^ 1]) + whole[901:], "damaged|checksum"),
        (lambda whole: gzip.decompress(whole)[:-200], "checksum does not match"),
        (lambda whole: gzip.decompress(whole).replace(b"Anna", b"Anya"), "checksum does not"),
        (lambda whole: b"", "not a Scorekeeper backup"),
        (lambda whole: gzip.compress(b"date,Anna\n"), "not a Scorekeeper backup"),
        (lambda whole: b"SQLite format 3\0", "It is an SQLite database"),
        (lambda whole: b'{"format": "scorekeeper-game"}', "`import_game` reads"),
        (lambda whole: b'{"format": "scorekeeper-backup", "version": 2}', "A later release"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_with_its_cause(backup, spoil, message):
    backup.write_bytes(spoil(backup.read_bytes()))
    assert_refused(backup, message)


@pytest.mark.parametrize(
    ("model", "change", "message"),
    [
        ("games.event", another_contract, "Event 3: its hash does not match"),
        ("games.event", lambda rows: rows[:-1], "do not end at the game's head"),
        ("games.event", lambda rows: [], "has no events"),
        ("games.text", lambda rows: [row | {"value": "Eve"} for row in rows], "changed or missing"),
        ("games.link", lambda rows: [rows[0] | {"game_id": "0" * 32}], "invalid foreign key"),
        ("games.link", lambda rows: [rows[0] | {"created_at": "noon"}], "It is damaged"),
    ],
)
def test_damage_under_a_true_checksum_is_found_and_nothing_is_kept(backup, model, change, message):
    rewrite(backup, model, change)
    assert_refused(backup, message)


def test_one_damaged_game_need_not_cost_a_club_the_rest(backup):
    rewrite(backup, "games.event", another_contract)
    said = run("restore", backup, "--keep-damaged")
    assert "Event 3: its hash does not match" in said
    assert Event.objects.count() == EVENTS
    with pytest.raises(CommandError, match="1 of 1 games do not verify"):
        run("verify", "--all")


def test_a_file_that_was_unpacked_and_saved_on_windows_is_restored(backup):
    text = gzip.decompress(backup.read_bytes()).decode()
    backup.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert f"Games: 1. Events: {EVENTS}." in run("restore", backup)


def test_data_is_never_overwritten(backup):
    run("demo")
    [game] = Game.objects.all()
    with pytest.raises(CommandError, match=r"already holds data \(games"):
        run("restore", backup)
    assert list(Game.objects.all()) == [game]
    with pytest.raises(CommandError, match="exists already"):
        run("backup", backup)


def test_a_dry_run_checks_everything_and_stores_nothing(backup):
    assert f"Games: 1. Events: {EVENTS}." in run("restore", backup, "--dry-run")
    assert not Game.objects.exists()


def test_another_key_in_the_environment_is_refused_since_links_would_die(backup, settings):
    settings.SECRET_KEY_IS_GIVEN, settings.SECRET_KEY = True, "another"
    assert_refused(backup, "SCOREKEEPER_SECRET_KEY is another")
