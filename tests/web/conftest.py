import pytest
from playwright.sync_api import sync_playwright

from tests.fixtures.browser import HOST, Phone, launch
from tests.fixtures.server import Installation


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One real server for all browser tests."""
    installation = Installation(tmp_path_factory.mktemp("site"), SCOREKEEPER_HOSTS=HOST)
    yield installation.serve()
    installation.close()


@pytest.fixture(scope="module")
def browser():
    """While Playwright runs, its event loop makes Django refuse queries from this thread.

    So it lasts for one module, and a module has browser tests or database tests, never both.
    """
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def phones(browser, site):
    """Makes phones. A console error or a request to another host fails the test."""
    made = []

    def make(secure=False, server=site, **options):
        origin = server.url if secure else f"http://{HOST}:{server.port}"
        made.append(Phone(browser, origin, **options))
        return made[-1]

    yield make
    assert [fault for phone in made for fault in phone.close()] == []


@pytest.fixture
def phone(phones):
    return phones()
