import re
from html import unescape

import pypdfium2

from tests.browser import PHONE, accessibility_faults, overflows
from tournaments.sheets.registry import SHEETS


def sheets_offered(page):
    return list(dict.fromkeys(re.findall(r"/sheets/([a-z-]+)\.pdf", page.text)))


def test_the_menu_offers_the_few_sheets_wanted_now(make, signed_in):
    day = make(4, planned_rounds=2)
    assert sheets_offered(signed_in.get(day.url("history"))) == ["check-in", "entries"]
    day.play()
    day.pair()
    page = signed_in.get(day.url("history"))
    assert sheets_offered(page) == ["pairings", "pairings-by-name", "slips", "standings"]
    assert "standings.pdf?round=1" in page.text
    day.finish()
    assert sheets_offered(signed_in.get(day.url("history"))) == ["standings", "crosstable", "rating-report"]


def test_all_sheets_offers_every_sheet_in_forms_that_open(make, signed_in):
    day = make(6)
    day.play()
    day.draft()
    for number, shared in ((1, 4), (2, 2)):
        page = signed_in.get(day.url("sheets", round=number))
        assert set(sheets_offered(page)) == {key for key, sheet in SHEETS.items() if sheet.suits(day.snapshot)}
        addresses = [unescape(each) for each in re.findall(r'"(/[^"]+\.(?:csv|json|txt)(?:\?[^"]*)?)"', page.text)]
        assert {signed_in.get(address).status_code for address in addresses} == {200}
        assert sum(not address.startswith("/manage/") for address in addresses) == 3 * shared


def test_an_unknown_sheet_or_form_is_not_found(make, signed_in):
    day = make(4)
    for key, form in (("brackets", "pdf"), ("entries", "exe"), ("slips", "csv")):
        assert signed_in.get(day.url("sheet", key, form)).status_code == 404


def test_a_table_is_copied_with_one_click_even_without_the_clipboard_interface(make, desk):
    day = make(4, tiebreaks=["PTS"])
    day.play()
    page = desk(PHONE, permissions=["clipboard-read", "clipboard-write"])
    page.goto(day.url("sheets"))
    assert not overflows(page) and not accessibility_faults(page)
    page.evaluate("window.board = navigator.clipboard")
    for name, heading in (("Standings", "Rank\tName\tRating\tPoints\n1\tAnn"), ("Results", "Board\tWhite\tResult")):
        line = page.get_by_role("listitem").filter(has=page.get_by_role("link", name=name, exact=True))
        line.get_by_text("Other forms").click()
        line.get_by_role("button", name="Copy as text").click()
        line.get_by_role("button", name="Copied").wait_for()
        assert page.evaluate("board.readText()").startswith(heading)
        page.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined, configurable: true})")


def test_a_browser_prints_the_page_that_stands_in_for_a_pdf_with_the_same_breaks(make, desk, no_pango):
    day = make(100)
    day.pair()
    page = desk(PHONE)
    page.goto(day.url("sheet", "pairings-by-name", "pdf"))
    page.get_by_text("install Pango").wait_for()
    assert not overflows(page) and not accessibility_faults(page)
    printed = [
        each.get_textpage().get_text_range() for each in pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    ]
    assert [re.findall(r"Page \d of \d", text) for text in printed] == [[f"Page {each} of 3"] for each in (1, 2, 3)]
    assert "Pango" not in printed[0]
