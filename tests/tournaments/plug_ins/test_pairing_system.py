"""A new pairing system is one file, `toy_pairing_system.py`, and one line in the registry."""

from dataclasses import replace

import pytest

from crosstable import Crosstable, Player, trf
from pairing import SYSTEMS, describe, pair
from pairing.cli import main
from pairing.declared import declared
from pairing.protocol import InReport
from tests.tournaments.exchange.stories import exported, imported
from tests.tournaments.plug_ins.toy_pairing_system import NEIGHBOURS, NeighbourOptions

SENTENCE = "Ann and Ben stand side by side."


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setitem(SYSTEMS, "neighbours", NEIGHBOURS)


def test_the_library_pairs_by_it_and_says_why():
    table = Crosstable(players=tuple(Player(number=number) for number in range(1, 6)), rounds=3)
    pairing = pair(table, "neighbours")
    assert [{board.white, board.black} for board in pairing.boards] == [{1, 2}, {3, 4}]
    assert pairing.bye == 5
    assert describe(pairing.boards[0].reasons[0], ["Ann", "Ben"]) == SENTENCE


def test_the_command_generates_a_file_that_names_it_and_checks_that_file_by_it(tmp_path):
    file = tmp_path / "event.trf"
    assert main(["--neighbours", "-g", "-o", str(file), "-s", "1"]) == 0
    assert declared(trf.read(file.read_bytes())) == ("neighbours", NeighbourOptions())
    assert main([str(file), "-c"]) == 0
    assert main(["--dutch", str(file), "-c"]) == 1


def test_the_director_chooses_it_in_settings_and_is_then_asked_for_its_options(make, signed_in):
    day = make(4)
    address = day.url("settings", group="pairing")
    form = signed_in.get(address).context["form"]
    assert ("neighbours", "Neighbours") in form.fields["system"].choices
    shown = {field.name: field.value() for field in form if field.value() not in (None, False)}
    signed_in.post(address, {**shown, "system": "neighbours", "since": day.event.revision})
    assert day.section.system == "neighbours"
    assert "The leader has the bye" in signed_in.get(address).text


def test_it_pairs_the_rounds_of_an_event_and_the_public_is_told_why(make, client):
    day = make(4, system="neighbours")
    assert [set(board) for board in day.pair()] == [{"Ann", "Ben"}, {"Cy", "Dan"}]
    assert SENTENCE in client.get(day.url("public_why", day.entry("Ann").id, round=1)).text
    day.finish()
    assert [set(board) for board in day.pair()] == [{"Ann", "Cy"}, {"Ben", "Dan"}]
    day.finish()
    assert day.places()[0] == (1, "Ann")
    assert client.get(day.url("public_standings")).status_code == 200


def test_a_report_file_carries_it_with_its_options(make, club):
    day = make(5, system="neighbours", options={"leader_rests": True})
    day.play()
    copy, _warnings = imported(club, exported(day))
    assert (copy.section.system, copy.section.options) == ("neighbours", {"leader_rests": True})
    assert copy.pair() == day.pair()


def test_one_that_a_report_cannot_hold_is_imported_as_dutch_with_a_warning(make, club, monkeypatch):
    monkeypatch.setitem(SYSTEMS, "neighbours", replace(NEIGHBOURS, in_report=InReport.INCOMPLETE))
    day = make(4, system="neighbours")
    day.play()
    copy, warnings = imported(club, exported(day))
    assert copy.section.system == "dutch"
    assert any("Neighbours" in warning for warning in warnings)
