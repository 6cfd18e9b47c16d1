import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, accessibility_faults, overflows
from tests.tournaments.people.test_names import SEARCHES
from tournaments.people.entrant import Entrant
from tournaments.people.known import people

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_filter_in_the_page_finds_what_the_server_finds(life, desk):
    page = desk()
    page.goto(life.url("members"))
    script = page.locator("script[src*='manage']").first.get_attribute("src").replace("manage", "fold")
    check = "([script, cases]) => import(script).then(({ matches }) => cases.map(([q, text]) => matches(q, text)))"
    assert page.evaluate(check, [script, SEARCHES]) == [found for _typed, _name, found in SEARCHES]


def test_a_doubt_is_answered_and_the_entry_split_off_again_on_a_phone(life, desk):
    life.game(Entrant("John Smith", 1900), "Ann")
    day, page = life.event([Entrant("John Smith", 900), Entrant("Ben")]), desk(PHONE)
    page.goto(day.url("players"))
    page.get_by_role("link", name="Say who is who").click()
    page.get_by_label("This is John Smith").check()
    assert not overflows(page) and not accessibility_faults(page)
    page.get_by_role("button", name="Save the answers").click()
    expect(page.get_by_text("Nobody is in doubt.")).to_be_visible()
    assert people(life.club_id).filter(name="John Smith").count() == 1
    page.goto(day.url("players"))
    page.get_by_role("link", name="John Smith").click()
    page.get_by_role("link", name="This is someone else").click()
    page.get_by_role("button", name="Make them two people").click()
    expect(page.get_by_text("Said that John Smith is someone else.")).to_be_visible()
    assert people(life.club_id).filter(name="John Smith").count() == 2


def test_guests_are_shown_in_the_picker_when_asked_for(life, desk):
    life.event([Entrant("Ann Lee"), Entrant("Gus Stranger", status="guest")])
    day, page = life.event([]), desk()
    page.goto(day.url("players"))
    page.get_by_role("link", name="Choose members").click()
    page.get_by_role("link", name="Show guests and former members too").click()
    page.get_by_label("Gus Stranger").check()
    page.get_by_role("button", name="Add those ticked").click()
    expect(page.get_by_role("link", name="Gus Stranger")).to_be_visible()
