from datetime import UTC, date, datetime, timedelta

import icalendar
from django.utils import timezone

from tests.events import Day
from tests.tournaments.public.reading import text
from tournaments.actions import events, sections
from tournaments.addresses import url_of


def feed(client, club):
    response = client.get(url_of("calendar", club))
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return {str(item["summary"]): item for item in icalendar.Calendar.from_ical(response.content).walk("VEVENT")}


def test_rounds_are_on_the_halls_clock_and_keep_their_identity_when_they_move(make, client, club, settings):
    settings.TIME_ZONE = "Europe/Berlin"
    times = {"1": "2099-03-07T10:00", "2": "2099-07-07T10:00", "3": "2099-07-08", "4": "2099-07-09"}
    day = make(2, planned_rounds=3, round_times=times)
    before = feed(client, club)
    assert {summary: item.start for summary, item in before.items()} == {
        "Winter Open: Round 1": datetime(2099, 3, 7, 9, tzinfo=UTC),
        "Winter Open: Round 2": datetime(2099, 7, 7, 8, tzinfo=UTC),
        "Winter Open: Round 3": date(2099, 7, 8),
    }
    day.set(round_times=times | {"1": "2099-03-08T10:00"})
    assert [item["uid"] for item in feed(client, club).values()] == [item["uid"] for item in before.values()]


def test_sections_share_a_round_unless_their_times_differ(make, client, club):
    day = make(2, planned_rounds=2, round_times={"1": "2099-03-07T10:00", "2": "2099-03-07T15:00"})
    juniors = Day(sections.add_section(day.event, day.by, "Juniors", like=day.section), day.by)
    juniors.set(round_times={"1": "2099-03-07T10:00", "2": "2099-03-07T13:00"})
    rounds = ["Round 1", "Round 2 (Juniors)", "Round 2 (Open)"]
    assert list(feed(client, club)) == [f"Winter Open: {each}" for each in rounds]
    assert "Round 2 (Juniors) Sat 7 Mar, 13:00" in text(client.get(url_of("public_club", club)))


def test_an_event_without_round_times_takes_its_days_and_its_words_stay_text(make, client, club):
    name = "Blitz, pizza; END:VEVENT \\n " + "é" * 60
    make(2, name=name).set_event(start=date(2099, 3, 7), end=date(2099, 3, 8), venue="Hall\r\nBEGIN:VEVENT")
    [item] = feed(client, club).values()
    assert (item.start, item.end) == (date(2099, 3, 7), date(2099, 3, 9))
    assert str(item["summary"]).startswith("Blitz, pizza; END:VEVENT") and str(item["url"]).startswith("http://")
    type(club).objects.update(name="Kings, Queens; Co")
    assert rb"X-WR-CALNAME:Kings\, Queens\; Co" in client.get(url_of("calendar", club)).content


def test_only_public_events_of_the_last_year_and_to_come_are_there(make, client, club):
    today = timezone.localdate()
    for name, values in {
        "Unlisted": {"visibility": "unlisted"},
        "Private": {"visibility": "private"},
        "Long ago": {"start": today - timedelta(days=400)},
        "Last month": {"start": today - timedelta(days=30)},
        "Mistyped": {"start": date.max},
    }.items():
        make(2, name=name).set_event(**values)
    removed = make(2, name="Removed")
    events.remove_event(removed.event, removed.by)
    assert list(feed(client, club)) == ["Last month"]
    assert client.get("/nobody/~calendar.ics").status_code == 404
