import re
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from tests.browser import accessibility_faults, overflows
from tests.events import Day
from tests.state import stored
from tests.tournaments.sign_ups.visitors import Phone, approve, open_event
from tournaments.actions import sections
from tournaments.actions.play_offs import start_play_off
from tournaments.actions.players import entries
from tournaments.addresses import url_of
from tournaments.domain.attendance import attendance_code
from tournaments.domain.sign_ups.places import SignUpPlaces
from tournaments.views.public import rate_limits


def said(day, name, number):
    return attendance_code(day.snapshot, day.entry(name).id, number)


def test_a_player_checks_in_and_books_byes_within_the_limit(make):
    day = make(6, planned_rounds=4, max_byes=1)
    ann = Phone.of(day, "Ann")
    words = ("1:present", "2:half", "3:half", "3:zero")
    assert [ann.post(word=word).status_code for word in words] == [302, 302, 422, 302]
    assert [said(day, "Ann", number) for number in (1, 2, 3)] == ["present", "half", "zero"]
    day.play(2)
    assert day.out()["Ann"] == ("half_bye", "requested")


def test_a_player_cannot_say_what_is_the_directors_to_say(make):
    day = make(6, planned_rounds=4)
    day.pair()
    day.say("Ann", 3, "full")
    before = stored()
    for word in ("1:zero", "2:full", "2:excused", "3:present", "3:", "4:half", "5:zero", "0:", "x", "9" * 30):
        assert Phone.of(day, "Ann").post(word=word).status_code == 422, word
    assert stored() == before


def test_on_a_club_night_they_are_here_or_away_but_not_here_for_next_week(make):
    day = make(4, kind="weekly")
    for name, code in {"Ann": "present", "Ben": "present", "Cy": "excused"}.items():
        Phone.of(day, name).post(word=f"1:{code}")
    assert day.pair() == [("Ann", "Ben")]
    assert (day.out()["Cy"].reason, day.out()["Dan"].reason) == ("excused", "unexcused")
    assert Phone.of(day, "Dan").post(word="2:present").status_code == 422
    day.finish()
    assert "I'm away this week" in Phone.of(day, "Dan").reads()


def test_nobody_checks_in_before_the_day(make):
    day = make(4)
    day.set_event(start=timezone.localdate() + timedelta(days=1))
    assert "I'm here" not in Phone.of(day, "Ann").reads()
    assert Phone.of(day, "Ann").post(word="1:present").status_code == 422


def test_a_player_withdraws_from_a_swiss_but_not_from_a_schedule_that_has_begun(make):
    swiss, schedule = make(6), make(4, kind="round_robin", name="All-play-all")
    for day in (swiss, schedule):
        day.pair()
        Phone.of(day, "Ann").post(withdraw="")
    assert swiss.entry("Ann").withdrawn and swiss.board("Ann") and not schedule.entry("Ann").withdrawn
    assert Phone.of(swiss, "Ann").post(word="2:present").status_code == 422
    swiss.undo()
    assert not swiss.entry("Ann").withdrawn


def test_only_their_own_published_game_can_be_reported_and_only_if_the_event_allows_it(make):
    def reports():
        return re.findall(r'href="(/report/[^"]+)"', Phone.of(day, "Ann").get().text)

    day = make(4)
    day.set_event(reporting="accept")
    day.draft()
    assert not reports() and "Cy" not in Phone.of(day, "Ann").reads()
    day.publish()
    day.set_event(reporting="off")
    assert not reports()
    day.set_event(reporting="accept")
    [address] = reports()
    Client().post(address, {"result": "1-0"})
    assert day.scores()["Ann"] == 1 and not reports()


def test_a_link_follows_a_re_entry_and_a_new_one_voids_all_the_old(make, signed_in):
    day = open_event(make, 3)
    first = Phone.signing_up(day, "Zed")
    approve(signed_in, day)
    second = Phone.of(day, "Zed")
    day.play()
    sections.move_entry(day.entry("Zed"), day.by, day.section, "zero_bye")
    first.post(word="2:zero")
    assert said(day, "Zed", 2) == "zero"
    dialog = signed_in.post(url_of("player_link", day.event, day.entry("Zed").id))
    new = Phone(re.search(r"/entry/[-\w]+", dialog.text)[0])
    assert [phone.get().status_code for phone in (first, second, new)] == [404, 404, 200]
    assert first.post(withdraw="").status_code == 404


def test_a_link_follows_its_player_into_a_play_off_which_takes_no_place_from_the_cap(make):
    day = open_event(make, 4, planned_rounds=1, capacity=5)
    day.play()
    start_play_off(day.section, day.by, 2)
    Day(day.snapshot.play_off.section, day.by).pair()
    assert "against Ben" in Phone.of(day, "Ann").reads()
    assert SignUpPlaces.of(day.event).left == 1


def test_a_link_is_never_stored_and_opens_nothing_when_altered_removed_or_private(make, colleague):
    day = make(3)
    ann, ben = Phone.of(day, "Ann"), Phone.of(day, "Ben")
    mixed = Phone(ann.link[:-18] + ben.link[-18:])
    responses = [ann.get(), ann.post(word="1:zero"), ann.post(word="x"), mixed.get(), Phone("/entry/a").get()]
    assert [response.status_code for response in responses] == [200, 302, 422, 404, 404]
    assert all("no-store" in response["Cache-Control"] for response in responses)
    assert colleague("helper").get(url_of("player_link", day.event, day.entry("Ann").id)).status_code == 403
    entries.remove_entry(day.entry("Ben"), day.by)
    assert ben.get().status_code == 404
    day.set_event(visibility="private")
    assert ann.get().status_code == 404


def test_one_restless_phone_is_stopped_and_the_next_on_the_same_address_is_not(make):
    day = make(2)
    ann = Phone.of(day, "Ann")
    [entry] = day.ids("Ann")
    for _ in range(29):
        rate_limits.count(rate_limits.CHANGES_BY_LINK, entry)
    assert [ann.post(word="1:present").status_code for _ in range(2)] == [302, 429]
    assert Phone.of(day, "Ben").post(word="1:present").status_code == 302


def test_from_the_form_to_a_reported_result_on_a_phone(make, desk, visitor):
    day = make(3, planned_rounds=4)
    day.set_event(reporting="accept")
    director, phone = desk(), visitor()
    director.goto(day.url("settings"))
    director.get_by_role("link", name="Sign-up").click()
    director.get_by_label("Take sign-ups").check()
    director.get_by_label("Sign-up closes").fill("2999-01-01T18:00")
    director.get_by_role("button", name="Save").click()
    director.get_by_text("Nobody is waiting").wait_for()

    phone.goto(url_of("public_event", day.event))
    phone.get_by_role("link", name="Sign up").click()
    assert (overflows(phone), accessibility_faults(phone)) == (False, [])
    phone.get_by_label("Name", exact=True).fill("Zed")
    phone.get_by_label("Round 2").check()
    phone.get_by_role("button", name="Sign up").click()
    phone.get_by_text("Waiting for approval").wait_for()

    director.reload()
    director.get_by_role("button", name="Approve the ticked").click()
    director.get_by_text("Approved the sign-up of Zed").wait_for()
    phone.evaluate("dispatchEvent(new Event('online'))")  # Spares the wait for its next poll.
    phone.get_by_role("button", name="I'm here").click()
    phone.get_by_text("You are checked in").wait_for()
    assert (said(day, "Zed", 1), said(day, "Zed", 2)) == ("present", "half")

    day.pair()
    phone.reload()
    assert (overflows(phone), accessibility_faults(phone)) == (False, [])
    phone.get_by_role("link", name="Report result").click()
    phone.get_by_label("Zed won").check()
    phone.get_by_role("button", name="Report result").click()
    phone.get_by_text("The result is in").wait_for()
    assert day.scores()["Zed"] == 1
