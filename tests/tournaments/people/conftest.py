import pytest

from tests.tournaments.club.stories import Life


@pytest.fixture
def life(club, director):
    return Life(club, director)
