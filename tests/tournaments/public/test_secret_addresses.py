"""An unlisted event: its address cannot be guessed, and nothing that is listed tells of it."""

import json
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.events import Day
from tests.tournaments.access.test_every_route import addresses, routes, things_of
from tests.tournaments.exchange.archive.test_import import bring, elsewhere
from tests.tournaments.exchange.stories import exported
from tournaments.access.private_links import link_path
from tournaments.access.report_links import report_path
from tournaments.actions.club import clubs, seasons
from tournaments.actions.club.repeating import repeat_event
from tournaments.actions.exchange.archive import Choice
from tournaments.actions.secret_addresses import renew_address
from tournaments.addresses import is_public_route, url_of
from tournaments.models import Event, Season


def link(day):
    return url_of("public_event", day.event)


def guess(day):
    return f"/{day.event.club.slug}/{day.event.slug}/"


def status(address):
    return Client().get(address).status_code


def is_secret(day):
    return (status(link(day)), status(guess(day))) == (200, 404)


def of_the_last_release(day, visibility):
    Event.objects.filter(pk=day.event.id).update(visibility=visibility, secret_slug="")
    return day


def as_format_1(data):
    archive = json.loads(data)
    del archive["tables"]["event"][0]["secret_slug"]
    return json.dumps(archive | {"version": 1}).encode()


@pytest.fixture
def school(make):
    return make(4, name="School Cup", kind="school")


def test_a_school_tournament_starts_unlisted_at_an_address_of_its_own(school, make):
    assert school.event.visibility == "unlisted" and is_secret(school)
    assert re.fullmatch(r"/[a-z-]+/[a-z0-9]{16}/", link(school))
    assert link(make(4, name="School Cup", kind="school")) != link(school)
    assert link(make(4)).endswith("/winter-open/")


def test_every_public_route_of_an_event_takes_its_public_address():
    for name, parts in routes():
        if "event" in parts:
            address = reverse(
                name,
                kwargs=dict.fromkeys(parts, "1")
                | {part: value for part, value in (("key", "pairings"), ("format_", "csv")) if part in parts},
            )
            assert is_public_route(name) != address.startswith("/manage/"), name


def test_a_guess_is_answered_like_an_event_that_does_not_exist(school, client, signed_in):
    things = things_of(school)
    school.set_event(sign_up=True)
    guessed, missing = addresses(things), addresses(things | {"event": "no-such-event"})
    real = addresses(things | {"event": school.event.secret_slug})
    for name in (name for name, parts in routes() if "event" in parts and is_public_route(name)):
        for visitor in (Client(), signed_in):
            one, other = visitor.get(guessed[name]), visitor.get(missing[name])
            assert one.status_code == 404
            assert (one.content, dict(one.headers)) == (other.content, dict(other.headers)), name
        page = Client().get(real[name])
        assert page.status_code == 404 or page["X-Robots-Tag"] == "noindex", name
        assert guess(school) not in page.text, name


def test_no_listed_page_names_or_links_it(school, make):
    things, club = things_of(school), school.event.club
    listed = make(4, name="Listed Open")
    listed.play()
    school.finish()
    for day in (school, listed):
        day.set_event(start=timezone.localdate() + timedelta(days=3), sign_up=True)
    clubs.edit_club(club, school.by, {"public_members": True})
    weights = {school.section.id: "1", listed.section.id: "1"}
    things["season"] = seasons.create(Season, club, school.by, {"name": "Both", "weights": weights}).slug
    things["member"] = listed.entry("Ann").member_id
    parts = dict(routes())
    pages = [
        Client().get(url, {"show": show}, follow=True).text
        for name, url in addresses(things).items()
        if "event" not in parts[name] and not url.startswith("/manage/")
        for show in ("games", "events")
    ]
    assert sum("Listed Open" in page for page in pages) >= 8
    for page in pages:
        assert not re.search(f"School Cup|school-cup|{school.event.secret_slug}|{school.event.id}", page)


@pytest.mark.parametrize("stored_before", [False, True])
def test_a_switch_in_mid_event_stops_the_old_address_and_says_so(make, signed_in, stored_before):
    day = of_the_last_release(make(4), "public") if stored_before else make(4)
    day.pair()
    form = {"name": "Winter Open", "start": day.event.start, "visibility": "unlisted"}
    page = signed_in.post(day.url("settings", group="event"), form, follow=True).text
    assert is_secret(day) and link(day) in page and "print the QR codes again" in page
    day.undo()
    assert link(day) == guess(day) and status(link(day)) == 200


def test_what_was_printed_still_works_once_the_event_is_public(school):
    printed = link(school)
    school.set_event(visibility="public")
    assert (status(printed), status(guess(school))) == (200, 200)
    assert printed not in Client().get(url_of("public_club", school.event.club)).text
    school.set_event(visibility="private")
    assert (status(printed), status(guess(school))) == (404, 404)
    school.set_event(visibility="unlisted")
    assert link(school) == printed and is_secret(school)


def test_an_event_of_the_last_release_keeps_its_address_until_it_is_renewed(make, signed_in):
    day = of_the_last_release(make(4), "unlisted")
    day.set_event(visibility="unlisted", venue="Hall")
    assert link(day) == guess(day) and status(link(day)) == 200
    assert "can be guessed" in signed_in.get(day.url("settings", group="event")).text
    renew_address(day.event, day.by)
    assert is_secret(day)
    day.undo()
    assert status(guess(day)) == 200


def test_a_renewal_stops_the_old_address_and_can_be_undone(school, signed_in):
    old, dialog = link(school), url_of("renew_address", school.event)
    assert "QR codes" in signed_in.get(dialog).text and link(school) == old
    assert "The old one no longer works" in signed_in.post(dialog, follow=True).text
    new = link(school)
    assert status(old) == 404 and is_secret(school)
    school.undo()
    assert (status(old), status(new)) == (200, 404)


def test_only_an_unlisted_event_is_renewed(make, signed_in):
    assert "Only an unlisted event" in signed_in.post(url_of("renew_address", make(4).event)).text


def test_slips_private_links_and_a_second_desk_outlive_a_renewal(school, colleague):
    school.set_event(reporting="accept")
    school.pair()
    first, second = school.snapshot.boards[1]
    slip, private, desk = report_path(first.id), link_path(school.entry("Ann")), school.url("result")
    renew_address(school.event, school.by)
    Client().post(slip, {"result": "1-0"})
    colleague("helper").post(desk, {"game": second.id, "result": "0-1", "seen": "open", "round": 1})
    assert [board.result.code for board in school.snapshot.boards[1]] == ["1-0", "0-1"]
    assert link(school) in Client().get(private).text


def test_export_event_takes_either_address(school, tmp_path):
    for number, address in enumerate((guess(school), link(school), school.url("public_standings"))):
        call_command("export_event", address, "--output", str(tmp_path / f"{number}.trf"))
        assert "School Cup" in (tmp_path / f"{number}.trf").read_text()


def test_a_repeated_event_has_an_address_of_its_own(make):
    day = of_the_last_release(make(4), "unlisted")
    again = Day(repeat_event(day.event, day.by, "Second", day.event.start), day.by)
    third = Day(repeat_event(again.event, day.by, "Third", day.event.start), day.by)
    assert is_secret(again) and is_secret(third) and link(again) != link(third)


def test_a_public_school_tournament_is_repeated_unlisted(school):
    of_the_last_release(school, "public")
    assert is_secret(Day(repeat_event(school.event, school.by, "Next year", school.event.start), school.by))


def test_an_archive_takes_the_address_along(make, club):
    def run():
        day = make(4, kind="school")
        return exported(day, "archive"), link(day), day.by

    data, address, by = elsewhere(run)
    assert link(bring(club, data, by)) == address and status(address) == 200


@pytest.mark.parametrize("name_is_taken", [False, True])
def test_an_archive_of_format_1_keeps_its_address_if_that_is_free(make, club, name_is_taken):
    data = as_format_1(elsewhere(lambda: exported(make(4, kind="school"), "archive")))
    other = make(4, name="Winter Open" if name_is_taken else "Other")
    day = bring(club, data, other.by)
    assert is_secret(day) == name_is_taken and status(link(day)) == 200


def test_a_copy_never_has_the_address_of_its_original_nor_one_that_can_be_guessed(make, club):
    day = of_the_last_release(make(4), "unlisted")
    renew_address(day.event, day.by)
    copy = bring(club, exported(day, "archive"), day.by, Choice.COPY)
    for _undo_and_redo in range(3):
        assert is_secret(copy) and link(copy) != link(day)
        copy.undo()


def test_an_old_archive_does_not_bring_a_renewed_address_back(school, club):
    data, old = exported(school, "archive"), link(school)
    renew_address(school.event, school.by)
    new = link(school)
    bring(club, data, school.by, Choice.REPLACE)
    assert (status(old), status(new)) == (404, 200)


def test_an_update_brings_a_renewal_made_elsewhere(school, club):
    def run():
        renew_address(school.event, school.by)
        return exported(school, "archive"), link(school)

    old, (data, new) = link(school), elsewhere(run)
    bring(club, data, school.by, Choice.UPDATE)
    assert (status(old), status(new)) == (404, 200)
