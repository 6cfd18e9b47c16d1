from tests.tournaments.sheets.views.conftest import one_lane  # noqa: F401
