"""The game in docs/adding-a-game.md works as it is printed."""

import re

import pytest

from scorekeeper import rules
from scorekeeper.rules import registry
from scorekeeper.scoresheet.form import form_document
from scorekeeper.scoresheet.phrasebook import Phrasebook
from tests.fixtures.server import ROOT
from tests.rules.table import Table, event


@pytest.fixture
def rummy(tmp_path, monkeypatch):
    page = (ROOT / "docs/adding-a-game.md").read_text("utf-8")
    (tmp_path / "rummy/words").mkdir(parents=True)
    for language, name in (("python", "__init__.py"), ("toml", "words/en.toml")):
        code = re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]
        (tmp_path / "rummy" / name).write_text(code, "utf-8")
    monkeypatch.setattr(rules, "__path__", [*rules.__path__, str(tmp_path)])
    monkeypatch.setattr(registry, "KIND_NAMES", (*registry.KIND_NAMES, "rummy"))
    return registry.kind_named("rummy")


def test_it_is_scored_to_a_win_and_has_its_words_and_its_form(rummy):
    table = Table("rummy", 2)
    table.record(event("deal", dealer=0), event("result", out=1, points=60))
    assert (table.totals, table.status) == ((0, 60), "playing")
    table.record(event("deal", dealer=1), event("result", out=1, points=40))
    assert (table.totals, table.winners) == ((0, 100), (1,))

    assert Phrasebook(rummy).line(table.game.rows[0].lines[0]) == "Went out, for 60"
    [screen] = form_document(rummy, table.game.table, "en").screens
    assert screen["items"][0]["label"]["args"][0] == "Who went out?"
