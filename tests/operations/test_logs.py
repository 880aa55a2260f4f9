import json
import logging
import secrets
import sys
import uuid

import pytest

from config.logs import JsonFormatter, TextFormatter

SECRETS = [secrets.token_urlsafe(32), secrets.token_hex(32), "k" * 32]


def record_of(message):
    try:
        raise ValueError(message)
    except ValueError:
        return logging.LogRecord(
            "a.library", logging.ERROR, "", 0, "%s", (message,), sys.exc_info()
        )


@pytest.mark.parametrize("formatter", [JsonFormatter(), TextFormatter()], ids=["json", "text"])
def test_no_secret_survives_in_a_message_or_a_traceback(formatter):
    game = str(uuid.uuid4())
    said = f"/games/{game}/{'/'.join(SECRETS)} at redis://:hunter2@127.0.0.1/0"
    line = formatter.format(record_of(said))
    assert f"/games/{game}/[hidden]/[hidden]/[hidden] at redis://:[hidden]@127.0.0.1/0" in line
    assert "ValueError" in line
    assert not [secret for secret in [*SECRETS, "hunter2"] if secret in line]


def test_a_line_break_in_a_message_cannot_forge_a_line():
    said = 'one\n{"level": "info"} in a_long_name_of_some_function_in_a_library'
    [line] = JsonFormatter().format(record_of(said)).splitlines()
    assert (json.loads(line)["level"], json.loads(line)["message"]) == ("error", said)
