"""The game in docs/adding-a-game.md works as it is printed, in a copy of the project."""

import re
import shutil

import pytest

from tests.fixtures.api import Api, event
from tests.fixtures.server import ROOT, http_session


@pytest.fixture(scope="module")
def server(install_for_module, tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    for folder in ("config", "scorekeeper"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("built"))
    (source / "tests").symlink_to(ROOT / "tests")
    for name in ("manage.py", "pyproject.toml"):
        shutil.copy(ROOT / name, source)

    page, rules = (ROOT / "docs/adding-a-game.md").read_text("utf-8"), source / "scorekeeper/rules"
    (rules / "rummy/words").mkdir(parents=True)
    for language, name in (("python", "__init__.py"), ("toml", "words/en.toml")):
        code = re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]
        (rules / "rummy" / name).write_text(code, "utf-8")
    registry = rules / "registry.py"
    registry.write_text(registry.read_text().replace("KIND_NAMES = (", 'KIND_NAMES = ("rummy",'))
    return install_for_module(source=source).serve()


@pytest.fixture
def rummy(server):
    return Api(server).start("rummy", ["Anna", "Boris"])


def test_it_is_scored_to_a_win_and_explains_its_points(rummy):
    sheet = rummy.record(event("deal", dealer=0), event("result", out=1, held=[60, 0]))
    assert (sheet["totals"], sheet["status"]) == ([0, 60], "playing")
    sheet = rummy.record(event("deal", dealer=1), event("result", out=1, held=[40, 0]))
    assert (sheet["totals"], sheet["winners"]) == ([0, 100], [1])

    first = sheet["rows"][0]
    assert first["lines"][0]["text"] == "Went out, for 60"
    assert "Anna held 60." in str(rummy.read(f"/rows/{first['id']}")["workings"])


@pytest.mark.parametrize(
    ("held", "told"),
    [
        ([60, 5], "Boris went out, and so holds no points."),
        ([60], "The points left in hand must have 2 items, not 1."),
    ],
)
def test_its_refusals_are_put_into_words(rummy, held, told):
    answer = rummy.send(event("deal", dealer=0), event("result", out=1, held=held))
    assert answer.json()["detail"] == told


def test_the_pages_offer_it_and_its_table_has_its_form(server, rummy):
    with http_session() as browser:
        for page in ("/", "/new/rummy", "/paper"):
            assert "Rummy" in browser.get(server.url + page).text
    assert "Who went out?" in str(rummy.read("/form"))
