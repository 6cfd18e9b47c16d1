"""Settings hold for all sections unless the director says otherwise."""

from datetime import date

import pytest

from tests.events import Day, entrants
from tests.state import stored
from tests.tournaments.settings.test_settings import form_on
from tournaments.actions import play_offs, sections
from tournaments.actions.players import entries
from tournaments.addresses import url_of
from tournaments.domain.club.games import pace_for


def section_of(top, name, players, **settings):
    day = Day(sections.add_section(top.event, top.by, name, like=top.section), top.by)
    entries.add_entries(day.section, day.by, entrants([f"{name} {letter}" for letter in "ABCDEFGH"[:players]]))
    day.set(**settings)
    return day


@pytest.fixture
def top(make):
    return make(8)


@pytest.fixture
def juniors(top):
    return section_of(top, "Juniors", 6)


def test_rounds_times_and_time_control_hold_for_all_sections_in_one_change(top, juniors, signed_in):
    before = stored()
    typed = {"planned_rounds": "3", "time_control": "15+10", "day_1": "2027-03-06", "time_1": "10:00"}
    form_on(signed_in, top, "rounds")(name="Masters", first_board="11", **typed)
    for section in (top.section, juniors.section):
        assert (section.planned_rounds, section.time_control) == (3, "15+10")
        assert section.round_times == {"1": "2027-03-06T10:00"}
    assert (juniors.section.name, juniors.section.first_board) == ("Juniors", None)
    assert top.event.start == date(2027, 3, 6)
    assert "Changed the settings of Masters and Juniors" in signed_in.get(top.url("history")).text
    top.undo()
    assert stored() == before


def test_the_director_can_say_otherwise_and_later_make_them_alike(top, juniors, signed_in):
    form_on(signed_in, juniors, "rounds")(time_control="15+10", scope="only")
    form_on(signed_in, top, "rounds")(planned_rounds="4")
    assert (top.section.time_control, juniors.section.time_control) == ("", "15+10")
    assert "Open: Time control" in signed_in.get(juniors.url("settings")).text
    form_on(signed_in, juniors, "rounds")(scope="alike")
    assert top.section.time_control == "15+10"


def test_only_the_points_that_were_changed_are_shared(top, juniors, signed_in):
    juniors.set(scoring={"allocated_bye": "1/2"})
    form_on(signed_in, top, "points")(win="3", draw="1")
    assert juniors.section.scoring == {"allocated_bye": "1/2", "win": "3", "draw": "1"}


def test_shared_points_must_make_sense_beside_a_sections_own(top, juniors, signed_in):
    top.set(scoring={"win": "3"})
    assert "because of Juniors: A win must be worth more" in form_on(signed_in, top, "points")(draw="2").text
    assert (top.section.scoring, juniors.section.scoring) == ({"win": "3"}, {})


def test_pairing_and_tie_breaks_are_shared_but_not_who_may_enter(top, juniors, signed_in):
    form_on(signed_in, top, "pairing")(keep_apart="club")
    signed_in.post(top.url("tiebreaks"), {"code": ["PTS", "SB"], "do": "save"})
    form_on(signed_in, top, "eligibility")(rating_from="1800")
    section = juniors.section
    assert (section.keep_apart, section.tiebreaks, section.rating_from) == ("club", ["PTS", "SB"], None)


def test_a_round_robin_keeps_its_rounds_and_the_director_is_told(top, signed_in):
    quad = section_of(top, "Quad", 4, system="berger")
    form_on(signed_in, top, "rounds")(planned_rounds="5", time_control="15+10")
    assert (quad.snapshot.planned_rounds, quad.section.time_control) == (3, "15+10")
    assert "does not suit Quad, where it stays as it was: Number of rounds" in signed_in.get(top.url("settings")).text


def test_if_one_section_cannot_take_a_setting_none_does(top, juniors, signed_in):
    juniors.play(3)
    before = stored()
    refused = form_on(signed_in, top, "rounds")(planned_rounds="2", time_control="15+10")
    assert "Nothing was saved, because of Juniors: 3 rounds have been paired" in refused.text
    assert stored() == before


def test_a_play_off_keeps_its_own_pace(make, signed_in):
    top = make(4, planned_rounds=1, time_control="90+30")
    top.play()
    final = Day(play_offs.start_play_off(top.section, top.by, 2).section, top.by)
    assert "Save for" not in signed_in.get(top.url("settings")).text
    form_on(signed_in, final, "rounds")(time_control="3+2")
    form_on(signed_in, top, "rounds")(time_control="60+30")
    assert (top.section.time_control, final.section.time_control) == ("60+30", "3+2")


@pytest.mark.parametrize("typed", ["3+2 blitz", "Rapid 15+10", "15 min. + 10 sec."])
def test_a_fast_night_moves_the_fast_rating(top, signed_in, typed):
    form_on(signed_in, top, "rounds")(time_control=typed)
    assert pace_for(top.section) == "fast"


def test_a_stored_time_control_that_is_not_understood_moves_no_rating_until_it_is_answered(top, signed_in):
    top.set(time_control="180+2")
    assert pace_for(top.section) == ""
    assert "“180+2” is not understood" in signed_in.get(top.url("desk")).text
    assert "Winter Open · Open</a>: 180+2" in signed_in.get(url_of("ratings", top.event.club)).text
    assert form_on(signed_in, top, "rounds")(planned_rounds="5").status_code == 302
    assert "Is this standard, rapid or blitz?" in form_on(signed_in, top, "rounds")(time_control="300+2").text
    form_on(signed_in, top, "rounds")(pace="blitz")
    assert (top.section.time_control, pace_for(top.section)) == ("180+2 (blitz)", "fast")
    assert "not understood" not in signed_in.get(top.url("desk")).text


def test_the_boards_of_a_match_hold_for_all_sections(make, signed_in):
    top = make(0, kind="teams")
    second = Day(sections.add_section(top.event, top.by, "Division 2", like=top.section), top.by)
    form_on(signed_in, top, "teams")(boards="6")
    assert second.section.team_boards == 6
