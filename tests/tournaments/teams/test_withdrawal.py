"""A team leaves a league in the middle of a match, and comes back."""

import pytest

from tests.state import stored
from tests.teams import TeamDay


@pytest.fixture
def day(make):
    """Aspen has won board 1 against Damson, and lost board 4 by forfeit."""
    day = TeamDay.of(make, kind="team_league")
    day.pair()
    day.keys("Aspen", "1..-")
    return day


def boards(day):
    return [board.result.code for board in day.match("Aspen", 1)]


def test_a_team_that_comes_back_plays_the_boards_that_its_leaving_forfeited(day):
    before = stored()["Game"]
    day.withdraw("Damson")
    assert boards(day) == ["1-0", "1f-0f", "1f-0f", "0f-1f"]
    day.withdraw("Damson", withdrawn=False)
    assert boards(day) == ["1-0", "open", "open", "0f-1f"]
    assert stored()["Game"] == before
    assert day.scores()["Aspen"] == 0


def test_a_result_that_was_entered_meanwhile_stays(day):
    day.withdraw("Damson")
    day.keys("Aspen", ".=", 1)
    day.withdraw("Damson", withdrawn=False)
    assert boards(day) == ["1-0", "h-h", "open", "0f-1f"]


def test_the_boards_go_to_whichever_team_is_still_there(day):
    day.withdraw("Damson")
    day.withdraw("Aspen")
    assert boards(day) == ["1-0", "0f-0f", "0f-0f", "0f-1f"]
    day.withdraw("Damson", withdrawn=False)
    assert boards(day) == ["1-0", "0f-1f", "0f-1f", "0f-1f"]


def test_the_return_can_be_undone(day):
    day.withdraw("Damson")
    before = stored()
    day.withdraw("Damson", withdrawn=False)
    day.undo()
    assert stored() == before
