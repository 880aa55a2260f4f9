import pytest

from tests.fixtures.postgresql import PostgreSQL


@pytest.fixture
def own_postgresql():
    """One that the test may crash."""
    server = PostgreSQL()
    yield server
    server.close()


@pytest.fixture
def servers_folder(tmp_path):
    """For a harness that starts its own servers."""
    return tmp_path
