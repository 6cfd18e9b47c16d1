"""A new kind of change is one file, `toy_change_kind.py`, and one line in the enumeration."""

from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules

import pytest
from django.urls import reverse

from crosstable import Refusal
from tests.tournaments.plug_ins.toy_change_kind import board_fixed, fix_board
from tournaments import history
from tournaments.history.definition import Kind
from tournaments.history.kinds import KINDS_BY_NAME, kind_names
from tournaments.models import Change, Entry

SENTENCE = "Kept board 7 for Ann in Open."


@pytest.fixture
def _listed(monkeypatch):
    monkeypatch.setitem(KINDS_BY_NAME, board_fixed.name, board_fixed)


def ann():
    return Entry.objects.get(name="Ann")


@pytest.mark.usefixtures("_listed")
def test_it_is_stored_shown_undone_and_redone(make, signed_in):
    day = make(4)
    fix_board(ann(), day.by, 7)
    stored = day.event.changes.latest("id")
    assert (stored.kind, stored.details, ann().fixed_board) == ("board fixed", {"board": 7}, 7)
    page = signed_in.get(day.url("history")).text
    assert SENTENCE in page and reverse("undo", args=[stored.id]) in page

    signed_in.post(reverse("undo", args=[stored.id]))
    assert ann().fixed_board is None
    assert f"Undone: {SENTENCE}" in signed_in.get(day.url("history")).text

    signed_in.post(reverse("undo", args=[day.event.changes.latest("id").id]))
    assert ann().fixed_board == 7
    assert f"Redone: {SENTENCE}" in signed_in.get(day.url("history")).text


@pytest.mark.usefixtures("_listed")
def test_its_properties_are_read_from_its_definition(make, monkeypatch):
    assert "board fixed" in kind_names(lambda kind: kind.helper_may_undo)
    day = make(4)
    fixed = fix_board(ann(), day.by, 7)
    monkeypatch.setitem(KINDS_BY_NAME, board_fixed.name, replace(board_fixed, can_be_undone=False))
    with pytest.raises(Refusal, match="cannot be undone"):
        day.undo(fixed)


def test_every_defined_kind_is_listed_under_a_name_of_its_own_that_fits_the_column():
    defined = set()
    for module in iter_modules(history.__path__, f"{history.__name__}."):
        defined.update(each for each in vars(import_module(module.name)).values() if isinstance(each, Kind))
    assert defined == set(KINDS_BY_NAME.values())
    assert max(map(len, KINDS_BY_NAME)) <= Change._meta.get_field("kind").max_length
