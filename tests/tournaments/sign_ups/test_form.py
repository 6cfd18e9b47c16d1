from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.events import Day
from tests.tournaments.public.reading import all_pages, text
from tests.tournaments.sign_ups.visitors import Phone, approve, open_event, send
from tournaments.actions import sections
from tournaments.addresses import url_of
from tournaments.models import Change, SignUp
from tournaments.views.public import rate_limits


def test_an_event_has_no_form_until_it_is_switched_on_and_a_private_one_never(make, client):
    day = make(2)
    form, page = url_of("sign_up", day.event), url_of("public_event", day.event)
    assert (client.get(form).status_code, send(day, "Zed").status_code) == (404, 404)
    assert form not in client.get(page).text
    day.set_event(sign_up=True)
    assert form in client.get(page).text and "no-store" in client.get(form)["Cache-Control"]
    day.set_event(visibility="private")
    assert (client.get(form).status_code, send(day, "Zed").status_code) == (404, 404)


def test_nothing_of_a_sign_up_is_public_or_in_the_history_and_it_is_no_entry_yet(make, client):
    day = open_event(make, 2)
    phone = Phone.signing_up(day, "Zed Hidden", email="zed@example.org")
    assert "Waiting for approval" in phone.reads() and len(day.snapshot.entries) == 2
    assert not any("Zed" in client.get(address).text for address in [*all_pages(day), url_of("sign_up", day.event)])
    assert "zed" not in str(list(Change.objects.values())).lower()


def test_the_waiting_list_moves_up_by_itself_when_anyone_withdraws(make, client):
    day = open_event(make, 2, capacity=3)
    assert "Places left 1 of 3" in text(client.get(url_of("sign_up", day.event)))
    xan, yan, zed = (Phone.signing_up(day, name) for name in ("Xan", "Yan", "Zed"))
    assert "Join the waiting list" in client.get(url_of("sign_up", day.event)).text
    assert "Waiting for approval" in xan.reads() and "Number 2 on the waiting list" in zed.reads()
    xan.post(withdraw="")
    assert "Waiting for approval" in yan.reads() and "Number 1 on the waiting list" in zed.reads()
    day.withdraw("Ann")
    assert "Waiting for approval" in zed.reads()


def test_the_form_closes_at_its_time_though_nothing_else_has_changed(make, client, monkeypatch):
    day = open_event(make, 2)
    closes = timezone.now() + timedelta(hours=1)
    day.set_event(sign_up_closes=closes)
    assert "Sign-up is open" in client.get(url_of("public_event", day.event)).text
    monkeypatch.setattr(timezone, "now", lambda: closes)
    assert "Sign-up is open" not in client.get(url_of("public_event", day.event)).text
    assert "Sign-up has closed" in send(day, "Zed").text and not SignUp.objects.exists()


def test_only_sections_that_can_take_a_newcomer_are_offered_with_their_limits(make, client):
    day = open_event(make, 4, system="berger", planned_rounds=None)
    for name, limits in (("Minor", {"rating_under": 1600}), ("Infants", {"grade_to": 2})):
        Day(sections.add_section(day.event, day.by, name), day.by).set(**limits)
    day.pair()
    form = text(client.get(url_of("sign_up", day.event)))
    assert "Section Minor (rated 1599 or less) Infants (in grade K–2)" in form
    assert "takes no more players" in send(day, "Zed").text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": " "}, "required"),
        ({"name": "?!"}, "needs a letter"),
        ({"name": "x" * 101}, "at most 100"),
        ({"name": "a\0b"}, "Null"),
        ({"rating": "99999"}, "99999"),
        ({"email": "zed"}, "valid email"),
        ({"birth": "2999"}, "Write a year"),
        ({"byes": [1, 2]}, "1 bye at most"),
        ({"byes": [5]}, "not one of the available"),
        ({"section": "nonsense"}, "sections have changed"),
    ],
)
def test_bad_input_is_refused_with_its_cause(make, fields, cause):
    response = send(open_event(make, max_byes=1), **{"name": "Zed", **fields})
    assert (response.status_code, cause in text(response), SignUp.objects.count()) == (422, True, 0)


def test_a_form_sent_twice_gives_one_link_but_going_back_for_a_sibling_gives_another(make):
    day = open_event(make)
    first, again, sibling = (Phone.signing_up(day, name, once="k" * 32).link for name in ("Yan", "Yan", "Zed"))
    assert first == again != sibling and SignUp.objects.count() == 2


def test_one_address_has_room_for_a_hall_and_beyond_that_holds_up_nobody_else(make, monkeypatch):
    day = open_event(make)
    for _ in range(599):
        rate_limits.count(rate_limits.SIGN_UPS_BY_ADDRESS, "192.0.2.1")
    assert [send(day, name).status_code for name in ("Xan", "Yan")] == [302, 429]
    assert send(day, "Zed", address="192.0.2.2").status_code == 302
    monkeypatch.setattr("tournaments.actions.sign_ups.MOST_PENDING", 2)
    assert "Too many sign-ups" in send(day, "Wes", address="192.0.2.3").text


def test_what_strangers_type_stays_text(make, signed_in):
    day, mark = open_event(make), '<i id="x">%(x)s{{ x }}'
    phone = Phone.signing_up(day, mark, club=mark, note=mark, phone=mark)
    pages = [
        phone.get(),
        signed_in.get(day.url("sign_ups")),
        signed_in.get(day.url("history")),
        approve(signed_in, day),
    ]
    assert all("&lt;i id=" in page.text and "<i id=" not in page.text for page in pages)


def test_another_site_cannot_send_the_form(make):
    day = open_event(make)
    sent = Client(enforce_csrf_checks=True).post(
        url_of("sign_up", day.event), {"name": "Zed", "section": day.section_id}
    )
    assert sent.status_code == 403


def test_the_closing_time_is_typed_and_shown_on_the_halls_clock(make, signed_in, settings):
    settings.TIME_ZONE = "America/New_York"
    day = make(2)
    signed_in.post(day.url("sign_ups"), {"sign_up": "on", "sign_up_closes": "2099-01-31T18:00"})
    assert day.event.sign_up_closes == datetime(2099, 1, 31, 23, tzinfo=UTC)
    assert 'value="2099-01-31T18:00"' in signed_in.get(day.url("sign_ups")).text
    assert "31 Jan 2099, 18:00" in signed_in.get(url_of("sign_up", day.event)).text
    assert signed_in.post(day.url("sign_ups"), {"sign_up_closes": "9999-12-31T23:59"}).status_code == 422
