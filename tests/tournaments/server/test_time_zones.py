"""Each club keeps its own clock, whatever the server's."""

from datetime import UTC, date, datetime

import pypdfium2
import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from crosstable import Refusal
from tournaments.actions.club import clubs
from tournaments.actions.journal import Author
from tournaments.addresses import url_of
from tournaments.domain.club import ledger
from tournaments.models import Club, Event, Section
from tournaments.server import time_zones

NOW = datetime(2031, 3, 5, 2, 30, tzinfo=UTC)  # In New York it is 21:30 on the 4th.


@pytest.fixture(autouse=True)
def late_in_new_york(settings, monkeypatch):
    settings.TIME_ZONE = "UTC"
    monkeypatch.setattr(timezone, "now", lambda: NOW)


def move(club, zone):
    clubs.edit_club(club, Author(name="Dana"), {"time_zone": zone})


@pytest.fixture
def day(club, make):
    move(club, "America/New_York")
    day = make(4)
    Event.objects.update(start=date(2031, 3, 4))
    day.pair()
    Event.objects.update(weekly=True)  # Its rounds count for the day on which they were published.
    return day


@pytest.mark.parametrize(
    ("sent", "kept"), [("Europe/Oslo", "Europe/Oslo"), ("Asia/Calcutta", "Asia/Kolkata"), ("../etc", ""), ("", "")]
)
def test_set_up_takes_the_zone_that_the_browser_sends(db, client, sent, kept):
    form = {"club": "Elm Street", "username": "Dana", "password": "correct horse battery", "time_zone": sent}
    client.post(reverse("set_up", query={"token": clubs.setup_token()}), form)
    assert Club.objects.get().time_zone == kept


def test_a_browser_sends_its_zone_for_the_first_club_and_for_another(transactional_db, visitor):
    page = visitor(timezone_id="America/Chicago")
    page.goto(reverse("set_up", query={"token": clubs.setup_token()}))
    for label, text in (("Your club's name", "Elm"), ("Your name", "Dana"), ("Password", "correct horse battery")):
        page.get_by_label(label).fill(text)
    page.get_by_role("button", name="Start").click()
    page.wait_for_url("**/manage/")
    page.goto(reverse("account"))
    page.get_by_role("link", name="Add a club").click()
    page.get_by_role("dialog").get_by_label("Name").fill("Oak")
    page.get_by_role("button", name="Add the club").click()
    page.wait_for_url("**/oak/**")
    assert list(Club.objects.values_list("time_zone", flat=True)) == ["America/Chicago"] * 2


def test_the_clubs_settings_change_its_zone_and_refuse_an_unknown_one(club, signed_in):
    def save(zone):
        form = {"name": club.name, "paper": "A4", "time_zone": zone}
        status = signed_in.post(url_of("club_settings", club), form).status_code
        return status, Club.objects.get().time_zone

    assert save("Europe/Lundon") == (422, "")
    assert save("Europe/London") == (302, "Europe/London")


def test_the_desk_shows_the_clubs_time_and_a_club_without_a_zone_the_sites(day, club, signed_in, settings):
    assert "Published 21:30" in signed_in.get(day.url("desk")).text
    assert timezone.get_current_timezone_name() == "UTC"
    move(club, "")
    settings.TIME_ZONE = "Europe/Berlin"
    assert "Published 03:30" in signed_in.get(day.url("desk")).text


def test_a_new_event_is_offered_the_clubs_today(day, club, signed_in):
    assert 'value="2031-03-04"' in signed_in.get(url_of("new_event", club)).text


def test_a_deadline_is_typed_and_shown_on_the_clubs_clock(day, signed_in, client):
    event = Event.objects.get()
    signed_in.post(day.url("sign_ups"), {"sign_up": "on", "sign_up_closes": "2031-03-04T22:00"})
    assert Event.objects.get().sign_up_closes == datetime(2031, 3, 5, 3, tzinfo=UTC)
    assert "4 Mar, 22:00" in client.get(url_of("public_event", event), follow=True).text


def test_an_events_page_keeps_the_clubs_clock(day, club, client):
    Event.objects.update(sign_up=True, sign_up_closes=datetime(2031, 3, 5, 3, tzinfo=UTC))
    event = Event.objects.get()
    assert "4 Mar, 22:00" in client.get(url_of("public_event", event)).text
    move(club, "America/Chicago")
    assert "4 Mar, 21:00" in client.get(url_of("public_event", event)).text


def test_the_calendar_gives_the_moment_of_the_halls_clock(day, club, client):
    Section.objects.update(round_times={"1": "2031-03-04T19:00"})
    assert "DTSTART:20310305T000000Z" in client.get(url_of("calendar", club)).text


def test_a_sheet_is_stamped_with_the_clubs_time(day, client):
    pdf = client.get(day.url("public_pairings") + ".pdf").content
    assert "21:30" in pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_bounded()


def test_games_count_for_the_clubs_day_whoever_asks(day, club):
    day.result("Ann", "1-0")
    assert [period.day for period in ledger.load(club).periods] == [date(2031, 3, 4)]
    move(club, "Europe/Berlin")
    assert [period.day for period in ledger.load(club).periods] == [date(2031, 3, 5)]


def test_commands_use_the_clubs_day(day, club, tmp_path):
    report = tmp_path / "report.trf"
    call_command("export_event", day.url("public_section"), output=str(report))
    lines = report.read_text().splitlines()
    assert [line.split()[1] for line in lines if line.startswith("132")] == ["31/03/04"]
    report.write_text("\n".join(["012 Undated", *(line for line in lines if line.startswith("001"))]))
    call_command("import_event", str(report))
    assert Event.objects.get(name="Undated").start == date(2031, 3, 4)


@pytest.mark.parametrize(
    ("given", "zone"), [("US/Eastern", "America/New_York"), (":Europe/Oslo", "Europe/Oslo"), ("utc", "UTC")]
)
def test_tz_may_be_an_old_name_which_the_system_lacks(monkeypatch, given, zone):
    monkeypatch.setenv("TZ", given)
    assert time_zones.of_site() == zone


@pytest.mark.parametrize("given", ["Europe/Lundon", "Europe", "GMT+2"])
def test_a_mistyped_tz_is_refused(monkeypatch, given):
    monkeypatch.setenv("TZ", given)
    with pytest.raises(Refusal, match="TZ must name a time zone"):
        time_zones.of_site()
