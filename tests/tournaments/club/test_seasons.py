from fractions import Fraction

import pytest

from crosstable import Refusal
from tests.events import Day
from tournaments.actions import events, settings
from tournaments.actions.club import members, repeating, seasons
from tournaments.domain.club.public import public_ledger
from tournaments.domain.club.season import season_standings
from tournaments.people.entrant import Entrant
from tournaments.tables.club.seasons import season_table, sections_table

HALF = Fraction(1, 2)


def texts(table):
    return [[cell.text for cell in row.cells] for row in table.rows]


def test_scores_add_up_by_weight_and_only_chosen_sections_count(life):
    days = [life.game("Ann", "Ben"), life.game("Ann", "Ben", "h-h")]
    life.game("Ben", "Ann")
    assert life.points(life.season(*days, weights=["1", "3"])) == {"Ann": 5 * HALF, "Ben": 3 * HALF}


def test_those_who_share_a_place_share_its_points_and_the_rest_get_none(life):
    day = life.event(4, tiebreaks=["PTS"])
    day.play()
    season = life.season(day, method="place", place_points=["10", "7", "4"])
    assert life.points(season) == {"Ann": 17 * HALF, "Ben": 17 * HALF, "Cy": 2, "Dan": 2}


def test_the_best_count_and_the_table_brackets_the_rest(life):
    days = [life.game("Ann", "Ben", result) for result in ("1-0", "h-h", "1-0")]
    season = life.season(*days, best=2, attendance_points="1/2")
    assert texts(sections_table(season_standings(life.ledger, season))) == [
        ["1", "Ann", "3½", "1", "[½]", "1", "1½"],
        ["2", "Ben", "2", "0", "½", "[0]", "1½"],
    ]


def test_each_club_night_is_an_attendance_and_an_absence_is_counted_with_its_own_points(life):
    day = life.event(4, kind="weekly")
    for number, present in enumerate((("Ann", "Ben", "Cy", "Dan"), ("Ann", "Ben")), 1):
        for name in present:
            day.say(name, number, "present")
        if number == 2:
            day.say("Cy", 2, "excused")
        day.play()
    table = season_table(season_standings(life.ledger, life.season(day, attendance_points="1")))
    assert texts(table.only("name", "points", "played", "absences")) == [
        ["Ann", "4", "2", "0"],
        ["Ben", "3", "2", "0"],
        ["Cy", "1½", "1", "1"],
        ["Dan", "1", "1", "1"],
    ]


def test_a_one_day_event_is_one_attendance_however_many_rounds(life):
    day = life.event(4)
    day.play(2)
    assert life.points(life.season(day, attendance_points="10"))["Ann"] == 12


def test_categories_go_by_first_rating_age_and_sex(life):
    people = [Entrant("Ann", 1900, sex="w", birth="1955-12-31"), Entrant("Ben", 1390, birth="2012"), Entrant("Cy")]
    first, second = life.event(people), life.game(("Ben", 1450), ("Ann", 1900))
    first.play()
    season = life.season(first, second, rating_classes=[1400], junior_classes=[12], senior_classes=[65], women=True)
    reckoning = season_standings(life.ledger, season)
    named = {
        each.name: {cell.text for cell in season_table(reckoning, each).column("name")}
        for each in reckoning.categories()
    }
    assert named == {"Under 1400": {"Ben", "Cy"}, "Aged under 12": {"Ben"}, "Aged 65+": {"Ann"}, "Women": {"Ann"}}


def test_the_table_follows_a_correction_a_deleted_event_and_new_rules(life):
    first, second = life.game("Ann", "Ben"), life.game("Ann", "Ben")
    season = life.season(first, second)
    assert life.points(season) == {"Ann": 2, "Ben": 0}
    first.result("Ann", "0-1")
    assert life.points(season) == {"Ann": 1, "Ben": 1}
    events.remove_event(second.event, life.by)
    assert life.points(season) == {"Ann": 0, "Ben": 1}
    seasons.edit(season, life.by, {"attendance_points": "2"})
    assert life.points(season) == {"Ann": 2, "Ben": 3}


def test_the_public_table_has_no_private_event_no_masked_name_and_no_rating_unless_chosen(life):
    listed, private = life.game("Ann", "Ben"), life.game("Cy", "Ann")
    private.set_event(visibility="private")
    members.edit_member(life.member("Ben"), life.by, {"masked": True})
    season = life.season(listed, private)
    assert life.points(season, public=True) == {"Ann": 1, "Name withheld": 0}
    assert "slow_change" not in [
        column.key for column in season_table(season_standings(public_ledger(life.ledger), season)).columns
    ]


def test_a_repeated_event_has_the_settings_the_players_and_the_place_in_the_season(life):
    old = life.event(4, planned_rounds=2, time_control="5+3", round_times={"1": "2020-01-09T19:30"}, rating_under=2300)
    old.set_event(venue="Library", fee=200, announcement="Fire drill")
    settings.add_rule(old.section, life.by, "forbidden", old.ids("Ann", "Ben"))
    old.play()
    old.withdraw("Dan")
    season = life.season(old, weights=["2"])
    start = old.event.start.replace(day=16)
    new = Day(repeating.repeat_event(old.event, life.by, "Week 1", start, players=True, in_seasons=True), life.by)
    section, event = new.section, new.event
    assert (event.venue, event.fee, event.announcement, event.slug) == ("Library", 200, "", "week-1-2")
    assert (section.time_control, section.rating_under, section.round_times) == ("5+3", 2300, {"1": "2020-01-16T19:30"})
    assert [entry.member_id for entry in new.snapshot.entries] == [
        life.member(name).id for name in ("Ann", "Ben", "Cy")
    ]
    assert set(section.rules.get().entries) == set(new.ids("Ann", "Ben"))
    new.play()
    assert life.points(season)["Ann"] == 4
    old.set(round_times={"1": "9999-12-31"})
    with pytest.raises(Refusal, match="Check the year"):
        repeating.repeat_event(old.event, life.by, "Week 1", start)
