"""Reads settings from the environment. A value that cannot work stops the start, by name."""

from collections.abc import Collection
from ipaddress import ip_network
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()


def text(name: str, default: str = "") -> str:
    """An empty value counts as unset, which is how Compose passes on a missing one."""
    return str(env.str(name, "") or default)


def items(name: str) -> list[str]:
    return [each.strip() for each in text(name).split(",") if each.strip()]


def choice(name: str, choices: Collection[str], default: str) -> str:
    """A misspelling must not leave a server more open than was meant."""
    value = text(name, default).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def origin(name: str) -> str:
    value = text(name).rstrip("/")
    parts = urlsplit(value)
    is_origin = parts.scheme in ("http", "https") and f"{parts.scheme}://{parts.netloc}" == value
    if value and not (is_origin and parts.hostname):
        raise ImproperlyConfigured(
            f"{name} must be a scheme and a host with no path, such as "
            f"https://cards.example.org, not {value!r}."
        )
    return value


def url(name: str, *schemes: str) -> str:
    """The value is not repeated in the error, as it may hold a password."""
    value = text(name)
    if value and not value.startswith(schemes):
        raise ImproperlyConfigured(f"{name} must begin with {' or '.join(schemes)}.")
    return value


def networks(name: str) -> list[str]:
    try:
        return [str(ip_network(each)) for each in items(name)]
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} takes addresses and networks, such as 127.0.0.1,10.0.0.0/24, "
            f"not {text(name)!r}."
        ) from None
