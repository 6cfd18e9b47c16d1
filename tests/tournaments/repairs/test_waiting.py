"""A latecomer for whom there is no opponent is here, on every page."""

import pytest

from tests.tournaments.public.reading import text
from tests.tournaments.repairs.test_repairs import mend
from tournaments.actions import repairs
from tournaments.actions.players import attendance
from tournaments.addresses import url_of
from tournaments.history import describe_changes
from tournaments.tables import pairings


@pytest.fixture
def day(make):
    """Ida was down as absent from round 1, in which everyone else has a game."""
    day = make(9, planned_rounds=3)
    day.say("Ida", 1, "unexcused")
    day.pair()
    return day


def test_they_are_announced_and_listed_as_waiting(day, signed_in):
    [told] = describe_changes([mend(day, come=["Ida"])])
    assert told.sentence == "Ida has come, and waits for an opponent in round 1."
    desk = text(signed_in.get(day.url("desk")))
    assert "Waiting for an opponent: Ida" in desk.replace(" :", ":") and "Absent" not in desk
    assert "Waiting for an opponent" in text(signed_in.get(url_of("player", day.event, day.entry("Ida").id)))
    for table in (
        pairings.pairings_table(day.snapshot, public=True),
        pairings.pairings_by_name(day.snapshot, public=True),
    ):
        assert not table.notes
        assert "Waiting for an opponent" in [cell.text for cell in table.rows[-1].cells]


def test_they_are_not_offered_for_withdrawal_before_the_next_round(day, signed_in):
    mend(day, come=["Ida"])
    day.finish()
    day.say("Ann", 2, "present")
    assert "Came late, no opponent" in text(signed_in.get(day.url("desk")))
    signed_in.post(day.url("pair"), {"rounds": f"{day.section_id}:2"})
    assert day.snapshot.draft and day.scores()["Ida"] == 0 and not day.entry("Ida").withdrawn


def test_of_three_latecomers_two_are_seated_and_one_waits(day):
    day.add("Yan")
    day.add("Zed")
    [told] = describe_changes([mend(day, come=["Ida", "Yan", "Zed"])])
    assert told.sentence == "Mended round 1 to seat Ida and Yan. Zed has come, and waits for an opponent in round 1."


def test_someone_who_checked_in_but_never_came_for_their_bye_is_not_waiting(make):
    day = make(5)
    day.say("Eva", 1, "present")
    day.pair()
    repairs.forfeit(day.section, day.by, 1, day.ids("Eva"), withdraw=False)
    day.add("Zed")
    mend(day, come=["Zed"])
    assert not day.board("Eva") and attendance.no_shows(day.snapshot) == day.ids("Eva")
