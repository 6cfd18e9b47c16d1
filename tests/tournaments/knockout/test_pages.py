"""A knockout's pages and files."""

import csv
import html
import re

from crosstable import trf
from tests.events import Day
from tests.teams import TeamDay
from tests.tournaments.exchange.archive.test_import import bring, elsewhere
from tests.tournaments.exchange.stories import exported
from tournaments.actions import knockout, play_offs
from tournaments.actions.exchange.archive import Choice
from tournaments.addresses import url_of
from tournaments.exchange.exports import FORMATS
from tournaments.sheets.registry import SHEETS


def drawn(response):
    """The words in each match's box, by its number."""
    boxes = re.findall(r'id="match-(\d+)">(.*?)</g>', response.text)
    return {int(n): [html.unescape(text) for text in re.findall(r">([^<]+)</text>", box)] for n, box in boxes}


def test_the_public_sees_the_bracket_only_once_it_is_published_and_never_a_masked_name(make, client, signed_in):
    day = make(["Ann", "<i>Ben", "Cy"], kind="knockout")
    day.edit("Cy", masked=True)
    day.draft()
    assert drawn(signed_in.get(day.url("bracket")))[1] == ["Match 1 · Round 1", "2", "<i>Ben", "3", "Cy"]
    assert "has not been drawn yet" in client.get(day.url("public_bracket")).text
    assert client.get(day.url("public_file", "bracket", "csv")).status_code == 404
    day.publish()
    day.wins("Cy")
    page = client.get(day.url("public_bracket"))
    assert drawn(page) == {
        1: ["Match 1 · Round 1", "<i>Ben", "0", "Player 3", "1"],
        2: ["Match 2 · Round 2", "Ann", "Player 3"],
    }
    assert "<i>Ben" not in page.text
    first, _final = csv.DictReader(
        client.get(day.url("public_file", "bracket", "csv")).text.lstrip("\ufeff").splitlines()
    )
    assert (first["Result"], first["Goes through"], first["Winner to match"]) == ("0–1", "Player 3", "2")


def test_a_swiss_has_no_bracket(make, signed_in):
    day = make(4)
    day.pair()
    addresses = [day.url("bracket"), day.url("public_bracket"), day.url("public_file", "bracket", "json")]
    assert {signed_in.get(address).status_code for address in [*addresses, day.url("swap_seeds")]} == {404}


def test_a_correction_that_would_discard_the_final_asks_first_and_is_refused_if_more_was_played_since(make, signed_in):
    day = make(4, kind="knockout")
    day.play()
    day.pair()
    game = day.board("Ann", 1).id
    asked = signed_in.post(day.url("result"), {"game": game, "result": "0-1", "seen": "1-0", "round": 1})
    address = day.url("correct", 1, game, result="0-1")
    assert address in asked.text
    [since] = re.findall(r'name="since" value="(\d+)"', signed_in.get(address).text)
    day.wins("Ann")
    signed_in.post(address, {"seen": "1-0", "since": since})
    assert day.snapshot.finished
    assert re.search(r"Dan replaces Ann against Ben\. The result of .* is discarded", signed_in.get(address).text)
    signed_in.post(address, {"seen": "1-0", "since": day.event.revision})
    assert set(day.boards(2)[0]) == {"Ben", "Dan"}


def test_sending_the_other_player_through_after_all_shows_its_effect_first(make, signed_in, colleague):
    day = make(3, kind="knockout")
    day.pair()
    day.result("Ben", "h-h")
    address, (ben, cy) = day.url("send_through", 1, day.board("Ben").id), day.ids("Ben", "Cy")
    assert colleague("helper").post(address, {"entry": ben}).status_code == 403
    signed_in.post(address, {"entry": "nobody"})
    signed_in.post(address, {"entry": ben})
    day.play()
    assert "Cy replaces Ben against Ann" in signed_in.post(address, {"entry": cy}).text
    assert day.snapshot.finished
    signed_in.post(address, {"entry": cy, "since": day.event.revision})
    assert set(day.boards(2)[0]) == {"Ann", "Cy"}


def test_every_page_sheet_and_export_opens_for_a_knockout_and_for_a_section_with_a_play_off(make, signed_in):
    swiss = make(6, planned_rounds=1, tiebreaks=["PTS", "TPN"])
    swiss.play()
    top = Day(play_offs.start_play_off(swiss.section, swiss.by, 4, {"elimination": "double"}).section, swiss.by)
    top.play()
    top.pair()
    addresses = [url_of(route, top.event) for route in ("public_event", "hall", "workbook")]
    addresses += [top.url(route) for route in ("swap_seeds", "draw_in", "play_off", "check_in", "history")]
    addresses += [top.url("no_show", 2), top.url("board", 2, top.board("Ann").id), top.url("settings", group="pairing")]
    for day in (swiss, top):
        ann = day.entry("Ann").id
        routes = ("players", "desk", "standings", "tiebreaks", "settings", "public_standings", "public_crosstable")
        addresses += [*map(day.url, routes), url_of("player", day.event, ann)]
        addresses += [day.url(route, ann) for route in ("public_player", "public_why", "public_working")]
        for sheet in SHEETS.values():
            assert not sheet.suits(day.snapshot) or sheet.build(day.snapshot, None).title
    assert [address for address in addresses if signed_in.get(address).status_code != 200] == []
    assert b"[Round" in FORMATS["pgn"].write(top.snapshot, 2)


def test_the_report_file_names_the_system_and_has_the_byes_and_places(make):
    day = make(5, kind="knockout")
    day.play(3)
    report = trf.read(exported(day, "trf"))
    assert (report.system, report.ranks) == ("CUSTOM_KNOCKOUT", {1: 1, 2: 2, 3: 3, 4: 3, 5: 5})
    assert [player.cells[0].outcome for player in report.table.players[:3]] == ["allocated_bye"] * 3


def test_a_play_off_with_a_level_game_travels_in_an_archive(make, club):
    def run():
        swiss = make(4, planned_rounds=1, tiebreaks=["PTS", "TPN"])
        swiss.play()
        top = Day(play_offs.start_play_off(swiss.section, swiss.by, 2).section, swiss.by)
        top.pair()
        top.result("Ben", "h-h")
        knockout.send_through(top.section, top.by, 1, top.board("Ben").id, top.entry("Ben").id)
        return exported(swiss, "archive"), swiss.by

    data, by = elsewhere(run)
    for choice in (None, Choice.UPDATE, Choice.COPY):
        swiss = bring(club, data, by, choice)
        assert swiss.places()[:2] == [(1, "Ben"), (2, "Ann")]
    swiss.undo()
    assert swiss.snapshot.awaits_play_off


def test_teams_play_off_with_their_rosters_and_one_board_corrected_changes_the_final(make, client):
    league = TeamDay.of(make, 4, planned_rounds=1, tiebreaks=["PTS", "TPN"])
    league.play()
    top = TeamDay(play_offs.start_play_off(league.section, league.by, 4).section, league.by)
    assert top.roster("Aspen") == league.roster("Aspen")
    top.pair()
    top.keys("Aspen", "1==0")
    top.finish()
    knockout.send_through(top.section, top.by, 1, top.board("Aspen").id, top.entry("Aspen").id)
    top.play()
    assert league.places()[0] == (1, "Aspen")
    top.keys("Aspen", ".0", 1)
    assert drawn(client.get(top.url("public_bracket")))[1][1:] == ["1", "Aspen", "1½", "4", "Damson", "2½"]
    assert (set(top.boards(2)[0]), top.score("Damson")) == ({"Birch", "Damson"}, "")


def test_the_hall_screen_lists_the_matches_to_come(make, client):
    day = make(4, kind="knockout")
    day.pair()
    day.wins("Ann")
    assert "Winner of match 2" in client.get(url_of("hall", day.event)).text
