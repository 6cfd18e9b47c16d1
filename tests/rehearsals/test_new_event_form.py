"""The form for a new event follows what is chosen and typed."""

from playwright.sync_api import expect

from tournaments.addresses import url_of
from tournaments.models import Section


def test_the_rounds_and_the_time_control_follow_the_kind_until_they_are_typed(make, club, at):
    make(4, kind="weekly", time_control="75+15")
    hands = at(url_of("new_event", club))
    rounds, time_control = hands.page.get_by_label("Rounds", exact=True), hands.page.get_by_label("Time control")
    hands.write("Friday")
    hands.write("Ann\nBen\nCy\nDan\nEva\nFinn", "Players")
    hands.choose_kind("Round robin")
    expect(rounds).to_have_attribute("placeholder", "5")
    expect(rounds).to_be_disabled()
    hands.choose_kind("Club nights")
    expect(time_control).to_have_value("75+15")
    expect(rounds).to_have_attribute("placeholder", "12")

    hands.write("3+2 blitz", "Time control")
    hands.choose_kind("Chess tournament")
    hands.sees("Read as 3 minutes each, plus 2 seconds a move. It counts as blitz.")
    hands.write("4", "Rounds")
    hands.submit("Create the event")
    section = Section.objects.get(event__name="Friday")
    assert (section.planned_rounds, section.time_control) == (4, "3+2 blitz")
