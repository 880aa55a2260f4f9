import pytest

from tests.leagues.friends import Phone
from tests.leagues.league import League


@pytest.fixture
def league(api):
    """Olga's club, with a season of Thousand."""
    return League(api)


@pytest.fixture
def rival(api):
    return League(api, "rita")


@pytest.fixture
def phone(db):
    return Phone()
