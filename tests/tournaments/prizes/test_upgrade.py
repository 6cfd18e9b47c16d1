"""Money that was handed out under the first release stays as it was."""

import json
from importlib import import_module

import pytest
from django.apps import apps

from tests.events import Day
from tests.tournaments.exchange.archive.test_import import bring, elsewhere
from tests.tournaments.exchange.stories import exported
from tests.tournaments.prizes.funds import offer, winners
from tests.tournaments.prizes.test_winners import rated
from tournaments.actions.club.repeating import repeat_event
from tournaments.actions.prizes import give
from tournaments.snapshot import clear_snapshot_cache

FUND = "200\nUnder 1800: 250, 130"
THEN = {"Ann": "190", "Ben": "190", "Cy": "100", "Dan": "100"}
NOW = {"Ann": "225", "Ben": "225", "Cy": "65", "Dan": "65"}


def begun(make, rounds=1):
    day = make(rated(Ann=1700, Ben=1650, Cy=1600, Dan=1500), planned_rounds=rounds)
    offer(day, FUND)
    day.pair()
    return day


def in_the_database(club, prepare):
    """As after an upgrade, or the restore of an old backup."""
    day = prepare()
    import_module("tournaments.migrations.0010_extra_awards_and_paid_out_funds").mark_the_paid_out(apps, None)
    clear_snapshot_cache()
    return day


def in_an_archive(club, prepare):
    def run():
        day = prepare()
        return json.loads(exported(day, "archive")), day.by

    archive, by = elsewhere(run)
    for table, column in (("prizefund", "rounds_at_upgrade"), ("award", "extra")):
        for row in archive["tables"][table]:
            del row[column]
    return bring(club, json.dumps(archive | {"version": 1}).encode(), by)


@pytest.fixture(params=[in_the_database, in_an_archive])
def upgraded(request, club):
    return lambda prepare: request.param(club, prepare)


def finished(make):
    day = begun(make)
    day.finish()
    return day


def test_a_finished_event_keeps_its_payouts_until_its_terms_are_changed(make, upgraded):
    day = upgraded(lambda: finished(make))
    assert winners(day) == winners(day, public=True) == THEN
    offer(day, FUND, public=False)
    assert winners(day) == THEN
    offer(day, FUND, least_share=100)
    assert winners(day) == NOW
    day.undo()
    assert winners(day) == THEN


def test_an_event_in_its_last_round_gets_the_fair_rule(make, upgraded):
    day = upgraded(lambda: begun(make))
    day.finish()
    assert winners(day) == NOW


def test_so_does_one_between_two_rounds(make, upgraded):
    def halfway():
        day = begun(make, rounds=2)
        day.finish()
        return day

    day = upgraded(halfway)
    assert winners(day) == NOW
    day.pair()
    day.result("Ann", "h-h")
    day.result("Cy", "h-h")
    assert winners(day) == NOW


def test_so_does_the_repeat_of_a_finished_one(make, upgraded):
    old = upgraded(lambda: finished(make))
    day = Day(repeat_event(old.event, old.by, "Again", old.event.start, players=True), old.by)
    day.play()
    assert winners(day) == NOW


def test_a_stored_award_still_replaces(make, upgraded):
    def awarded():
        day = finished(make)
        give(day.section, day.by, day.entry("Ann").id, 21500, "Best game", instead=True)
        return day

    assert winners(upgraded(awarded)) == THEN | {"Ann": "215"}
