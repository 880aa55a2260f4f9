"""The operator's guide and the list of promises keep up with the code."""

import re

from django.core.management import get_commands

from tests.fixtures.server import ROOT

GUIDE = (ROOT / "docs" / "operating.md").read_text()


def test_the_guide_has_every_setting_and_no_other():
    source = "".join(path.read_text() for path in (ROOT / "config").glob("*.py"))
    read = set(re.findall(r'"(SCOREKEEPER_[A-Z_]+|[A-Z]+_URL)"', source))
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", GUIDE, re.MULTILINE)) == read


def test_the_guide_has_every_command_and_no_other():
    own = {name for name, app in get_commands().items() if app.startswith("scorekeeper.")}
    assert set(re.findall(r"^\| `([a-z_]+)[ `]", GUIDE, re.MULTILINE)) == own


def test_every_promise_names_tests_that_exist():
    page = (ROOT / "docs" / "promises.md").read_text()
    rows = [line for line in page.splitlines() if re.match(r"\| (?!Promise \|)", line)]
    assert rows
    for row in rows:
        named = re.findall(r"\[`?(test_\w+)`?\]\(\.\./(tests/[\w/]+\.py)\)", row)
        assert len(named) == row.count("](../") > 0, row
        for name, path in named:
            assert f"\ndef {name}(" in (ROOT / path).read_text(), row
