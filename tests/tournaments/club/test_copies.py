"""A copy counts once."""

from importlib import import_module

import pytest
from django.apps import apps

from tests.events import Day
from tests.tournaments.erasure.traces import archive, elsewhere
from tests.tournaments.public.reading import text
from tournaments.actions import events
from tournaments.actions.club import repeating
from tournaments.actions.club.copies import count_instead
from tournaments.actions.exchange.archive import Choice, import_archive
from tournaments.addresses import url_of
from tournaments.domain.club import ledger
from tournaments.domain.club.career import Career
from tournaments.domain.club.copies import counted_instead
from tournaments.models import Event, Season


@pytest.fixture
def day(life):
    return life.game("Ann", "Ben")


def copy_of(life, day):
    return Day(import_archive(life.club, archive(day), Choice.COPY).event.sections.get(), life.by)


def figures(life, season):
    total = Career(life.ledger, life.member("Ann").id).total
    return total.games, total.present, life.ratings(), life.points(season)


def test_a_copy_adds_nothing_to_careers_ratings_seasons_or_attendance(life, day):
    season = life.season(day, attendance_points="1")
    before = figures(life, season)
    copy = copy_of(life, copy_of(life, day))
    both = life.season(day, copy, attendance_points="1")
    assert figures(life, season) == figures(life, both) == before


def test_the_copy_kept_by_replace_does_not_count_and_an_update_keeps_it_so(life, day):
    older, before = archive(day), life.ratings()
    day.result("Ann", "0-1")
    kept = import_archive(life.club, older, Choice.REPLACE).kept
    assert (life.ratings(), counted_instead(kept)) == (before, day.event)
    count_instead(kept, life.by)
    import_archive(life.club, older, Choice.UPDATE)
    assert counted_instead(day.event) == kept


def test_a_director_who_carries_on_in_the_copy_lets_that_one_count(life, day, signed_in):
    season, copy = life.season(day, weights=["2"]), copy_of(life, day)
    copy.result("Ann", "0-1")
    assert "do not count" in text(signed_in.get(copy.url("desk")))
    assert "do not count" not in text(signed_in.get(day.url("desk")))
    signed_in.post(url_of("count_copy", copy.event))
    assert (life.points(season), life.ratings()["Ben"]) == ({"Ben": 2, "Ann": 0}, 1220)
    assert "do not count" in text(signed_in.get(day.url("desk")))
    offered = signed_in.get(url_of("season_settings", season)).context["form"].offered
    assert [(section.id, weight) for section, _several, weight in offered] == [(copy.section_id, "2")]
    life.undo()
    assert life.points(season) == {"Ann": 2, "Ben": 0}


def test_the_copy_counts_while_its_original_is_deleted(life, day):
    season, copy = life.season(day), copy_of(life, day)
    before = figures(life, season)
    removal = events.remove_event(day.event, life.by)
    assert (figures(life, season), counted_instead(copy.event)) == (before, None)
    life.undo(removal)
    assert (figures(life, season), counted_instead(copy.event)) == (before, day.event)


def test_an_event_and_its_copy_that_both_move_to_another_site_count_once_there(life):
    def run():
        day = life.game("Ann", "Ben")
        return archive(day), archive(copy_of(life, day))

    for each in elsewhere(run):
        import_archive(life.club, each)
    assert (Event.objects.count(), life.ledger.game_counts.total()) == (2, 2)


def test_a_repeated_event_is_no_copy_and_counts_in_the_same_seasons(life, day):
    season, copy = life.season(day), copy_of(life, day)
    count_instead(copy.event, life.by)
    section = repeating.repeat_event(copy.event, life.by, "Again", copy.event.start, players=True, in_seasons=True)
    assert counted_instead(section.event) is None and section.id in Season.objects.get(pk=season.id).weights


@pytest.mark.parametrize("season_counts_the_copy", [False, True])
def test_copies_that_an_earlier_release_stored_are_recognised(life, day, season_counts_the_copy):
    older = archive(day)
    day.result("Ann", "0-1")
    kept = import_archive(life.club, older, Choice.REPLACE).kept
    copy, other = copy_of(life, day), life.game("Ann", "Ben")
    life.season(copy if season_counts_the_copy else other)
    Event.ever.update(copy_group="", copy_number=0)
    import_module("tournaments.migrations.0006_copies_and_erasures").group_copies(apps, None)
    ledger.forget()
    assert set(life.ledger.games_by_event) == {other.event.id, (copy if season_counts_the_copy else day).event.id}
    assert counted_instead(Event.objects.get(pk=kept.id))
