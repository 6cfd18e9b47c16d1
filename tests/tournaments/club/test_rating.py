from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from crosstable import Refusal
from tests.events import Day
from tests.teams import TeamDay
from tournaments.actions import events, play_offs, results
from tournaments.actions.club import clubs, members, repeating
from tournaments.domain.club import ledger
from tournaments.domain.club.career import Career
from tournaments.domain.club.entrants import seeding_ratings
from tournaments.people.entrant import Entrant
from tournaments.rules.results import RESULTS


def test_a_game_moves_both_ratings_by_k_times_the_surprise_and_says_so(life):
    life.game(("Ann", 1500), ("Ben", 1600))
    assert life.ratings() == {"Ann": 1525.6, "Ben": 1574.4}  # FIDE's table gives 0.36 for 100 points below.
    [step] = life.ledger.ratings["slow"][life.member("Ann").id].steps
    assert (step.outcome, step.arithmetic) == ("1500 → 1526", "Against 1600: 40 × (1 − 0.36) = +25.6")


def test_k_drops_when_the_provisional_period_ends_and_new_settings_replay_everything(life):
    for _ in range(2):
        life.game("Ann", "Ben")
    clubs.edit_club(life.club, life.by, {"provisional_games": 1, "provisional_k": 50, "rating_k": 10})
    assert life.ratings() == {"Ann": 1229.3, "Ben": 1170.7}  # 50 × 0.5, then 10 × (1 − 0.57).
    assert life.ledger.ratings["slow"][life.member("Ann").id].text == "1229"


def test_a_difference_counts_up_to_400(life):
    life.game(("Ann", 2400), ("Ben", 1000))
    assert life.ratings()["Ann"] == 2403.2


def test_slow_and_fast_are_separate_and_the_second_begins_from_the_first(life):
    life.game("Ann", "Ben", time_control="90+30")
    life.game("Ann", "Cy", "h-h", time_control="3+2")
    life.game("Ann", "Ben", time_control="3+2", club_rated="off")
    life.game("Ann", "Ben", kind="go")
    assert life.ratings() == {"Ann": 1220, "Ben": 1180}
    assert life.ratings("fast") == {"Ann": 1218.8, "Cy": 1201.2}


def test_a_starting_rating_goes_before_the_one_entered(life):
    life.game(("Ann", 1900), ("Ben", 1500), "h-h")
    members.edit_member(life.member("Ann"), life.by, {"start_rating": 1500})
    assert life.ratings() == {"Ann": 1500, "Ben": 1500}


def test_forfeits_byes_open_games_and_deleted_events_are_not_rated(life):
    life.game("Ann", "Ben", "1f-0f")
    life.event(3).pair()
    events.remove_event(life.game("Ann", "Ben").event, life.by)
    assert life.ratings() == {}


def test_a_correction_mends_every_later_rating_and_its_undo_restores_them(life):
    first = life.game("Ann", "Ben")
    life.game("Ann", "Cy")
    before = life.ratings()
    first.result("Ann", "0-1")
    assert life.ratings() == {"Ann": 1201.2, "Ben": 1220, "Cy": 1178.8}
    first.undo()
    assert life.ratings() == before


def test_a_result_corrected_for_rating_only_is_the_one_that_is_rated(life):
    day = life.game("Ann", "Ben")
    results.correct_for_rating(day.event, life.by, day.board("Ann").id, RESULTS["0-1"], RESULTS["1-0"])
    assert life.ratings() == {"Ann": 1180, "Ben": 1220}


def test_games_are_rated_in_the_order_of_their_days_not_of_their_entry(life):
    life.game("Ann", "Ben")
    life.game("Ann", "Cy", "0-1").set_event(start=date(2019, 5, 1))
    steps = life.ledger.ratings["slow"][life.member("Ann").id].steps
    assert [(step.game.period.day, step.score) for step in steps] == [(date(2019, 5, 1), 0), (date(2020, 1, 9), 100)]


def test_with_one_k_points_are_only_passed_around_and_a_kept_ledger_equals_a_fresh_one(life):
    clubs.edit_club(life.club, life.by, {"provisional_games": 0})
    days = [life.event(players) for players in (7, 6)]
    for day in days:
        day.play(2, seed=1)
        life.ratings()
    days[0].result("Ben", "h-h", 1)
    kept = life.ratings()
    ledger.forget()
    assert life.ratings() == kept
    assert round(sum(kept.values()), 2) == sum(entry.rating for entry in days[0].snapshot.entries)


def test_after_a_change_only_that_event_is_read_again(life):
    old, new = life.game("Ann", "Ben"), life.game("Cy", "Dan")
    before = life.ledger
    new.result("Cy", "0-1")
    members.add_member(life.club, life.by, {"name": "Eva"})
    members.edit_member(life.member("Cy"), life.by, {"phone": "1"})
    after, club = life.ledger, life.club
    assert [after.games_by_event[day.event.id] is before.games_by_event[day.event.id] for day in (old, new)] == [
        True,
        False,
    ]
    with CaptureQueriesContext(connection) as queries:
        assert ledger.load(club) is after
    assert len(queries) == 1


def test_club_ratings_seed_a_section_unless_it_is_fide_rated(life):
    life.game(("Ann", 1510), ("Ben", 1500), "0-1")
    day = life.event([Entrant("Ann", 1700), Entrant("Ben", 1650), "Cy"], time_control="5+3")
    ratings = seeding_ratings(life.ledger, day.section, [entry.member_id for entry in day.snapshot.entries])
    repeating.use_club_ratings(day.section, life.by, ratings)
    assert [(entry.name, entry.rating) for entry in day.snapshot.entries] == [
        ("Cy", 2100),
        ("Ben", 1520),
        ("Ann", 1490),
    ]
    day.undo()
    day.set(fide_rated=True)
    with pytest.raises(Refusal, match="FIDE-rated"):
        repeating.use_club_ratings(day.section, life.by, ratings)


def test_a_play_off_is_rated_but_is_no_event_of_its_own(life):
    day = life.event(4, planned_rounds=1)
    day.play()
    play_offs.start_play_off(day.section, life.by, 2)
    final = Day(day.event.sections.get(parent=day.section_id), life.by)
    if not final.snapshot.in_play:
        final.pair()
    final.finish()
    career = Career(life.ledger, life.member("Ann").id)
    assert (len(career.sources), career.total.games, career.total.rounds) == (1, 2, 1)
    assert len(career.tracks["slow"].steps) == 2
    assert repeating.repeat_event(day.event, life.by, "Again", date(2021, 1, 1)).event.sections.count() == 1


def test_the_boards_of_a_team_match_are_the_players_games_and_the_teams_are_no_members(life, make):
    day = TeamDay.of(make, count=2, players=4, planned_rounds=1)
    day.pair()
    day.keys("Aspen", "1=+")
    assert life.ratings() == {"Ann Aspen": 2217.2, "Ann Birch": 2132.8, "Ben Aspen": 2097.2, "Ben Birch": 2052.8}
    assert len(life.ledger.roster) == 8
    again = repeating.repeat_event(day.event, life.by, "Again", date(2030, 1, 1), players=True)
    assert TeamDay(again, life.by).roster("Birch") == day.roster("Birch") and len(life.ledger.roster) == 8
