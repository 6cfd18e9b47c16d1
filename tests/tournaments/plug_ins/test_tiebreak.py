"""A new tie-break is one file, `toy_tiebreak.py`, and one line in the registry."""

from dataclasses import replace

import pytest

from crosstable import trf
from tests.tiebreaks.events import event
from tests.tournaments.exchange.stories import exported, imported
from tests.tournaments.plug_ins.toy_tiebreak import BEATEN
from tiebreaks import catalogue, check_order, rank
from tiebreaks.command import main
from tiebreaks.properties import OPPONENTS, Inputs
from tiebreaks.registry import DEFINITIONS
from tournaments.people.entrant import Entrant
from tournaments.snapshot.public import public_view

ORDER = ["PTS", "OTHER_BEATEN"]
TABLE = event("W4", "W3", "L2b", "L1b", ratings=(2000, 1900, 1800, 1700))


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setitem(DEFINITIONS, BEATEN.code, BEATEN)


def after_one_round(make, *, hiding_cy=False):
    """Ann has beaten Cy, who is rated 1811, and Ben has beaten Dan, who is rated 1722."""
    cy = Entrant("Cy", 1811, masked=hiding_cy)
    day = make([Entrant("Ann", 2000), Entrant("Ben", 1900), cy, Entrant("Dan", 1722)], tiebreaks=ORDER)
    day.play()
    return day


def public_figures(day):
    view = public_view(day.snapshot)
    return {view.entry(row.number).name: row.values[1] for row in view.standings().rows if row.values[0]}


def test_the_library_offers_it_ranks_by_it_and_shows_its_working():
    assert [each.code for each in dict(catalogue())["Other"]] == ["OTHER_BEATEN"]
    assert check_order(TABLE, ORDER) == []
    standings = rank(TABLE, ORDER)
    assert [(row.number, row.values[1]) for row in standings.rows[:2]] == [(2, 1800), (1, 1700)]
    assert [line.note for line in standings.working(2, 1).lines] == ["Win: rating of the beaten opponent"]


def test_the_command_ranks_by_it_when_a_file_names_it(tmp_path, capfd):
    file = tmp_path / "event.trf"
    file.write_text(trf.write(trf.Report(table=TABLE, tiebreaks=tuple(ORDER))), "utf-8", newline="")
    assert main([str(file)]) == 0
    heading, winner, *_others = (line.split("\t") for line in capfd.readouterr().out.splitlines())
    assert (heading[-1], winner[1], winner[-1]) == ("OTHER_BEATEN", "2", "1800")


def test_the_director_finds_it_in_settings_and_saves_it(make, signed_in):
    day = make(4)
    assert '<option value="OTHER_BEATEN">' in signed_in.get(day.url("tiebreaks")).text
    signed_in.post(day.url("tiebreaks"), {"code": ORDER, "do": "save", "since": day.event.revision})
    assert day.section.tiebreaks == ORDER


def test_it_ranks_the_standings_and_the_pages_show_its_working(make, signed_in):
    day = after_one_round(make)
    assert day.places()[:2] == [(1, "Ann"), (2, "Ben")]
    for route in ("standings", "public_standings"):
        assert "Beaten" in signed_in.get(day.url(route)).text
    for route in ("working", "public_working"):
        page = signed_in.get(day.url(route, day.entry("Ann").id, of=1)).text
        assert "rating of the beaten opponent" in page
        assert "1811" in page


def test_it_survives_a_report_file(make, club):
    day = after_one_round(make)
    copy, _warnings = imported(club, exported(day))
    assert copy.section.tiebreaks == ORDER
    assert copy.places() == day.places()


def test_with_a_hidden_player_it_is_withheld_for_all_until_it_says_whose_ratings_it_reads(make, client):
    day = after_one_round(make, hiding_cy=True)
    assert public_figures(day) == {"Ann": None, "Ben": None}
    for address in (day.url("public_standings"), day.url("public_working", day.entry("Ann").id, of=1)):
        response = client.get(address)
        assert response.status_code == 200
        assert ">1811<" not in response.text


def test_once_it_says_so_only_the_hidden_players_opponents_lose_their_figure(make, monkeypatch):
    monkeypatch.setitem(DEFINITIONS, BEATEN.code, replace(BEATEN, inputs=Inputs(ratings=(OPPONENTS,))))
    assert public_figures(after_one_round(make, hiding_cy=True)) == {"Ann": None, "Ben": 1722}
