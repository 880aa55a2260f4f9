from collections import defaultdict
from contextlib import ExitStack, closing
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from scorekeeper.web import engine
from tests.fixtures.browser import HOST, PHONE, Phone, launch
from tests.fixtures.programs import missing
from tests.fixtures.server import QUICK, Installation

_running = ExitStack()


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """One real server for all browser tests."""
    folder = tmp_path_factory.mktemp("site")
    with closing(Installation(folder, SCOREKEEPER_HOSTS=HOST, **QUICK)) as installation:
        yield installation.serve()


@pytest.fixture(scope="session")
def built_engine():
    if not engine.versions():
        missing("The phones' engine is not built from these rules: install npm, and make engine")


@cache
def _chromium():
    """The browser, and the wiped contexts of earlier phones, by language."""
    return launch(_running.enter_context(sync_playwright())), defaultdict(list)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """While Playwright runs, its event loop makes Django refuse queries from this thread."""
    try:
        return (yield)
    finally:
        if nextitem is None or "browser" not in nextitem.fixturenames:
            _chromium.cache_clear()
            _running.close()


@pytest.fixture
def browser():
    """It lasts for as long as browser tests follow one another."""
    return _chromium()[0]


@pytest.fixture
def phones(browser, site):
    """Makes phones. A console error or a request to another host fails the test.

    A `new` one starts with an empty cache, and can read its cache while offline.
    """
    made = []

    def make(secure=False, server=site, new=False, language="en", dark=False, size=PHONE, **more):
        origin = server.url if secure else f"http://{HOST}:{server.port}"
        spares = None if new or secure or more or server is not site else _chromium()[1][language]
        made.append(Phone(browser, origin, language, dark, size, spares, **more))
        return made[-1]

    yield make
    assert [fault for phone in made for fault in phone.close()] == []


@pytest.fixture
def phone(phones):
    return phones()
