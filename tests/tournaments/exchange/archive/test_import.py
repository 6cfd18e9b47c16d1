import json

import pytest
from django.db import transaction

from tests.events import Day
from tests.tournaments.exchange.stories import eventful, exported, random_event
from tournaments.actions import events
from tournaments.actions.club.clubs import club_at
from tournaments.actions.exchange.archive import AlreadyHere, Choice, import_archive
from tournaments.exchange.archive import read_archive
from tournaments.history import describe_changes
from tournaments.models import Event, Member, Seat
from tournaments.snapshot import clear_snapshot_cache


def bring(club, data, by, choice=None):
    return Day(import_archive(club, read_archive(data), choice).event.sections.first(), by)


def elsewhere(act):
    """Do something as if on another site: afterwards this one knows nothing of it."""
    with transaction.atomic():
        result = act()
        transaction.set_rollback(True)
    clear_snapshot_cache()
    return result


def story(day):
    return [
        (told.change.author, told.change.at, told.sentence)
        for told in describe_changes(list(day.event.changes.order_by("id")))
    ]


def state(day):
    return day.places(), day.scores(), [day.boards(number) for number in day.snapshot.rounds], story(day)


@pytest.mark.parametrize("seed", [None, *range(20, 23)])
@pytest.mark.long
def test_an_event_moves_to_another_site_whole(make, club, seed):
    def run():
        day = eventful(make) if seed is None else random_event(make, seed)
        return exported(day, "archive"), state(day), day.by

    data, before, by = elsewhere(run)
    assert not Event.ever.exists()
    day = bring(club, data, by)
    assert state(day) == before
    here, there = json.loads(exported(day, "archive")), json.loads(data)
    assert here["tables"] == there["tables"]
    assert [change["uuid"] for change in here["changes"]] == [change["uuid"] for change in there["changes"]]


def test_after_a_move_the_whole_history_can_be_undone_and_redone(make, club):
    data, by = elsewhere(lambda: (lambda day: (exported(day, "archive"), day.by))(eventful(make)))
    day = bring(club, data, by)
    before = day.places()
    standing = list(day.event.changes.filter(undone_by=None, undoes=None).order_by("-id"))
    undoings = [day.undo(change) for change in standing]
    assert not (Event.objects.exists() or Seat.objects.exists() or Member.objects.exists())
    for undoing in reversed(undoings):
        day.undo(undoing)
    assert day.places() == before
    assert bring(club, exported(day, "archive"), by, Choice.COPY).places() == before


def played_on(day):
    """The archive of the event after more has happened to it on a laptop."""

    def run():
        day.finish()
        day.edit("Ann", email="new@example.org")
        day.play(1)
        return exported(day, "archive"), day.scores()

    return elsewhere(run)


def test_an_event_that_is_here_already_needs_a_choice_and_can_be_brought_up_to_date(make, club):
    day = eventful(make)
    data, scores = played_on(day)
    with pytest.raises(AlreadyHere, match="Newer changes in the archive") as asked:
        bring(club, data, day.by)
    assert asked.value.only_here == [] and asked.value.only_there > 5
    revision = day.event.revision
    bring(club, data, day.by, Choice.UPDATE)
    assert (day.scores(), Event.ever.count(), day.entry("Ann").member.email) == (scores, 1, "new@example.org")
    assert day.event.revision > revision and day.event.changes.order_by("id").first().account == day.by.account


def test_an_update_never_drops_a_result_entered_here(make, club):
    day = eventful(make)
    data, _scores = played_on(day)
    day.result(next(day.snapshot.by_id[board.first.entry].name for board in day.snapshot.in_play), "h-h")
    before = state(day)
    with pytest.raises(AlreadyHere, match="changes that the archive lacks: 1"):
        bring(club, data, day.by, Choice.UPDATE)
    assert state(day) == before


def test_replacing_keeps_what_was_here_as_a_private_copy(make, club):
    day = eventful(make)
    data, then = exported(day, "archive"), state(day)
    day.add("Late Lou")
    day.finish()
    snapshot = state(day)
    kept = import_archive(club, read_archive(data), Choice.REPLACE).kept
    assert state(day) == then
    assert (kept.name, kept.visibility) == ("Winter Open (before the import)", "private")
    assert state(Day(kept.sections.first(), day.by)) == snapshot


def test_a_copy_is_another_event_of_the_same_members(make, club):
    day = eventful(make)
    before, members = state(day), Member.objects.count()
    copy = bring(club, exported(day, "archive"), day.by, Choice.COPY)
    assert (copy.event.slug, state(copy), Member.objects.count()) == ("winter-open-copy", before, members)
    copy.undo()
    assert copy.scores() != day.scores() and state(day) == before


def test_an_old_archive_does_not_set_back_what_the_club_has_learnt_of_a_member(make, club):
    day = eventful(make)
    data = exported(day, "archive")
    day.edit("Ann", email="new@example.org", masked=True)
    member = bring(club, data, day.by, Choice.COPY).entry("Ann").member
    assert (member.email, member.masked) == ("new@example.org", True)


def test_a_removed_event_comes_back_with_its_archive(make, club):
    day = eventful(make)
    data = exported(day, "archive")
    events.remove_event(day.event, day.by)
    assert bring(club, data, day.by).event == Event.objects.get() == day.event


def test_another_club_gets_rows_of_its_own_and_knows_them_again(make):
    day, rivals = eventful(make), club_at("rivals", "Rivals")
    data, before = exported(day, "archive"), state(day)
    theirs = bring(rivals, data, day.by)
    theirs.edit("Ann", name="Changed")
    assert state(day) == before and day.entry("Ann").member.name == "Ann"
    with pytest.raises(AlreadyHere) as asked:
        bring(rivals, data, day.by)
    assert asked.value.event == theirs.event != day.event
