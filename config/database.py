"""The database's settings: durable SQLite with no set-up, or a PostgreSQL pool."""

from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from config.environment import env, text


def database(data_dir: Path, connections: int) -> dict[str, Any]:
    chosen: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_dir / "scorekeeper.sqlite3",
    }
    if text("DATABASE_URL"):
        chosen = env.db("DATABASE_URL")
    if chosen["ENGINE"].endswith(".sqlite3"):
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
        options = {"transaction_mode": "IMMEDIATE", "timeout": 10, "init_command": pragmas}
        return chosen | {"CONN_MAX_AGE": None, "OPTIONS": options}
    if not chosen["ENGINE"].endswith(".postgresql"):
        raise ImproperlyConfigured("DATABASE_URL must begin with postgresql://.")
    # The pool doubles its pause after each failed connection. Left to try for its default of five
    # minutes, it would go on answering 503 for as long again as the database had been down.
    pool = {"min_size": 1, "max_size": connections, "timeout": 3, "reconnect_timeout": 2}
    options = {"connect_timeout": 3, **chosen.get("OPTIONS", {}), "pool": pool}
    return chosen | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options}
