"""Waiting for a sheet, and what happens when it cannot be drawn."""

import threading

import pytest

from tests.tournaments.sheets.paper import BROWSER, Pdf, need_pango
from tournaments.sheets import document
from tournaments.sheets.document import Document
from tournaments.views.sheets import delivery


@pytest.fixture
def hold(own_queue, monkeypatch):
    """Keeps a lane busy until the event that it returns is set."""
    need_pango()
    monkeypatch.setattr(delivery, "PERSON_WAITS", 0)
    go_on = threading.Event()

    def keep_busy(lane):
        begun = threading.Event()

        def compose():
            begun.set()
            go_on.wait()
            return Document("", "", [])

        own_queue.start(lane, lane, "pdf", compose)
        begun.wait()
        return go_on

    yield keep_busy
    go_on.set()


@pytest.mark.long
def test_a_long_sheet_shows_progress_while_results_and_short_sheets_go_on(
    make, signed_in, own_queue, hold, monkeypatch
):
    monkeypatch.setattr(delivery, "LONG", 200)
    monkeypatch.setattr(document, "_BATCH", 1)
    day = make(8)
    day.pair()
    go_on = hold(own_queue.long)
    waiting = signed_in.get(day.url("sheet", "scoresheets", "pdf"), headers=BROWSER)
    assert waiting.status_code == 202 and "<progress" in waiting.text
    day.wins("Ann")
    day.edit("Ann", name="Anna")
    assert "1–0" in Pdf(signed_in.get(day.url("sheet", "pairings", "pdf"))).text
    go_on.set()
    # It is the sheet that was begun, not one started afresh for every result.
    printed = Pdf(signed_in.get(waiting["Refresh"].split("url=")[1]))
    assert len(printed.pages) == 4 and "Page 4 of 4" in printed.texts[3] and "Anna" not in printed.text


@pytest.mark.long
def test_the_public_can_fill_only_its_own_queue(make, client, signed_in, own_queue, hold):
    day = make(6)
    day.play(3)
    go_on = hold(own_queue.public)
    keys = ("pairings", "standings", "crosstable")
    addresses = [day.url("public_file", key, "pdf", round=number) for key in keys for number in (1, 2, 3)]
    answers = [client.get(address, headers=BROWSER) for address in (*addresses, addresses[0] + "&again=1")]
    assert [answer.status_code for answer in answers] == [202] * 8 + [503, 202]
    assert not any("ETag" in answer for answer in answers)
    assert "Ann" in Pdf(signed_in.get(day.url("sheet", "pairings", "pdf"))).text
    go_on.set()
    assert "Ann" in Pdf(client.get(addresses[7])).text


def test_when_enough_requests_are_waiting_the_next_is_told_to_come_back(make, client, own_queue, hold, monkeypatch):
    hold(own_queue.public)
    monkeypatch.setattr(delivery, "PUBLIC_SEATS", threading.Semaphore(0))
    answer = client.get(make(4).url("public_file", "standings", "pdf"))
    assert (answer.status_code, answer["Retry-After"]) == (503, "5")


def test_a_sheet_is_drawn_once_until_something_changes(make, signed_in, own_queue, hold):
    day = make(4)
    address = day.url("sheet", "entries", "pdf")
    first = signed_in.get(address)
    hold(own_queue.short)
    assert signed_in.get(address, headers=BROWSER).content == first.content
    day.add("Zed")
    assert signed_in.get(address, headers=BROWSER).status_code == 202


def test_without_pango_the_sheet_opens_as_a_page_that_says_what_to_install(make, signed_in, no_pango):
    day = make(4)
    day.pair()
    page = signed_in.get(day.url("sheet", "pairings", "pdf"))
    assert page["Content-Type"].startswith("text/html")
    assert all(words in page.text for words in ("Round 1 pairings", ">Ann<", "Page 1 of 1", "install Pango"))
    assert ">Ann<" in signed_in.get(day.url("public_file", "pairings", "pdf")).text
    picture = signed_in.get(day.url("public_file", "pairings", "png"))
    assert picture.status_code == 501 and "install Pango" in picture.text


def test_a_process_that_dies_costs_one_sheet_and_the_next_try_works(make, signed_in, weasyprint_is):
    stand_in = weasyprint_is("import os; os._exit(9)")
    address = make(4).url("sheet", "entries", "pdf")
    failed = signed_in.get(address)
    assert failed.status_code == 500 and "Try again" in failed.text
    stand_in.unlink()
    assert "Ann" in Pdf(signed_in.get(address)).text


def test_the_director_is_told_which_names_have_no_font(make, signed_in, monkeypatch):
    need_pango()
    monkeypatch.setattr(delivery, "PERSON_WAITS", 60)
    name = "Li \U0010fffd"  # Ends in a private character, which no system's fonts have.
    day = make(["Ann", name])
    told = signed_in.get(day.url("sheet", "entries", "pdf"), headers=BROWSER)
    assert told.context["names"] == [name] and "Install a font" in told.text
    assert name in signed_in.get(told.context["as_page"], headers=BROWSER).text
    assert "Ann" in Pdf(signed_in.get(told.context["anyway"], headers=BROWSER)).text
