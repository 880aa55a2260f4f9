import shutil

import polib

from scripts.messages import update
from tests.fixtures.programs import installed
from tests.fixtures.server import ROOT


def test_every_message_in_the_source_is_in_a_compiled_russian_catalogue(tmp_path):
    installed("xgettext", "gettext")
    ignored = shutil.ignore_patterns("__pycache__")
    copy = shutil.copytree(ROOT / "scorekeeper", tmp_path / "scorekeeper", ignore=ignored)
    catalogues = update(copy)
    assert {each.stem for each in catalogues} == {"django", "djangojs"}
    for catalogue in catalogues:
        assert [each.msgid for each in polib.pofile(catalogue) if not each.translated()] == []
        fresh = catalogue.with_suffix(".mo")
        committed = ROOT / fresh.relative_to(tmp_path)
        assert list(polib.mofile(committed)) == list(polib.mofile(fresh)), "run `make messages`"
