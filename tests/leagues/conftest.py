import pytest
from django.utils import translation

from tests.leagues.league import League


@pytest.fixture
def league(api):
    """Olga's club, with a season of Thousand."""
    return League(api)


@pytest.fixture
def rival(api):
    return League(api, "rita")


@pytest.fixture(autouse=True)
def _forget_the_language():
    """A request leaves its language active in the test's thread."""
    yield
    translation.deactivate()
