import pytest

from tests.tournaments.club.stories import Life


@pytest.fixture
def life(club, director, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path  # For a file of erased ids of its own.
    return Life(club, director)
