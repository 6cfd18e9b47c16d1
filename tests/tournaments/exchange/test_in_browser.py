from playwright.sync_api import expect

from tests.browser import PHONE, accessibility_faults, overflows
from tests.tournaments.exchange.ratings.samples import load
from tests.tournaments.exchange.test_encodings import IN_CYRILLIC, LIST, NAME, NOTICE, REPORT
from tournaments.addresses import url_of
from tournaments.models import Entry


def test_a_list_is_mended_in_its_preview_and_accepted(desk, make):
    day, page = make([]), desk(PHONE)
    page.goto(day.url("import_list"))
    page.get_by_label("Or paste the list").fill(
        "Name;Rating;Notes\nAnn Lee;10450;Elm\nBen Roy;1500;Oak\nCy Cole;abc;Oak"
    )
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#summary")).to_contain_text("2 to settle")
    assert not overflows(page) and not accessibility_faults(page)
    page.get_by_label("Notes").select_option("club")
    expect(page.get_by_role("columnheader", name="Club")).to_be_visible()
    page.get_by_label("Leave out line 4").check()
    expect(page.locator("#summary")).to_contain_text("1 left out")
    page.get_by_label("Rating on line 2").fill("1450")
    page.get_by_role("button", name="Accept the list").click()
    expect(page.locator("#notices")).to_contain_text("from a list")
    assert [(e.name, e.rating, e.club) for e in day.snapshot.entries] == [
        ("Ben Roy", 1500, "Oak"),
        ("Ann Lee", 1450, "Elm"),
    ]


def choose_file(page, content):
    page.locator("#file").set_input_files({"name": "old.txt", "mimeType": "text/plain", "buffer": content})


def test_a_preview_follows_the_choice_of_encoding(desk, make):
    day, page = make([]), desk(PHONE)
    page.goto(day.url("import_list"))
    choose_file(page, LIST)
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#summary")).to_contain_text(NOTICE)
    assert not overflows(page) and not accessibility_faults(page)
    page.get_by_label("Encoding").select_option("cp1251")
    expect(page.locator("#rows")).to_contain_text(IN_CYRILLIC)
    page.get_by_role("button", name="Accept the list").click()
    expect(page.locator("#notices")).to_contain_text("from a list")
    assert [entry.name for entry in day.snapshot.entries] == [IN_CYRILLIC]


def test_a_report_is_shown_in_each_encoding_before_it_is_imported(desk, club):
    page = desk(PHONE)
    page.goto(url_of("import_event", club))
    choose_file(page, REPORT)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text(NAME)).to_be_visible()
    assert not overflows(page) and not accessibility_faults(page)
    page.get_by_label("Encoding").select_option("cp1251")
    page.get_by_role("button", name="Read the file again").click()
    expect(page.get_by_text(IN_CYRILLIC)).to_be_visible()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("link", name="Open the event")).to_be_visible()
    assert Entry.objects.filter(name=IN_CYRILLIC).exists()


def test_a_suggestion_fills_the_form_and_another_name_does_not_keep_its_id(desk, make, club, tmp_path):
    load(club, tmp_path)
    day, page = make(2), desk()
    page.goto(day.url("players"))
    name = page.locator("#id_name")
    name.fill("okad")
    page.get_by_role("option", name="Okada, Ken").click()
    expect(page.locator("[name=fide_id]")).to_have_value("99000002")
    name.fill("ada o")
    expect(page.locator("[name=fide_id]")).to_have_value("")
    expect(page.get_by_role("option", name="Okafor, Ada")).to_be_visible()
    assert not accessibility_faults(page)
    for key in ("ArrowDown", "Enter", "Enter"):
        name.press(key)
    expect(page.locator("#notices")).to_contain_text("Okafor")
    ada = day.entry("Okafor, Ada")
    assert (ada.rating, ada.title, ada.member.fide_id, ada.member.birth) == (2104, "WFM", "99000001", "2001")
