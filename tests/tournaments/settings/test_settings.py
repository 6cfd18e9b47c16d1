import re
from datetime import date, timedelta
from fractions import Fraction
from html.parser import HTMLParser

import pytest
from django.utils import timezone

from pairing import SYSTEMS
from tournaments.actions import sections
from tournaments.domain.round_texts import round_time


class Fields(HTMLParser):
    """What a browser would send for a page's fields, untouched."""

    def __init__(self, page):
        super().__init__()
        self.values, self.open = {}, None
        self.feed(page[page.index("<main") :])

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if (
            tag == "input"
            and "name" in found
            and (found.get("type") not in ("checkbox", "radio") or "checked" in found)
        ):
            self.values[found["name"]] = found.get("value", "on" if "checked" in found else "")
        elif tag in ("select", "textarea"):
            self.open = found["name"]
            self.values[self.open] = ""
        elif tag == "option" and "selected" in found:
            self.values[self.open] = found["value"]

    def handle_data(self, data):
        if self.lasttag == "textarea" and self.open:
            self.values[self.open], self.open = data.removeprefix("\n"), None


def form_on(client, day, group):
    address = day.url("settings", group=group)
    shown = Fields(client.get(address).text).values
    return lambda **typed: client.post(address, shown | typed)


@pytest.mark.parametrize("group", ["rounds", "pairing", "points", "eligibility", "event", "hall"])
def test_saving_an_untouched_page_changes_nothing(make, signed_in, group):
    day = make(8, kind="weekly", round_times={"1": "2027-01-07T19:30"}, scoring={"allocated_bye": "1/2"})
    day.set_event(fee=1250, board_names={"1": "Stage"}, arbiters="Ann\nBen")
    revision = day.event.revision
    assert form_on(signed_in, day, group)().status_code == 302
    assert day.event.revision == revision


def test_points_are_read_as_people_type_them(make, signed_in):
    day = make(8)
    form_on(signed_in, day, "points")(win="3", draw="1", allocated_bye="1½", excused="0,25")
    assert (day.snapshot.scoring.win, day.snapshot.scoring.allocated_bye) == (3, Fraction(3, 2))
    assert day.section.absence_points == {"excused": "1/4"}


@pytest.mark.parametrize(
    ("group", "typed", "complaint"),
    [
        ("points", {"win": "lots"}, "Write points as a number"),
        ("points", {"draw": "2"}, "A win must be worth more"),
        ("rounds", {"planned_rounds": "1"}, "2 rounds have been paired"),
        ("rounds", {"planned_rounds": "201"}, "200"),
        ("hall", {"board_names": "Stage"}, "is not a board number"),
        ("event", {"end": "1999-01-01"}, "comes before the first"),
    ],
)
def test_a_bad_setting_is_refused_and_kept_on_the_page(make, signed_in, group, typed, complaint):
    day = make(8)
    day.play(2)
    revision = day.event.revision
    response = form_on(signed_in, day, group)(**typed)
    assert complaint in response.text
    assert typed.items() <= Fields(response.text).values.items()
    assert day.event.revision == revision


def test_round_times_take_the_day_of_the_round_before(make, signed_in):
    day = make(8)
    form_on(signed_in, day, "rounds")(day_1="2027-03-06", time_1="10:00", time_2="14:30", day_3="2027-03-07")
    assert [round_time(day.section, number) for number in range(1, 5)] == [
        "Sat 6 Mar, 10:00",
        "Sat 6 Mar, 14:30",
        "Sun 7 Mar",
        "",
    ]


def test_times_without_days_do_not_put_every_club_night_on_the_first(make, signed_in):
    day = make(8, kind="weekly")
    day.set_event(start=date(2027, 3, 4))
    form_on(signed_in, day, "rounds")(time_1="19:30", time_2="19:30", time_3="21:00", time_5="19:00")
    assert day.section.round_times == {
        "1": "2027-03-04T19:30",
        "2": "2027-03-11T19:30",
        "3": "2027-03-11T21:00",
        "5": "2027-03-25T19:00",
    }


def test_a_time_that_cannot_be_on_the_day_of_the_round_before_is_asked_about(make, signed_in):
    day = make(8)
    asked = form_on(signed_in, day, "rounds")(time_1="10:00", time_2="14:30", time_3="10:00")
    assert "Round 3 does not start later than the round before, so give it a day." in asked.text
    assert day.section.round_times == {}


def test_a_time_without_a_day_follows_the_rounds_that_were_played(make, signed_in):
    day = make(8)
    day.play(2)
    next_week = timezone.now() + timedelta(weeks=1)
    day.section.rounds.filter(number=2).update(published_at=next_week)
    form_on(signed_in, day, "rounds")(time_3="21:00")
    assert day.section.round_times == {"3": f"{timezone.localdate(next_week)}T21:00"}


def test_a_suggested_number_of_rounds_says_that_other_sections_have_their_own(make, signed_in):
    day, remark = make(8), "each section gets its own number"
    assert remark not in signed_in.get(day.url("settings")).text
    sections.add_section(day.event, day.by, "Juniors")
    assert remark in signed_in.get(day.url("settings")).text


def test_a_stale_form_keeps_the_others_change_and_says_so_when_both_changed_the_same(make, signed_in):
    day = make(8)
    save = form_on(signed_in, day, "rounds")
    day.set(time_control="5+3")
    refused = save(time_control="15+10")
    assert "Dana changed this a moment ago" in refused.text
    assert day.section.time_control == "5+3"
    save(planned_rounds="6")
    assert (day.section.time_control, day.section.planned_rounds) == ("5+3", 6)


def test_an_unknown_tie_break_code_is_refused_by_name(make, signed_in):
    day = make(8)
    response = signed_in.post(day.url("tiebreaks"), {"code": ["PTS"], "typed": "BHX", "do": "save"})
    assert "BHX" in response.context["refusal"]
    assert len(day.section.tiebreaks) > 1


def test_every_pairing_system_explains_its_settings():
    assert not [each.name for system in SYSTEMS.values() for each in system.options.declared() if not each.help]


def test_a_card_game_speaks_of_tables_and_dropping(make, signed_in):
    day = make(6, kind="cards", first_board=3)
    day.pair()
    day.withdraw("Ann")
    history = signed_in.get(day.url("history")).text
    assert "Dropped Ann after round 1." in history
    assert "First table" in history
    for url in (day.url("players"), day.url("settings"), day.url("latecomer", 1), day.url("pair_again", 1)):
        text = re.sub(r"<[^>]*>", " ", signed_in.get(url).text)
        assert not re.findall(r"(?i)\bboards?\b|withdr", text), url
