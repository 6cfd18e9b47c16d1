"""Each round has its own day: in the club rating, in every report, and in the event's dates."""

import re
from datetime import UTC, date, datetime, timedelta

import pytest

from crosstable import trf
from tests.events import Day, entrants
from tests.tournaments.exchange.reports.test_national import dbf_tables, problems
from tests.tournaments.exchange.stories import exported, imported
from tests.tournaments.settings.test_settings import form_on
from tournaments.actions import events, play_offs
from tournaments.actions.journal import Author
from tournaments.domain.club.games import of_events
from tournaments.exchange.exports import FORMATS
from tournaments.models import Event
from tournaments.tables.arbiter import rating_report

FIRST, SECOND, THIRD = NIGHTS = [date(2026, 9, 3) + timedelta(weeks=weeks) for weeks in range(3)]


@pytest.fixture
def go_to(monkeypatch):
    """Sets the program's clock to noon of a day."""

    def go_to_(day):
        shift = datetime(day.year, day.month, day.day, 12, tzinfo=UTC) - datetime.now(UTC)

        class Shifted(datetime):
            @classmethod
            def now(cls, tz=None):
                return datetime.now(tz) + shift

        monkeypatch.setattr("django.utils.timezone.datetime", Shifted)

    go_to_(FIRST)
    return go_to_


def club_days(day):
    return [period.day for period in of_events([day.event])[day.event.id]]


def dates(day):
    return day.event.start, day.event.end


def play_weekly(day, go_to):
    for number, night in enumerate(NIGHTS, 1):
        go_to(night)
        for entry in day.snapshot.entries if day.event.weekly else ():
            day.say(entry.name, number, "present")
        day.play()


@pytest.mark.parametrize("kind", ["weekly", "swiss", "round_robin"])
def test_every_report_dates_a_round_as_the_club_rating_does(go_to, make, kind, tmp_path):
    day = make(4, kind=kind, planned_rounds=3)
    play_weekly(day, go_to)
    assert club_days(day) == NIGHTS
    assert dates(day) == (FIRST, THIRD)
    Event.objects.update(end=None)  # As an earlier release left it.
    day.set(time_control="75+15")

    report = trf.read(exported(day))
    assert (report.start, report.end, list(report.round_dates)) == (FIRST, THIRD, NIGHTS)
    ecf = exported(day, "ecf").decode()
    assert re.findall(r"GAME DATE=(\d\d)/09", ecf) == ["03", "03", "10", "10", "17", "17"]
    assert "#FINAL RESULT DATE=17/09/2026" in ecf
    [event], [section], _players = dbf_tables(day, tmp_path)
    assert (event["H_END_DATE"], section["S_BEG_DATE"], section["S_END_DATE"]) == ("20260917", "20260903", "20260917")
    assert b'[Date "2026.09.10"]' in FORMATS["pgn"].write(day.snapshot, 2)
    assert rating_report(day.snapshot).notes[0].startswith("3 Sep 2026 – 17 Sep 2026")


def test_the_report_page_shows_the_days(go_to, make, signed_in):
    day = make(4, planned_rounds=3)
    play_weekly(day, go_to)
    assert "Round 2 is dated 10 Sep 2026." in signed_in.get(day.url("rating_reports")).text


def test_an_event_made_ahead_begins_with_round_one_and_undo_takes_that_back(go_to, make):
    day = make(4)
    go_to(SECOND)
    day.pair()
    assert dates(day) == (SECOND, None)
    day.undo()
    assert dates(day) == (FIRST, None)


def test_an_event_typed_in_after_its_chosen_day_stays_on_it(go_to, club, director):
    by = Author(director)
    go_to(FIRST + timedelta(2))
    day = Day(events.create_event(club, by, "On paper", "swiss", entrants(6), FIRST), by)
    day.play(2)
    assert (club_days(day), dates(day)) == ([FIRST, FIRST], (FIRST, None))
    go_to(SECOND)
    day.play()
    assert (club_days(day), dates(day)) == ([FIRST, FIRST, SECOND], (FIRST, SECOND))
    assert "The day of round 2 in Open is not known." in problems(day, "ecf")


def test_a_chosen_last_day_holds_against_a_round_that_is_typed_in_late(go_to, make):
    day, sunday = make(4), FIRST + timedelta(1)
    day.set_event(end=sunday)
    day.play()
    go_to(SECOND)
    day.play()
    assert (club_days(day), dates(day)) == ([FIRST, sunday], (FIRST, sunday))


def test_club_nights_that_run_over_move_even_a_chosen_last_day(go_to, make):
    day = make(4, kind="weekly")
    day.set_event(end=SECOND)
    play_weekly(day, go_to)
    assert (club_days(day), dates(day)) == (NIGHTS, (FIRST, THIRD))


def test_the_events_dates_follow_the_days_that_are_set(go_to, make):
    day = make(8, planned_rounds=3)
    day.set(round_times={"1": "2026-10-03T10:00", "2": "2026-10-04"})
    assert dates(day) == (date(2026, 10, 3), date(2026, 10, 4))
    day.set(round_times={"1": "2026-09-26T10:00", "2": "2026-09-26T14:00"})
    assert dates(day) == (date(2026, 9, 26), None)
    day.undo()
    assert dates(day) == (date(2026, 10, 3), date(2026, 10, 4))


def test_a_chosen_last_day_stays_while_a_round_has_no_day(go_to, make):
    day = make(8, planned_rounds=3)
    day.set_event(end=THIRD)
    day.set(round_times={"1": f"{FIRST}T19:00"})
    assert dates(day) == (FIRST, THIRD)


def test_a_play_off_and_an_import_that_goes_on_have_their_own_days(go_to, make, club):
    day = make(4, planned_rounds=2)
    day.play()
    again, _warnings = imported(club, exported(day))
    go_to(SECOND)
    again.play()
    assert club_days(again) == [FIRST, SECOND]
    go_to(THIRD)
    Day(play_offs.start_play_off(again.section, again.by, 4).section, again.by).play()
    assert (club_days(again), dates(again)) == (NIGHTS, (FIRST, THIRD))


def test_the_events_dates_cannot_leave_a_round_outside(go_to, make, signed_in):
    day = make(8, planned_rounds=2, round_times={"1": str(FIRST), "2": str(THIRD)})
    save = form_on(signed_in, day, "event")
    assert "A round is set for 3 Sep 2026." in save(start=str(SECOND)).text
    assert "A round is set for 17 Sep 2026." in save(end=str(SECOND)).text
    assert dates(day) == (FIRST, THIRD)
