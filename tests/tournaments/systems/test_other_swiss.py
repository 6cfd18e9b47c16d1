"""US Chess and Burstein through the application, and every page of each way to play a Swiss."""

from pathlib import Path

import pytest

from crosstable import trf
from pairing.cli import main
from tests.matches import play
from tests.tournaments.exchange.archive.test_import import bring, elsewhere, state
from tests.tournaments.exchange.stories import exported, imported
from tests.tournaments.repairs.test_repairs import mend
from tournaments.access.report_links import report_path
from tournaments.actions import by_hand as hand
from tournaments.actions import rounds
from tournaments.people.entrant import Entrant
from tournaments.rules.results import RESULTS
from tournaments.sheets.registry import SHEETS


def by_hand(day, *games):
    """A round of (White, Black, result)."""
    number = day.snapshot.published + 1
    rounds.start_by_hand(day.section, day.by, number)
    hand.make_boards(day.section, day.by, number, [(*day.ids(a, b), RESULTS["open"]) for a, b, _code in games])
    day.publish()
    for white, _black, code in games:
        day.result(white, code)


def test_us_chess_explains_a_60_point_interchange_to_the_director_and_the_players(make, signed_in):
    ratings = {"Ann": 2280, "Ben": 2060, "Cy": 2000, "Dan": 1845, "Eva": 1500, "Finn": 1400, "Gus": 1300, "Hal": 1200}
    day = make([Entrant(*each) for each in ratings.items()], kind="uschess")
    by_hand(day, ("Eva", "Ann", "0-1"), ("Ben", "Finn", "1-0"), ("Gus", "Cy", "0-1"), ("Dan", "Hal", "1-0"))
    assert day.pair()[:2] == [("Ann", "Ben"), ("Cy", "Dan")]
    for url in (day.url("why", 2, game=day.board("Ann").id), day.url("public_why", day.entry("Dan").id, round=2)):
        assert "Ben and Cy changed places: this 60-point interchange" in signed_in.get(url).text


def test_us_chess_lets_a_third_white_stand_without_a_warning(make):
    day = make(4, kind="uschess", planned_rounds=4)
    by_hand(day, ("Ann", "Cy", "1-0"), ("Ben", "Dan", "1-0"))
    by_hand(day, ("Ann", "Dan", "1-0"), ("Ben", "Cy", "1-0"))
    assert set(map(frozenset, day.pair())) == {frozenset({"Ann", "Ben"}), frozenset({"Cy", "Dan"})}
    assert "warnings" not in day.event.changes.latest("id").details


def test_us_chess_gives_no_bye_to_a_late_entrant_in_round_one(make):
    day = make(6, kind="uschess")
    day.pair()
    day.add("Zed", 900)
    mend(day, come=["Zed"])
    assert day.scores()["Zed"] == 0


def test_the_checklist_is_the_systems_own(make, signed_in):
    day = make(8, system="burstein", planned_rounds=4)
    day.play(2, seed=1)
    page = signed_in.get(day.url("checklist", 3)).text
    assert ("Sonneborn-Berger" in page, "Float" in page) == (True, False)


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"system": "uschess"}, "CUSTOM_SWISS"),
        ({"system": "uschess", "baku": True, "options": {"rating_limits": False}}, "CUSTOM_SWISS"),
        ({"system": "burstein"}, "FIDE_BURSTEIN"),
        ({"system": "burstein", "rematch_after": 3}, "CUSTOM_SWISS"),
    ],
)
@pytest.mark.long
def test_a_report_carries_the_system_to_another_laptop_and_to_the_command(make, club, tmp_path, settings, code):
    day = make(13, planned_rounds=5, **settings)
    day.play(3, seed=2)
    report = exported(day)
    assert trf.read(report).system == code
    again, warnings = imported(club, report)
    assert (again.section.system, again.snapshot.options, warnings) == (settings["system"], day.snapshot.options, [])
    assert exported(again) == report
    assert again.pair() == day.pair()
    Path(tmp_path, "event.trf").write_bytes(report)
    assert main([str(tmp_path / "event.trf"), "-c"]) == 0


@pytest.mark.parametrize(
    "settings",
    [
        {"kind": "cards"},
        {"kind": "racket", "result_format": "points_low"},
        {"kind": "uschess", "result_format": "two_games"},
        {"system": "burstein"},
    ],
    ids=lambda settings: "-".join(settings.values()),
)
@pytest.mark.long
def test_every_table_and_page_opens_in_the_middle_of_a_round(make, signed_in, settings):
    day = make(7, planned_rounds=3, **settings)
    day.set_event(courts=2)
    play(day, 2)
    [(name, _opponent), *_others] = day.pair()
    snapshot, entry = day.snapshot, day.entry(name).id
    routes = ("desk", "standings", "history", "sheets", "public_pairings", "public_standings", "public_crosstable")
    urls = [*map(day.url, routes), day.url("public_player", entry), day.url("board", 3, day.board(name).id)]
    urls += [day.url("sheet", key, "csv") for key, sheet in SHEETS.items() if sheet.is_table and sheet.suits(snapshot)]
    urls += [day.url("settings", group="pairing"), day.url("export", "xlsx")]
    assert {url: status for url in urls if (status := signed_in.get(url).status_code) != 200} == {}


@pytest.mark.parametrize("settings", [{"kind": "esports"}, {"result_format": "two_games"}], ids=["scores", "two games"])
def test_an_archive_keeps_scores_games_and_courts(make, club, settings):
    def seen(day):
        return state(day), [(board.result, board.court) for boards in day.snapshot.boards.values() for board in boards]

    def run():
        day = make(5, **settings)
        day.set_event(courts=1)
        play(day)
        day.pair()
        return exported(day, "archive"), seen(day), day.by

    data, before, by = elsewhere(run)
    assert seen(bring(club, data, by)) == before


@pytest.mark.parametrize(
    ("settings", "sent", "label"),
    [
        ({"kind": "cards"}, {"result": "0-1:1-2"}, "1–2"),
        ({"kind": "cards", "result_format": "points_low"}, {"first": "71", "second": "80"}, "71–80"),
        ({"result_format": "two_games"}, {"result": "1-0", "second_game": "h-h"}, "1½–½"),
    ],
)
def test_players_report_a_score_or_both_games_from_a_phone(make, client, settings, sent, label):
    day = make(2, **settings)
    day.set_event(reporting="accept")
    day.pair()
    slip = report_path(day.board("Ann").id)
    assert client.post(slip, {"result": "1-0"}).status_code == 422
    client.post(slip, sent)
    assert day.board("Ann").result.label == label
