"""The bracket on paper and as a picture."""

import io
import re
import unicodedata

import pytest
from PIL import Image

from tests.tournaments.sheets.paper import Pdf, need_pango

LONG_NAME = "Fernández de la Torre y Villalobos, María del Carmen"


def test_a_small_bracket_is_one_page_with_seeds_scores_and_what_is_to_come(make, client):
    day = make([LONG_NAME, "<b>Ben & Co", "Cy", "Dan"], kind="knockout", options={"third_place": True})
    day.set(result_format="points")
    day.pair()
    day.result("Cy", "1-0:21-17")
    printed = Pdf(client.get(day.url("public_file", "bracket", "pdf")))
    assert (len(printed.pages), printed.faults()) == (1, [])
    for words in (
        "Semi-finals",
        "Match 1 · Board 1",
        "Winner of match 1",
        "Third place",
        "<b>Ben & Co",
        "Carmen",
        "21",
    ):
        assert words in printed.text


def test_a_large_bracket_is_cut_into_pages_that_have_every_match_once(make, signed_in):
    printed = Pdf(
        signed_in.get(make(33, kind="knockout", options={"elimination": "double"}).url("sheet", "bracket", "pdf"))
    )
    assert len(printed.pages) > 1 and not printed.faults()
    assert sorted(map(int, re.findall(r"Match (\d+) ·", printed.text))) == list(range(1, 66))


def test_an_arabic_name_is_joined_and_runs_from_the_right_as_on_other_sheets(make, signed_in):
    day = make(["محمد", "Ben", "Cy", "Dan"], kind="knockout")
    day.pair()

    def shapes(key):
        """The proportions of the Arabic letters, from left to right. A joined letter has other proportions."""
        printed = Pdf(signed_in.get(day.url("sheet", key, "pdf")))
        letters = printed.letters(printed.pages[0])
        boxes = sorted(box for letter, box in letters if "ARABIC" in unicodedata.name(letter, ""))
        return [(right - left) / (top - bottom) for left, bottom, right, top in boxes]

    expected = shapes("entries")
    assert len(expected) == 4 and shapes("bracket") == pytest.approx(expected, rel=0.02)


def test_the_picture_is_as_wide_as_the_bracket(make, client):
    need_pango()
    widths = []
    for players in (4, 16):
        day = make(players, kind="knockout")
        day.pair()
        widths.append(Image.open(io.BytesIO(client.get(day.url("public_file", "bracket", "png")).content)).width)
    assert widths[0] < widths[1]
