"""A name that is written from right to left keeps its direction to itself."""

import unicodedata

import pytest

from tests.tournaments.sheets.paper import Pdf
from tournaments.addresses import url_of
from tournaments.text.direction import isolate_directions

AHMAD, SARAH = "أحمد علي", "שרה כהן"

_LEFT_EDGES = """(element, pieces) => pieces.map((piece) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const at = walker.currentNode.data.indexOf(piece);
    if (at < 0) continue;
    const range = document.createRange();
    range.setStart(walker.currentNode, at);
    range.setEnd(walker.currentNode, at + 1);
    return range.getBoundingClientRect().left;
  }
})"""


def marked(html):
    return isolate_directions(html).replace("\u2067", "[").replace("\u2069", "]")


@pytest.mark.parametrize(
    ("html", "isolated"),
    [
        (f"<p>{AHMAD} 1–0 {SARAH}.</p>", f"<p>[{AHMAD}] 1–0 [{SARAH}].</p>"),
        (f"<td>{AHMAD} – {SARAH} (2)</td>", f"<td>[{AHMAD}] – [{SARAH}] (2)</td>"),
        ("<b>כהן, ג&#x27;ורג&#x27;</b> 1850", "<b>[כהן, ג&#x27;ורג&#x27;]</b> 1850"),
        ("<b>בן-דוד</b>", "<b>[בן-דוד]</b>"),
        ("<p>\u202eAnn\u200f 1–0</p>", "<p>Ann 1–0</p>"),
        ("<p>Émile 1–0 李明</p>", "<p>Émile 1–0 李明</p>"),
    ],
)
def test_each_name_is_set_apart_whole_and_only_once(html, isolated):
    assert marked(html) == marked(isolate_directions(html)) == isolated


def test_what_a_form_sends_is_left_alone():
    html = f'<input value="{AHMAD}"><textarea>{AHMAD}\n{SARAH}</textarea><script>["{SARAH}"]</script>'
    assert isolate_directions(html) == html


@pytest.fixture
def day(make):
    day = make([AHMAD, "Ben", SARAH, "Dan"])
    day.pair()
    day.result(AHMAD, "1-0")
    return day


def test_pages_have_it_and_files_for_other_programs_do_not(day, signed_in):
    pages = [day.url(route) for route in ("desk", "history", "players", "public_pairings", "public_standings")]
    for url in (*pages, url_of("hall", day.event), day.url("sheet", "pairings", "pdf", page=1)):
        assert f"\u2067{AHMAD}\u2069" in signed_in.get(url).text, url
    for url in (day.url("sheet", "standings", "csv"), day.url("public_file", "standings", "json")):
        assert AHMAD in signed_in.get(url).text
        assert "\u2067" not in signed_in.get(url).text


def test_a_result_and_a_rating_are_drawn_after_the_name(transactional_db, day, desk):
    page = desk()
    page.goto(day.url("history"))
    edges = page.get_by_text("1–0").first.evaluate(_LEFT_EDGES, [AHMAD, "1–0", "–0", SARAH])
    assert edges == sorted(edges)
    page.goto(day.url("desk"))
    edges = page.locator("td.first").first.evaluate(_LEFT_EDGES, [AHMAD, "2200"])
    assert edges == sorted(edges)


def test_a_sheet_names_two_players_in_the_order_of_its_sentence(day, signed_in):
    day.result(AHMAD, "postponed")
    sheet = Pdf(signed_in.get(day.url("sheet", "standings", "pdf")))
    letters = sheet.letters(sheet.pages[0])

    def left_in_the_note(script):
        """The note is the lowest line that has the script."""
        boxes = [box for letter, box in letters if unicodedata.name(letter, "").startswith(script)]
        return min(boxes, key=lambda box: box[1])[0]

    assert left_in_the_note("ARABIC") < left_in_the_note("HEBREW")
