"""Log lines, as JSON or as text. Whatever is logged, by whichever library, loses its secrets."""

import json
import logging
import re
from datetime import UTC, datetime

# Every token, cookie, key and link secret is at least 32 of these characters.
_LONG_WORD = re.compile(r"[A-Za-z0-9_-]{32,}")
_ID_OR_IDENTIFIER = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[a-z]*(_[a-z]*)+")
_URL_PASSWORD = re.compile(r"(://[^/\s:@]*:)[^/\s]+@")
HIDDEN = "[hidden]"


def without_secrets(text: str) -> str:
    text = _URL_PASSWORD.sub(rf"\1{HIDDEN}@", text)
    return _LONG_WORD.sub(lambda it: it[0] if _ID_OR_IDENTIFIER.fullmatch(it[0]) else HIDDEN, text)


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return without_secrets(super().format(record))


class JsonFormatter(logging.Formatter):
    """One object a line. `extra={"fields": {...}}` adds members, which must hold no secret."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": without_secrets(record.getMessage()),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["exception"] = without_secrets(self.formatException(record.exc_info))
        return json.dumps(line, default=str)


FORMATTERS = {"json": JsonFormatter, "text": TextFormatter}
LEVELS = ("debug", "info", "warning", "error")


def logging_config(style: str, level: str) -> dict[str, object]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": {"()": FORMATTERS[style], "fmt": "%(asctime)s %(message)s"}},
        "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
        "root": {"handlers": ["console"], "level": "ERROR" if level == "error" else "WARNING"},
        "loggers": {
            "scorekeeper": {"level": level.upper()},
            "django": {"level": "NOTSET"},
            # A refusal is no fault, and it has its line among the requests.
            "django.request": {"level": "ERROR"},
        },
    }
