import pytest

from tournaments.views.public import rate_limits


@pytest.fixture(autouse=True)
def nothing_counted_yet():
    rate_limits.limiter.cache_clear()
