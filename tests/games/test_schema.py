import re

import pytest
from django.contrib.staticfiles import finders
from django.core.management import call_command
from jsonschema import Draft202012Validator

from tests.fixtures.api import Api, entries, event, hand


@pytest.fixture(scope="module")
def schema():
    return Api().get("/schema").json()


def fits(schema, name, value):
    return Draft202012Validator(schema | {"$ref": f"#/components/schemas/{name}"}).is_valid(value)


def test_the_schema_is_valid_openapi_and_made_without_warnings(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/games/{game_id}/events" in (tmp_path / "schema.yaml").read_text()


def test_it_describes_each_event_of_thousand(schema):
    schemas = schema["components"]["schemas"]
    mapping = schemas["thousand.Event"]["discriminator"]["mapping"]
    own = "deal bid pass talon discard gift contract concede meld trick result penalty carry_over"
    common = "redeal final ruling finish abandon revision amend_rules dispute confirmation"
    assert mapping.keys() >= {*own.split(), *common.split()}
    assert all(schemas[name.rpartition("/")[2]]["description"] for name in mapping.values())


def test_it_accepts_real_events_and_refuses_malformed_ones(schema):
    played = hand(note="a note")
    revision = event("revision", of=played[0]["id"], entries=entries(hand()))
    assert fits(schema, "Batch", {"after": revision["id"], "events": [*played, revision]})
    for malformed in (event("deal"), event("deal", dealer=0, colour="red"), entries(played)[0]):
        assert not fits(schema, "Batch", {"events": [malformed]})


def test_the_docs_page_needs_no_network(client):
    page = client.get("/api/v1/docs").content.decode()
    addresses = re.findall(r'(?:src|href)="([^"]+)"', page)
    static = [each.split("/", 3)[3] for each in addresses if each.startswith("/static/")]
    assert len(static) >= 3
    assert all(map(finders.find, static))
    assert [each for each in addresses if not re.match("/[^/]", each)] == []
