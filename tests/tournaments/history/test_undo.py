import pytest

from tests.state import stored
from tournaments.actions import events, rounds
from tournaments.actions.changing import change
from tournaments.actions.journal import Repeated, Stale
from tournaments.actions.players import entries
from tournaments.actions.undo import UndoBlocked
from tournaments.history import describe_changes
from tournaments.history.kinds import ChangeKind
from tournaments.models import Event, Rule
from tournaments.people.entrant import Entrant


def blocker(day, earlier):
    with pytest.raises(UndoBlocked) as refusal:
        day.undo(earlier)
    return refusal.value.later


def test_an_old_change_can_be_undone_past_later_ones_that_do_not_depend_on_it(make):
    day = make(8)
    day.pair()
    first = day.result("Ann", "1-0")
    day.result("Ben", "0-1")
    day.add("Zed")
    day.undo(first)
    assert [board.result.code for board in day.snapshot.boards[1][:2]] == ["open", "0-1"]


def test_what_is_in_the_way_is_named(make):
    day = make(7)
    day.add("Zed")
    entered = day.event.changes.latest("id")
    bye = day.say("Ben", 1, "half")
    paired = day.draft()
    published = day.publish()
    result = day.result("Ann", "1-0")
    assert blocker(day, entered) == paired
    assert blocker(day, bye) == published
    assert blocker(day, published) == blocker(day, paired) == result
    day.finish()
    next_round = day.draft()
    assert blocker(day, result) == next_round


def test_once_what_was_in_the_way_is_undone_the_way_is_free(make):
    day = make(4)
    day.pair()
    first, second = day.result("Ann", "1-0"), day.result("Ann", "h-0")
    assert blocker(day, first) == second
    day.undo(second)
    day.undo(first)
    assert day.board("Ann").result.code == "open"


def test_going_back_several_rounds_is_undone_whole_unless_the_round_was_paired_anew(make):
    day = make(9)
    day.play(3, seed=1)
    before = stored()
    day.undo(rounds.unpair_from(day.section, day.by, 2))
    assert stored() == before
    gone_back = rounds.unpair_from(day.section, day.by, 2)
    anew = day.draft()
    assert blocker(day, gone_back) == anew


def test_undoing_twice_undoes_once(make):
    day = make(4)
    withdrawal = day.withdraw("Ann")
    assert day.undo(withdrawal)
    assert day.undo(withdrawal) is None
    assert not day.entry("Ann").withdrawn


def test_a_deleted_event_comes_back(make):
    day = make(4)
    day.play()
    before = stored()
    removal = events.remove_event(day.event, day.by)
    assert not Event.objects.exists()
    day.undo(removal)
    assert stored() == before


def test_a_failure_halfway_leaves_nothing_behind(make):
    day = make(4)
    before, revision = stored(), day.event.revision
    with pytest.raises(ZeroDivisionError), change(day.event, day.by, ChangeKind.RULE_ADDED) as journal:
        journal.create(Rule(section=day.section, kind="forbidden", entries=[]))
        raise ZeroDivisionError
    assert (stored(), day.event.revision) == (before, revision)


def test_the_same_form_is_carried_out_once(make):
    day = make(4)
    by = day.by._replace(once="f" * 32)
    entries.add_entries(day.section, by, [Entrant("Zed")])
    with pytest.raises(Repeated):
        entries.add_entries(day.section, by, [Entrant("Zed")])
    assert len(day.snapshot.entries) == 5


def test_a_stale_page_overwrites_nothing_but_may_change_something_else(make):
    day = make(4)
    stale = day.by._replace(since=day.event.revision)
    day.edit("Ann", rating=1500)
    with pytest.raises(Stale, match="Dana changed this"):
        entries.edit_entry(day.entry("Ann"), stale, {"rating": 1600})
    entries.edit_entry(day.entry("Ann"), stale, {"club": "Oak"})
    assert (day.entry("Ann").rating, day.entry("Ann").club) == (1500, "Oak")


def test_a_stale_page_discards_no_result_that_it_has_not_seen(make):
    day = make(4)
    day.pair()
    stale = day.by._replace(since=day.event.revision)
    day.result("Ann", "1-0")
    with pytest.raises(Stale):
        rounds.unpair_from(day.section, stale, 1)


def test_the_history_reads_as_sentences_and_holds_no_names(make):
    day = make(4)
    day.pair()
    day.result("Ann", "1-0")
    day.result("Ann", "h-h")
    day.undo(day.undo())
    day.withdraw("Ben", "Dan")
    changes = list(day.event.changes.order_by("id"))
    assert [told.sentence for told in describe_changes(changes)] == [
        "Created the event with 4 players.",
        "Changed the settings of Open: Top seed's colour in round 1.",
        "Paired round 1.",
        "Published round 1.",
        "Round 1, board 1: Ann 1–0 Cy.",
        "Round 1, board 1: corrected Ann – Cy from 1–0 to ½–½.",
        "Undone: Round 1, board 1: corrected Ann – Cy from 1–0 to ½–½.",
        "Redone: Round 1, board 1: corrected Ann – Cy from 1–0 to ½–½.",
        "Withdrew Ben and Dan after round 1.",
    ]
    assert "Ann" not in str([(each.details, each.payload) for each in changes])
