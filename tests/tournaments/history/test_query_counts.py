"""A change takes no more queries in a larger field, as long as its rows fit one batch."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tournaments.actions.exchange.archive import Choice, import_archive
from tournaments.actions.round_robin import replace_entry
from tournaments.exchange.archive import archive_of
from tournaments.models import Change
from tournaments.people.entrant import Entrant


def queries(action):
    with CaptureQueriesContext(connection) as captured:
        action()
    return len(captured)


def last_name(day):
    return day.snapshot.entries[-1].name


def counts_of_a_day(day, newcomer):
    day.draft()
    counts = {"publish": queries(day.publish)}
    name = last_name(day)
    counts["withdraw"] = queries(lambda: day.withdraw(name))
    counts["undo"] = queries(day.undo)
    counts["enter late"] = queries(lambda: day.add(newcomer))
    return counts


@pytest.mark.parametrize(("kind", "few", "many"), [("swiss", 6, 40), ("knockout", 7, 63), ("round_robin", 5, 13)])
def test_publishing_withdrawing_and_entering(make, kind, few, many):
    small = counts_of_a_day(make(few, name="Small", kind=kind), "Late, Larry")
    large = counts_of_a_day(make(many, name="Large", kind=kind), "Tardy, Tess")
    assert large == small


def test_replacing_a_player_in_a_round_robin(make):
    def count(players):
        day = make(players, name=f"Of {players}", kind="round_robin")
        day.pair()
        entry = day.entry(last_name(day))
        return queries(lambda: replace_entry(entry, day.by, Entrant(f"Newcomer {players}")))

    assert count(4) == count(14)


def test_importing_an_archive(make, club):
    def count(players):
        day = make(players, name=f"Of {players}")
        day.play()
        archive = archive_of(day.event)
        return queries(lambda: import_archive(club, archive, Choice.COPY))

    assert count(4) == count(20)


def test_an_import_leaves_the_archive_that_it_was_given_as_it_is(make, club):
    day = make(4)
    day.play()
    archive = archive_of(day.event)
    before = json.dumps([archive.tables, archive.changes])
    for choice in Choice:
        import_archive(club, archive, choice)
    assert json.dumps([archive.tables, archive.changes]) == before


def test_a_second_withdrawal_notes_only_the_games_that_it_changes(make):
    day = make(6, kind="round_robin")
    day.pair()
    first, second = (entry.name for entry in day.snapshot.entries[:2])
    day.withdraw(first)
    day.withdraw(second)
    [games] = [step for step in Change.objects.latest("id").payload if step["table"] == "game"]
    assert len(games["updated"]) == 4
