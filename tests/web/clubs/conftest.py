import uuid

import pytest

from tests.fixtures.api import Api
from tests.leagues.league import League
from tests.web.clubs.organiser import log_in


@pytest.fixture
def username():
    """The browser tests share one server."""
    return f"olga-{uuid.uuid4().hex[:8]}"


@pytest.fixture
def league(site, username):
    return League(Api(site), username)


@pytest.fixture
def organiser(phone, league, username):
    log_in(phone, username)
    return phone
