"""Cards whose lines and labels are drawn once, for all the pages that share them."""

from itertools import cycle

import pytest
from PIL import ImageChops

from tests.tournaments.sheets.paper import LAN, Pdf
from tournaments.sheets import document
from tournaments.sheets.printouts import sheet_printout
from tournaments.sheets.registry import SHEETS


@pytest.fixture
def day(make, settings):
    settings.PUBLIC_URL = LAN
    names = cycle(["Łukasz", "محمد", "Ґанна", "שרה"])
    day = make([f"{next(names)} {number}" for number in range(34)])
    day.set_event(reporting="confirm")
    day.pair()
    return day


def test_every_slip_has_its_own_board_and_the_labels_of_the_form(day, signed_in, monkeypatch):
    monkeypatch.setattr(document, "_BATCH", 1)
    printed = Pdf(signed_in.get(day.url("sheet", "slips", "pdf")))
    assert [page.count("Signature") for page in printed.texts] == [16, 16, 2]
    assert [len(printed.codes(number)) for number in range(3)] == [9, 9, 2]
    assert "Board 16" in printed.texts[1] and not printed.faults()


@pytest.mark.parametrize("key", ["slips", "scoresheets", "place-cards"])
def test_a_page_in_two_layers_looks_like_the_page_drawn_whole(day, signed_in, monkeypatch, key):
    composed = sheet_printout(day.event, day.snapshot, SHEETS[key], None, "pdf").compose()
    assert 1 in composed.batches()[0].blank_forms
    versions = iter([composed, composed._replace(layers={})])
    monkeypatch.setattr("tournaments.sheets.printouts.compose", lambda *_arguments: next(versions))

    def second_page():
        return Pdf(signed_in.get(day.url("sheet", key, "pdf"))).pages[1].render(scale=3, grayscale=True).to_pil()

    layered = second_page()
    day.set_event(name="Renamed, so that it is drawn again")
    _least, most = ImageChops.difference(layered, second_page()).getextrema()
    assert most < 32 and next(versions, None) is None
