"""Settings for accounts, mail and Celery."""

import environ
from django.core.exceptions import ImproperlyConfigured

_env = environ.Env()


def _choice(name: str, *allowed: str) -> str:
    """The first is the default. A misspelling must not leave a server more open than was meant."""
    value: str = _env.str(name, "").lower() or allowed[0]
    if value not in allowed:
        raise ImproperlyConfigured(f"{name} must be one of: {', '.join(allowed)}")
    return value


# Who may make an account without an invitation: the server's own machine, anyone, or nobody.
SIGN_UP = _choice("SCOREKEEPER_SIGN_UP", "local", "open", "invitation")
NEW_GAMES_NEED_ACCOUNT = _choice("SCOREKEEPER_NEW_GAMES", "anyone", "accounts") == "accounts"

SESSION_ENGINE = "scorekeeper.leagues.accounts.sessions"
SESSION_COOKIE_NAME = "scorekeeper_session"
SESSION_COOKIE_AGE = 90 * 24 * 3600
PASSWORD_RESET_TIMEOUT = 24 * 3600
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]

SENDS_MAIL = bool(_env.str("EMAIL_URL", ""))
if SENDS_MAIL:
    vars().update(_env.email_url("EMAIL_URL"))
DEFAULT_FROM_EMAIL = _env.str("SCOREKEEPER_EMAIL_FROM", "") or "scorekeeper@localhost"
EMAIL_TIMEOUT = 10

TASK_APPLICATION = "config.celery.app"
# How often to look for work that a lost message or a dead worker left undone.
SWEEP_SECONDS = 2
CELERY_BROKER_URL = _env.str("REDIS_URL", "") or "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"polling_interval": 0.05}
    if CELERY_BROKER_URL == "memory://localhost"
    else {"socket_timeout": 5, "socket_connect_timeout": 5}
)
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# The database says what is still to do, so nothing needs results or retries.
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# Beat's one entry needs no file to remember it by.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "sweep": {
        "task": "scorekeeper.leagues.tasks.sweep",
        "schedule": SWEEP_SECONDS,
        "options": {"expires": 30},
    }
}
