import subprocess
import sys

import pytest

from crosstable import Outcome, Refusal, trf
from tests.tournaments.exchange.stories import add_rule, eventful, exported, imported, random_event, side_game
from tournaments.actions import events, results, sections
from tournaments.exchange.reports import fide
from tournaments.rules.results import RESULTS


def next_round(day):
    try:
        return day.pair(), {name: day.snapshot.worth(why) for name, why in day.out().items()}
    except Refusal as refusal:
        return type(refusal)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.long
def test_export_import_and_export_give_the_same_file_and_the_same_next_round(make, club, seed):
    day, format_ = random_event(make, seed), "trf" if seed % 4 else "trf16"
    first = exported(day, format_)
    again, _warnings = imported(club, first)
    assert exported(again, format_).decode() == first.decode()
    assert (again.places(), again.scores()) == (day.places(), day.scores())
    assert next_round(again) == next_round(day)


def test_a_player_who_moved_to_another_section_stays_out_of_the_standings(make, club):
    day = make(6, planned_rounds=3)
    day.play(1)
    sections.move_entry(day.entry("Ann"), day.by, sections.add_section(day.event, day.by, "Juniors"))
    first = exported(day)
    again, _warnings = imported(club, first)
    assert "Ann" not in dict(map(reversed, again.places()))
    assert (exported(again), again.places(), next_round(again)) == (first, day.places(), next_round(day))


def test_gacrux_pairs_the_next_round_of_our_export_as_we_do(make, tmp_path):
    day = make(13, planned_rounds=7, baku=True, scoring={"win": "3", "draw": "3/2"}, time_control="90+30")
    add_rule(day, "forbidden", "Ann", "Ben")
    day.play(2, seed=5)
    day.say("Cy", 3, "half")
    day.withdraw("Max")
    (tmp_path / "export.trf").write_bytes(exported(day))
    command = [sys.executable, "-m", "gacrux.pairingchecker", "-i", tmp_path / "export.trf", "-b", "utf-8", "-dT", "-p"]
    lines = subprocess.run(command, capture_output=True, text=True).stdout.strip().splitlines()[1:]
    theirs = {tuple(day.snapshot.entry(int(n)).name for n in line.split()) for line in lines if not line.endswith(" 0")}
    assert theirs == set(day.pair())


def test_a_draft_is_not_in_the_report(make):
    day = make(6)
    day.draft()
    assert trf.read(exported(day)).table.rounds_paired == 0


def test_a_result_corrected_for_rating_is_the_one_reported(make):
    day = make(6)
    day.play(1)
    board = day.board("Ann")
    results.correct_for_rating(day.event, day.by, board.id, RESULTS["h-h"], board.result)
    assert trf.read(exported(day)).table.by_number[1].cells[0].outcome is Outcome.DRAW
    assert day.scores()["Ann"] == 1


def test_a_bye_worth_two_of_three_counts_so_in_the_export(make):
    day = make(3, scoring={"win": "3", "draw": "1", "allocated_bye": "2"})
    day.pair()
    day.finish()
    day.pair()
    day.wins("Cy")
    table = trf.read(exported(day)).table
    assert table.score(table.by_number[3]) == 5


def test_side_games_have_a_report_of_their_own_in_which_nobody_plays_twice_a_round(make):
    day = eventful(make)
    side_game(day, day.entry("Ida"), day.entry("Hal"), "h-h")
    side_game(day, day.entry("Ann"), day.entry("Ben"), "1f-0f")
    table = trf.read(exported(day, "trf-side-games")).table
    assert {player.name: table.score(player) for player in table.players} == {"Hal": 0.5, "Ida": 1.5, "Zoë Ölund": 0}
    assert table.rounds_paired == 2
    assert "Zoë" not in exported(day).decode()


def test_a_rated_section_reports_what_was_done_against_the_rules_unless_it_was_undone(make):
    day = make(8, fide_rated=True)
    change = day.say("Ann", 1, "full")
    assert "### Gave Ann a full-point bye in round 1. FIDE: full-point byes are deprecated." in exported(day).decode()
    undoing = day.undo(change)
    assert "deprecated" not in exported(day).decode()
    day.undo(undoing)
    assert "deprecated" in exported(day).decode()


def test_pairings_that_depart_from_fides_rules_do_not_carry_its_name(make):
    assert trf.read(exported(make(6))).system == "FIDE_DUTCH"
    assert trf.read(exported(make(6, rematch_after=2))).system == "CUSTOM_SWISS"


def test_someone_who_entered_twice_is_asked_for_their_id_once(make):
    day = make(4, planned_rounds=2)
    day.play(1)
    sections.move_entry(day.entry("Ann"), day.by, day.section, "half_bye")
    day.play(1)
    assert [problem.text for problem in fide.problems(day.snapshot)].count("Ann has no FIDE ID.") == 1


def test_what_fide_would_reject_is_listed_until_it_is_mended(make):
    day = make(2, planned_rounds=1)
    day.pair()
    assert "Ann – Ben in round 1 has no result." in [problem.text for problem in fide.problems(day.snapshot)]
    day.finish()
    day.set(time_control="90+30")
    events.edit_event(
        day.event, day.by, {"venue": "Elm", "chief_arbiter": "Pat", "report_details": {"federation": "ENG"}}
    )
    day.edit("Ann", fide_id="99000001")
    assert [(each.text, each.entry) for each in fide.problems(day.snapshot)] == [
        ("Ben has no FIDE ID.", day.entry("Ben").id)
    ]
    day.edit("Ben", fide_id="99000001")
    assert [each.text for each in fide.problems(day.snapshot)] == ["Ben has the same ID as Ann."]
    day.edit("Ben", fide_id="99000002")
    assert not list(fide.problems(day.snapshot))
