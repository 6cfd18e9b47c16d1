from datetime import date
from fractions import Fraction

import pytest

from crosstable import Outcome, Refusal, TooLarge
from tests.events import Day, entrants
from tournaments.actions import events, sections, side_games
from tournaments.actions.players import attendance, entries
from tournaments.actions.results import enter_result
from tournaments.domain.checks import check_entry, check_round
from tournaments.history import describe_changes
from tournaments.models import Entry, Member
from tournaments.people.entrant import Entrant
from tournaments.rules.results import RESULTS
from tournaments.snapshot import BYE
from tournaments.snapshot.public import public_view
from tournaments.text.money import owed_by

HALF = Fraction(1, 2)


def everyone_in(day):
    return sorted([name for board in day.boards() for name in board] + list(day.out()))


def outcomes(day, name):
    snapshot = day.snapshot
    return [cell.outcome for cell in snapshot.table.by_number[snapshot.numbers[day.entry(name).id]].cells]


def two_sections(make, players=16):
    top = make(players, planned_rounds=5)
    sections.split_by_rating(top.section, top.by, [1850])
    return top, Day(top.event.sections.last(), top.by)


def test_a_withdrawn_player_keeps_their_points_and_everyone_else_appears_once(make):
    day = make(8)
    day.pair()
    day.result("Ben", "h-h")
    day.finish()
    day.withdraw("Ben")
    day.pair()
    assert day.out()["Ben"].reason == "withdrawn"
    assert day.scores()["Ben"] == HALF
    assert everyone_in(day) == sorted(day.scores())


def test_a_late_entry_with_a_half_point_bye_makes_the_field_odd(make):
    day = make(8)
    day.play()
    day.add("Ida", missed="half_bye")
    assert day.scores()["Ida"] == HALF
    assert len(day.pair()) == 4
    assert list(day.out().values()) == [BYE]


def test_entering_and_withdrawing_during_a_round_does_not_stop_the_next(make):
    day = make(8)
    day.pair()
    day.add("Ida")
    day.withdraw("Ben")
    with pytest.raises(Refusal, match=r"board 2 \(Finn – Ben\)"):
        day.draft()
    day.finish()
    assert len(day.pair()) == 4


def test_each_missed_round_can_have_its_own_value(make):
    day = make(9)
    day.play()
    day.pair()
    day.add("Zed", 1500)
    day.say("Zed", 2, "half")
    day.finish()
    day.pair()
    day.wins("Zed")
    assert outcomes(day, "Zed") == [Outcome.ZERO_BYE, Outcome.HALF_BYE, Outcome.WIN]


def test_someone_who_returns_shows_as_withdrawn_only_in_the_rounds_they_were(make):
    day = make(12, planned_rounds=5)
    day.play(2)
    day.withdraw("Ben")
    day.play(2)
    day.withdraw("Ben", withdrawn=False)
    day.play()
    assert [n for n in range(1, 6) if "Ben" in day.out(n) and day.out(n)["Ben"].reason == "withdrawn"] == [3, 4]


def test_those_not_checked_in_are_asked_about_and_can_be_left_out_together(make):
    day = make(20)
    assert attendance.not_checked_in(day.snapshot) == []
    here = [entry.id for entry in day.snapshot.entries if entry.name not in ("Cy", "Ann")]
    attendance.settle(day.event, day.by, {day.section: dict.fromkeys(here, "present")})
    assert attendance.not_checked_in(day.snapshot) == day.ids("Ann", "Cy")
    attendance.settle(day.event, day.by, {day.section: dict.fromkeys(day.ids("Ann", "Cy"), "unexcused")})
    assert len(day.pair()) == 9
    assert list(day.out()) == ["Ann", "Cy"]
    day.result("Ben", "0f-0f")
    day.finish()
    assert len(attendance.no_shows(day.snapshot)) == 4


def test_a_draft_is_flagged_when_the_list_changes_under_it(make):
    day = make(8)
    day.draft()
    day.add("Ida")
    day.withdraw("Ben")
    day.say("Cy", 1, "half")
    found = {finding.code: finding.entries for finding in check_round(day.snapshot, 1)}
    assert found == {
        "left out": day.ids("Ida"),
        "paired though withdrawn": day.ids("Ben"),
        "paired though absent": day.ids("Cy"),
    }


def test_only_someone_who_is_on_no_board_can_be_removed(make):
    day = make(5)
    day.pair()
    with pytest.raises(Refusal, match="withdrawn but not removed"):
        entries.remove_entry(day.entry("Ann"), day.by)
    entries.remove_entry(day.entry("Eva"), day.by)
    assert everyone_in(day) == ["Ann", "Ben", "Cy", "Dan"]


def test_a_section_holds_at_most_9999(make):
    day = make(2)
    with pytest.raises(TooLarge):
        entries.add_entries(day.section, day.by, entrants(9998))


def test_a_returning_name_is_the_same_member_unless_something_speaks_against_it(make, club):
    day = make([Entrant("Ada Okafor", birth="1990"), Entrant("Wei Chen", birth="2001")])
    again = [Entrant("ada okafor"), Entrant("Wei Chen", birth="2014"), Entrant("Wei Chen", birth="2015")]
    section = events.create_event(club, day.by, "Spring Open", "swiss", again)
    assert section.entries.get(name="ada okafor").member_id == day.entry("Ada Okafor").member_id
    assert Member.objects.filter(name="Wei Chen").count() == 3


def test_masking_a_member_reaches_their_other_events(make):
    first, second = make(["Ann", "Ben"]), make(["Ann", "Cy"])
    assert "Ann" in public_view(first.snapshot).names.values()
    second.edit("Ann", masked=True)
    assert "Ann" not in public_view(first.snapshot).names.values()


def test_namesakes_are_told_apart(make):
    day = make([Entrant("Wei Chen", club="Oak", grade="4"), Entrant("Wei Chen", club="Elm"), Entrant("Ann")])
    assert sorted(day.snapshot.names.values()) == ["Ann", "Wei Chen (Elm)", "Wei Chen (Oak, 4)"]
    entries.edit_entry(day.section.entries.get(club="Oak"), day.by, {"masked": True})
    assert sorted(public_view(day.snapshot).names.values()) == ["Ann", "Player 1", "Wei Chen"]


@pytest.mark.parametrize(
    ("limits", "details", "code"),
    [
        ({"rating_under": 1800}, {"rating": 1800}, "rating too high"),
        ({"rating_under": 1800}, {"rating": 1799}, None),
        ({"rating_from": 1800}, {"rating": None}, None),
        ({"age_under": 12}, {"birth": "2013-12-31"}, "too old"),
        ({"age_under": 12}, {"birth": "2014-01-01"}, None),
        ({"age_from": 50}, {"birth": "1976-12-31"}, None),
        ({"age_from": 50}, {"birth": "1977-01-01"}, "too young"),
        ({"grade_to": 3}, {"grade": "4th"}, "grade too high"),
        ({"grade_from": 1}, {"grade": "K"}, "grade too low"),
        ({}, {"expires": date(2026, 3, 6)}, "expired"),
    ],
)
def test_eligibility_and_membership_are_warnings(make, limits, details, code):
    day = make([Entrant("Ann", **details)], **limits)
    day.set_event(start=date(2026, 3, 7))
    assert [finding.code for finding in check_entry(day.snapshot, day.entry("Ann"))] == ([code] if code else [])


def test_a_list_is_split_by_rating_with_the_unrated_in_the_lowest_section(make):
    day = make([Entrant("Ann", 1800), Entrant("Ben", 1799), Entrant("Cy", 1399), Entrant("Dan")])
    sections.split_by_rating(day.section, day.by, [1400, 1800])
    found = {
        section.name: sorted(section.entries.values_list("name", flat=True)) for section in day.event.sections.all()
    }
    assert found == {"Open": ["Ann"], "Under 1800": ["Ben"], "Under 1400": ["Cy", "Dan"]}


def test_a_player_moved_after_three_games_keeps_their_points_and_the_games_stay_ratable(make):
    top, lower = two_sections(make)
    top.play(3)
    lower.play(3)
    played = outcomes(lower, "Ida")
    sections.move_entry(lower.entry("Ida"), top.by, top.section)
    assert outcomes(lower, "Ida") == played == [Outcome.WIN] * 3
    assert lower.entry("Ida").withdrawn
    assert top.scores()["Ida"] == 3
    top.pair()
    assert top.board("Ida")


def test_a_re_entry_starts_afresh_and_meets_no_earlier_opponent(make):
    day = make(7, planned_rounds=4)
    day.play()
    sections.move_entry(day.entry("Dan"), day.by, day.section, "half_bye")
    assert day.scores()["Dan"] == HALF
    assert [name for _place, name in day.places()].count("Dan") == 1
    day.play(2)
    assert all(set(board) != {"Ann", "Dan"} for number in (2, 3) for board in day.boards(number))


def test_two_schedules_merge_with_every_game_and_score(make):
    top, lower = two_sections(make)
    top.play(2, seed=1)
    lower.play(1, seed=2)
    with pytest.raises(Refusal, match="when they are level"):
        sections.merge_sections(lower.section, top.by, top.section)
    lower.play(1, seed=3)
    scores, games = top.scores() | lower.scores(), top.boards(2) + lower.boards(2)
    sections.merge_sections(lower.section, top.by, top.section)
    assert (top.scores(), top.boards(2)) == (scores, games)
    assert len(top.pair()) == 8


def test_a_side_game_across_sections_leaves_both_standings_alone(make):
    top, lower = two_sections(make, 15)
    top.withdraw("Ann")
    top.pair()
    lower.pair()
    before = top.scores(), lower.scores()
    side_games.add_side_game(top.section, top.by, 1, top.entry("Hal").id, lower.entry("Oz").id)
    [game] = lower.snapshot.rows.side_games
    enter_result(top.event, top.by, game.id, RESULTS["0-1"], game.result)
    assert (top.scores(), lower.scores()) == before
    assert top.snapshot.rows.side_games[0].result.code == "0-1"


def test_someone_moved_away_and_back_is_ranked_once_owes_once_and_has_one_active_entry(make):
    top, lower = two_sections(make)
    top.set_event(fee=2000)
    top.play()
    lower.play()
    sections.move_entry(top.entry("Ann"), top.by, lower.section)
    with pytest.raises(Refusal, match="entered again in Under 1850"):
        top.say("Ann", 2, "present")
    top.play()
    lower.play()
    sections.move_entry(lower.entry("Ann"), top.by, top.section)
    assert [name for _place, name in top.places()].count("Ann") == 1
    assert sum(owed_by(top.event, entry) for entry in Entry.objects.filter(name="Ann")) == 2000
    assert top.snapshot.table.rules.forbidden[0].players == {
        top.snapshot.numbers[entry] for entry in top.ids("Ann", "Eva")
    }


def test_moving_a_player_out_of_a_draft_leaves_its_other_boards(make):
    top, lower = two_sections(make)
    top.draft()
    boards = top.boards()
    sections.move_entry(top.entry("Ann"), top.by, lower.section)
    assert top.boards() == boards[1:]
    assert [finding.entries for finding in check_round(top.snapshot, 1)] == [top.ids("Eva")]


def test_a_move_says_when_points_do_not_fit_and_takes_the_player_out_of_the_old_standings(make):
    top, lower = two_sections(make)
    top.play(2)
    lower.play()
    change = sections.move_entry(top.entry("Ann"), top.by, lower.section)
    assert describe_changes([change])[0].warnings == ["Ann had 2 and now has 1. A bonus can make up the difference."]
    assert "Ann" not in [name for _place, name in top.places()]


def test_a_booked_bye_stands_in_a_section_that_is_further_on(make):
    top, lower = two_sections(make)
    top.play()
    lower.say("Ida", 1, "half")
    sections.merge_sections(lower.section, top.by, top.section)
    assert (top.scores()["Ida"], top.scores()["Jo"]) == (HALF, 0)
