"""Settings for a hosted server: HTTPS, proxies and logs."""

import sys
from collections.abc import Collection
from ipaddress import ip_network
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy

from config import logs
from config.data_dir import secret_key

# The settings so far: that module imports this one as its last step.
base: Any = sys.modules["config.settings"]


def _choice(name: str, choices: Collection[str], default: str) -> str:
    value: str = base.env.str(name, "").lower() or default
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def _network(text: str) -> str:
    try:
        return str(ip_network(text.strip()))
    except ValueError:
        raise ImproperlyConfigured(
            "SCOREKEEPER_TRUSTED_PROXIES takes addresses and networks, such as "
            f"127.0.0.1,10.0.0.0/24, not {text!r}."
        ) from None


_public = urlsplit(base.PUBLIC_URL)
if base.PUBLIC_URL and not (
    _public.scheme in ("http", "https")
    and _public.hostname
    and f"{_public.scheme}://{_public.netloc}" == base.PUBLIC_URL
):
    raise ImproperlyConfigured(
        "SCOREKEEPER_PUBLIC_URL must be a scheme and a host with no path, such as "
        f"https://cards.example.org, not {base.PUBLIC_URL!r}."
    )
if base.REDIS_URL and not base.REDIS_URL.startswith(("redis://", "rediss://")):
    raise ImproperlyConfigured("REDIS_URL must begin with redis:// or rediss://.")
if not base.DATABASES["default"]["ENGINE"].endswith((".postgresql", ".sqlite3")):
    raise ImproperlyConfigured("DATABASE_URL must begin with postgresql://.")

TRUSTED_PROXIES = [_network(each) for each in base.TRUSTED_PROXIES]

if _public.scheme == "https":
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^readyz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

SECRET_KEY_IS_GIVEN = bool(base.env.str("SCOREKEEPER_SECRET_KEY", ""))
if not SECRET_KEY_IS_GIVEN:
    # Read at each use, so that running processes take up the key that `restore` brings.
    SECRET_KEY = lazy(secret_key, str)(base.DATA_DIR)

# The pool doubles its pause after each failed connection. Left to try for its default of five
# minutes, it would go on answering 503 for as long again as the database had been down.
if _pool := base.DATABASES["default"]["OPTIONS"].get("pool"):
    _pool["reconnect_timeout"] = 2

base.MIDDLEWARE[:0] = [
    "scorekeeper.operations.middleware.log_requests",
    "scorekeeper.operations.middleware.name_untrusted_proxy",
]

LOGGING = logs.logging_config(
    _choice("SCOREKEEPER_LOG_FORMAT", logs.FORMATTERS, "text" if sys.stderr.isatty() else "json"),
    # On a laptop, a line for each request would scroll the QR code away.
    _choice("SCOREKEEPER_LOG_LEVEL", logs.LEVELS, "info" if base.PUBLIC_URL else "warning"),
)
