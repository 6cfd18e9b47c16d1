from fractions import Fraction

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings

from crosstable import trf
from tests.crosstable.trf import samples
from tests.crosstable.trf.samples import line, three_players
from tests.reference import case_files
from tests.tournaments.exchange.stories import exported, imported
from tournaments.actions.exchange.archive import Choice, import_archive
from tournaments.exchange.archive import read_archive
from tournaments.history import describe_changes
from tournaments.models import Event, Game, Member, Seat


def four_players(*more):
    """Round 1 has an adjourned game, and round 2 is being played."""
    return samples.trf(
        line(1, "Ann", "3 w 1", "2 b  "),
        line(2, "Ben", "4 b  ", "1 w  "),
        line(3, "Cy", "1 b 0", "4 w ="),
        line(4, "Dan", "2 w  ", "3 b ="),
        *more,
    )


def test_a_report_becomes_an_event_in_one_change_that_can_be_undone(club):
    day, _warnings = imported(club, three_players("142 3", "042 2026/03/07", "022 Elmstead"))
    assert day.scores() == {"Ann": 1.5, "Ben": 1, "Cy": 1.5}
    assert (day.event.name, day.event.venue, day.section.planned_rounds) == ("Club Open", "Elmstead", 3)
    [told] = describe_changes(list(day.event.changes.all()))
    assert told.sentence == "Imported the event from a report. Players: 3; rounds: 2."
    day.undo()
    assert not (Event.objects.exists() or Member.objects.exists() or Seat.objects.exists())


def test_an_event_in_progress_is_carried_on(club):
    day, _warnings = imported(club, four_players("142 3"))
    assert (day.board("Ben", 1).status, day.board("Ben", 2).status) == (Game.Status.POSTPONED, Game.Status.OPEN)
    day.wins("Ann")
    assert {frozenset(board) for board in day.pair()} == {frozenset({"Ann", "Dan"}), frozenset({"Ben", "Cy"})}


def test_only_zero_byes_for_all_the_remaining_rounds_are_a_withdrawal(club):
    day, _warnings = imported(club, three_players("142 4", "240 Z   3    1    2", "240 Z   4    1", "240 H   4    3"))
    assert [entry.withdrawn for entry in day.snapshot.entries] == [True, False, False]
    assert day.snapshot.not_playing(3)[day.entry("Ben").id] == ("zero_bye", "requested")
    assert day.snapshot.not_playing(4)[day.entry("Cy").id] == ("half_bye", "requested")


def test_an_absence_in_a_file_that_does_not_announce_its_rounds_is_no_withdrawal(club):
    day, warnings = imported(club, three_players("XXZ 2"))
    assert (day.section.planned_rounds, day.entry("Ben").withdrawn) == (3, False)
    assert any("number of rounds" in warning for warning in warnings)


def test_the_files_numbers_are_kept_whatever_the_ratings(club):
    day, _warnings = imported(club, samples.trf(line(1, "Ann", rating="1200"), line(2, "Ben", rating="2200"), "142 1"))
    assert [entry.name for entry in day.snapshot.entries] == ["Ann", "Ben"]


def test_numbers_with_gaps_are_closed_up_with_a_warning(club):
    day, warnings = imported(
        club, samples.trf(line(3, "Ann", "7 w 1"), line(7, "Ben", "3 b 0"), "260   1   9    3    7")
    )
    assert day.boards(1) == [("Ann", "Ben")]
    assert [group.players for group in day.snapshot.table.rules.forbidden] == [{1, 2}]
    assert any("numbered afresh" in warning for warning in warnings)


def test_tie_breaks_follow_the_file_and_its_date(club):
    day, warnings = imported(club, three_players("042 2025/05/01", "212 PTS,bh/c1,OTHER_MAGIC,SB"))
    assert (day.section.tiebreaks, day.section.edition) == (["PTS", "BH/C1", "SB"], 2024)
    assert any("OTHER_MAGIC" in warning for warning in warnings)


def test_scoring_and_a_penalty_reach_the_standings(club):
    day, _warnings = imported(club, three_players("162  W 3.0    D 1.0    P 2.0", "299          -0.5    2    1"))
    assert day.scores() == {"Ann": Fraction(7, 2), "Ben": 2, "Cy": 3}


def test_baku_acceleration_becomes_the_sections_own_setting(club):
    players = [line(number, f"Player {number}") for number in range(1, 9)]
    day, _warnings = imported(club, samples.trf(*players, "142 5", "152 W", "192 FIDE_DUTCH_BAKU"))
    assert day.section.baku and not day.section.rules.exists()
    assert day.pair()[0] == ("Player 1", "Player 3")


def test_a_round_robin_that_has_left_the_berger_tables_says_so(club):
    day, warnings = imported(club, three_players("192 BERGER_ROUNDROBIN"))
    assert (day.section.system, day.section.planned_rounds, day.boards(2)) == ("berger", 3, [("Cy", "Ann")])
    assert any("do not follow the Berger tables" in warning for warning in warnings)


def test_our_round_robin_is_carried_on_from_its_report(make, club):
    day = make(5, kind="round_robin")
    day.play(2)
    again, warnings = imported(club, exported(day))
    assert trf.read(exported(day)).system == "FIDE_ROUNDROBIN" and exported(again) == exported(day)
    assert (again.out(1), again.pair(), warnings) == (day.out(1), day.pair(), [])


def all_play_all(*more):
    return samples.trf(
        line(1, "Ann", "2 w 1", "3 b 1", "4 w 1"),
        line(2, "Ben", "1 b 0", "4 w 1", "3 w ="),
        line(3, "Cy", "4 w 1", "1 w 0", "2 b ="),
        line(4, "Dan", "3 b 0", "2 b 0", "1 b 0"),
        *more,
    )


def test_an_all_play_all_that_does_not_name_its_system_is_a_round_robin_without_buchholz(club):
    day, warnings = imported(club, all_play_all())
    assert day.section.system == "berger" and not any("BH" in code for code in day.section.tiebreaks)
    assert any("those of a round robin" in warning for warning in warnings)


def test_a_report_never_plans_more_rounds_than_an_archive_may_have(club):
    players = [line(number, f"Player {number}") for number in range(1, 204)]
    day, _warnings = imported(club, samples.trf(*players, "192 BERGER_ROUNDROBIN"))
    assert (day.section.system, day.section.planned_rounds) == ("berger", 200)


def test_berger_rounds_that_do_not_name_their_system_are_carried_on_by_the_tables(make, club):
    day = make(6, kind="round_robin")
    day.play(2)
    players = [text for text in exported(day).decode().splitlines() if text.startswith("001")]
    assert imported(club, "\n".join(players))[0].pair() == day.pair()


@pytest.mark.parametrize("record", ["092 Individual: Swiss-System", "192 FIDE_DUTCH", "142 4"])
def test_a_small_swiss_in_which_all_have_met_stays_a_swiss(club, record):
    assert imported(club, all_play_all(record))[0].section.system == "dutch"


def test_a_re_entry_is_the_same_member_and_remarks_that_run_in_a_circle_are_ignored(club):
    day, _warnings = imported(club, three_players("### Entered again: 1 was 3"))
    assert (
        day.snapshot.superseded == {day.snapshot.entry(3).id}
        and day.snapshot.entry(1).member == day.snapshot.entry(3).member
    )
    day, _warnings = imported(club, three_players("### Entered again: 1 was 3", "### Entered again: 3 was 1"))
    assert len(day.places()) == 3


def test_a_withdrawal_survives_the_end_of_the_event(make, club):
    day = make(4, planned_rounds=1)
    day.play(1)
    day.withdraw("Ben")
    assert imported(club, exported(day))[0].entry("Ben").withdrawn


def test_overlong_and_unprintable_text_is_cut_to_fit_either_database(club):
    day, _warnings = imported(club, three_players("022 " + "Elm\x07" * 100, "122 " + "9" * 100))
    assert len(day.event.venue) <= 200 and day.event.venue.isprintable() and len(day.section.time_control) == 60


@settings(derandomize=True, deadline=None, max_examples=10, suppress_health_check=list(HealthCheck))
@given(samples.tables())
def test_any_report_keeps_its_scores_and_can_be_exported_and_archived(club, table):
    with transaction.atomic():
        day, _warnings = imported(club, trf.write(trf.Report(table=table, name="Any")))
        ours = day.snapshot.table
        assert list(map(ours.score, ours.players)) == list(map(table.score, table.players))
        first = exported(day)
        assert exported(imported(club, first)[0]).decode() == first.decode()
        assert import_archive(club, read_archive(exported(day, "archive")), Choice.COPY).event.name == "Any (copy)"
        transaction.set_rollback(True)


@pytest.mark.parametrize("path", case_files("real/*.trf", "real/*.tab"))
@pytest.mark.long
def test_every_real_file_imports_with_its_scores_and_exports_the_same_twice(club, path):
    report = trf.read(path.read_bytes(), teams=True)
    day, _warnings = imported(club, path.read_bytes())
    table = day.snapshot.table
    assert [table.score(player) for player in table.players] == list(map(report.table.score, report.table.players))
    first = exported(day)
    assert exported(imported(club, first)[0]) == first
