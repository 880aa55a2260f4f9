"""Settings come from the environment. With none set, the server is one process on SQLite."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from config.data_dir import default_data_dir, secret_key
from scorekeeper.games.network import own_hosts
from scorekeeper.rules.registry import KIND_NAMES

env = environ.Env()

DATA_DIR = Path(env.str("SCOREKEEPER_DATA_DIR", "") or default_data_dir()).expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
SECRET_KEY = env.str("SCOREKEEPER_SECRET_KEY", "") or secret_key(DATA_DIR)
DEBUG = False

# The address at which players reach a hosted server, such as https://cards.example.org.
PUBLIC_URL = env.str("SCOREKEEPER_PUBLIC_URL", "").rstrip("/")
ALLOWED_HOSTS = [*own_hosts(), *env.list("SCOREKEEPER_HOSTS", default=[])]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
TRUSTED_PROXIES = env.list("SCOREKEEPER_TRUSTED_PROXIES", default=[])

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "scorekeeper.games",
    "scorekeeper.leagues",
    "scorekeeper.operations",
    "scorekeeper.web",
    "scorekeeper.web.audit",
    "scorekeeper.web.clubs",
    *(f"scorekeeper.web.kinds.{name}" for name in KIND_NAMES),
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "scorekeeper.games.middleware.secure_cookies_over_https",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "scorekeeper.web.middleware.content_security_policy",
]
ROOT_URLCONF = "config.urls"
APPEND_SLASH = False
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

# Static files are served from the packages themselves, so nothing needs collecting.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
TIME_ZONE = "UTC"

# Requests run on this many threads in each process.
REQUEST_THREADS = 8
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "scorekeeper.sqlite3",
}
if env.str("DATABASE_URL", ""):
    _database = env.db("DATABASE_URL")
if _database["ENGINE"].endswith("sqlite3"):
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
    }
else:
    _database["CONN_HEALTH_CHECKS"] = True
    _database["OPTIONS"] = {
        "connect_timeout": 3,
        **_database.get("OPTIONS", {}),
        "pool": {"min_size": 1, "max_size": REQUEST_THREADS + 2, "timeout": 3},
    }
DATABASES = {"default": _database}
REDIS_URL = env.str("REDIS_URL", "")

# Per client address, as (requests, seconds). Fifty tables may share one address.
RATE_LIMITS = {
    "requests": (12_000, 60),
    "new_games": (120, 60),
    "joins": (600, 60),
    "imports": (60, 60),
    "log_ins": (10, 60),
}
if env.str("SCOREKEEPER_RATE_LIMITS", "on").lower() == "off":
    RATE_LIMITS = {}

GAME_ACCESS_POLICY = "scorekeeper.leagues.policy.LeaguePolicy"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["scorekeeper.games.api.authentication.CallerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_THROTTLE_CLASSES": ["scorekeeper.games.api.throttling.AddressThrottle"],
    "DEFAULT_PARSER_CLASSES": ["scorekeeper.games.api.media.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["scorekeeper.games.api.media.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "scorekeeper.games.api.media.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "scorekeeper.games.api.schema.Schema",
    "EXCEPTION_HANDLER": "scorekeeper.games.api.errors.handle_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Scorekeeper",
    "DESCRIPTION": "Records card games played at a real table, and explains every point.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": ["scorekeeper.games.api.event_schemas.add_event_schemas"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}

from config.hosting_settings import *  # noqa: E402, F403
from config.league_settings import *  # noqa: E402, F403
from config.web_settings import *  # noqa: E402, F403
