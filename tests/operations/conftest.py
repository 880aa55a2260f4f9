import pytest

from tests.fixtures.postgresql import PostgreSQL
from tests.fixtures.server import Installation


@pytest.fixture(scope="module")
def install_for_module(tmp_path_factory):
    """Like `install`, for tests that share their servers."""
    made = []

    def make(**settings):
        made.append(Installation(tmp_path_factory.mktemp("data"), **settings))
        return made[-1]

    yield make
    for installation in made:
        installation.close()


@pytest.fixture
def own_postgresql():
    """One that the test may crash."""
    server = PostgreSQL()
    yield server
    server.close()
