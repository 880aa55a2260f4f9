import stat
from concurrent.futures import ThreadPoolExecutor

from config.environment import secret_key
from scorekeeper.rules.registry import KIND_NAMES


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
        "print(settings.DEBUG, ask('journal_mode'), ask('synchronous'))"
    )
    assert install().manage("shell", "-v0", "-c", script).stdout == "False wal 2\n"


def test_the_server_loads_every_game_and_view_before_it_starts_a_thread(install):
    """Threads that imported them side by side could deadlock, and a request then got a 500."""
    script = (
        "import sys, scorekeeper.leagues.queueing as worker;"
        "worker.start_background_work = lambda: print(*sys.modules);"
        "import config.asgi"
    )
    loaded = set(install().manage("shell", "-v0", "-c", script).stdout.split())
    assert {"config.urls", *(f"scorekeeper.rules.{name}" for name in KIND_NAMES)} <= loaded
