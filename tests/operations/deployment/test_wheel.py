import re
from types import SimpleNamespace

from tests.fixtures.api import Api, hand
from tests.fixtures.programs import eventually
from tests.fixtures.server import ROOT

RUSSIAN = {"Accept-Language": "ru"}


def is_russian(text):
    """The language's own name does not count: English pages show it too."""
    return bool(re.search("[а-я]{3}", text.replace("Русский", "")))


def test_the_wheel_holds_every_file_of_the_packages(wheel):
    def files(folder):
        found = (path for name in ("config", "scorekeeper") for path in (folder / name).rglob("*"))
        return {
            path.relative_to(folder) for path in found if path.is_file() and path.suffix != ".pyc"
        }

    assert files(wheel) == files(ROOT)


def test_installed_it_serves_pages_static_files_and_translations(run_installed, tmp_path):
    run_installed(["scorekeeper", "serve", "--port", "0"], {})
    url = eventually(lambda: re.search(r"http://\S+", (tmp_path / "log").read_text()), "a banner")[
        0
    ]
    api = Api(SimpleNamespace(url=url))

    game = api.start()
    game.record(*hand())
    assert is_russian(game.get(headers=RUSSIAN).json()["rows"][0]["lines"][0]["text"])
    assert is_russian(api.get(game.path, headers=RUSSIAN).json()["detail"])

    assert is_russian(api.client.get(url, headers=RUSSIAN).text)
    for path in ("/", "/api/v1/docs"):
        page = api.client.get(url + path)
        static_files = re.findall(r'(?:href|src)="(/static/[^"]+)"', page.text)
        assert {api.client.get(url + each).status_code for each in static_files} == {200}
