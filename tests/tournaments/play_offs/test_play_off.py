"""The top of a section plays a knockout for the first places."""

import pytest

from crosstable import Refusal
from tests.events import Day
from tests.state import stored
from tournaments.actions import play_offs, sections
from tournaments.domain.checks import check_round
from tournaments.snapshot.public import public_view
from tournaments.tables import door
from tournaments.tables.standings import standings_table
from tournaments.text.money import owed_by


@pytest.fixture
def swiss(make):
    day = make(10, planned_rounds=3, tiebreaks=["PTS", "DE", "BH", "TPN"])
    day.play(3)
    return day


def cut(day, size, **options):
    return Day(play_offs.start_play_off(day.section, day.by, size, options).section, day.by)


def order(day):
    return [name for _rank, name in day.places()]


def test_the_play_off_decides_the_first_places_and_changes_no_figure(swiss):
    first, second, third, fourth, *rest = order(swiss)
    figures = {row.number: row.values for row in swiss.snapshot.standings().rows}
    top = cut(swiss, 4)
    assert [set(board) for board in top.pair()] == [{first, fourth}, {second, third}]
    assert [board.number for board in top.snapshot.boards[1]] == [1, 2]
    top.wins(fourth)
    top.wins(third)
    assert standings_table(swiss.snapshot, public=True).title == "Standings after round 3"
    top.pair()
    top.wins(fourth)
    assert swiss.places() == list(enumerate([fourth, third, first, second, *rest], 1))
    assert {row.number: row.values for row in swiss.snapshot.standings().rows} == figures
    table = standings_table(swiss.snapshot, public=True)
    assert table.title == "Final standings"
    assert [cell.text for cell in table.column("state")[:5]] == ["Winner", "Top 2", "Top 4", "Top 4", ""]


def test_its_players_are_neither_charged_nor_listed_twice(swiss):
    swiss.set_event(fee=1000)
    top = cut(swiss, 8)
    assert {owed_by(top.event, entry) for entry in top.snapshot.entries} == {0}
    *people, total = door.check_in(swiss.snapshot).records()
    assert (len(people), total["owed"].text) == (10, "100")


def test_they_are_the_same_people_in_both_sections(swiss):
    top = cut(swiss, 2)
    swiss.edit("Ann", name="Anne", masked=True)
    assert top.entry("Anne").parent_id == swiss.entry("Anne").id
    assert (
        public_view(top.snapshot).names[top.entry("Anne").id]
        == public_view(swiss.snapshot).names[swiss.entry("Anne").id]
    )


def test_the_withdrawn_make_way(swiss):
    first, *others = order(swiss)
    swiss.withdraw(first)
    assert [entry.name for entry in cut(swiss, 2).snapshot.entries] == others[:2]


def test_the_cut_is_refused_too_early_for_too_few_and_through_a_tie(make):
    day = make(6, planned_rounds=1, tiebreaks=["PTS"])
    day.pair()
    with pytest.raises(Refusal, match="Finish every round"):
        cut(day, 2)
    day.finish()
    for size, words in ((8, "Only 6 players"), (3, "top 2, 4, 8 or 16"), (2, "Ann, Ben and Cy share place 1")):
        with pytest.raises(Refusal, match=words):
            cut(day, size)


def test_nobody_joins_or_leaves_it_by_another_door(swiss):
    top = cut(swiss, 4)
    for attempt in (
        lambda: top.add("Zed"),
        lambda: top.set(system="dutch"),
        lambda: sections.move_entry(top.entry("Ann"), top.by, swiss.section),
        lambda: sections.merge_sections(top.section, top.by, swiss.section),
    ):
        with pytest.raises(Refusal, match="Remove the play-off first"):
            attempt()
    with pytest.raises(Refusal, match="has a play-off already"):
        cut(swiss, 2)


def test_a_correction_that_changes_who_qualifies_is_pointed_out(swiss):
    top = cut(swiss, 2)
    top.draft()
    assert not check_round(top.snapshot, 1)
    for number in (2, 3):
        swiss.result("Ann", "0-0", number)
    assert [finding.code for finding in check_round(top.snapshot, 1)] == ["cut outdated"]


def test_removing_it_gives_the_places_back_and_can_be_undone(swiss):
    places = swiss.places()
    top = cut(swiss, 2)
    top.pair()
    top.wins(places[1][1])
    before = stored()
    play_offs.remove_play_off(top.section, top.by)
    assert swiss.places() == places
    swiss.undo()
    assert stored() == before and swiss.places() != places


def test_on_club_nights_nobody_has_to_be_checked_in_for_it(make):
    day = make(4, kind="weekly", planned_rounds=1, tiebreaks=["PTS", "TPN"])
    for entry in day.snapshot.entries:
        day.say(entry.name, 1, "present")
    day.play()
    top = cut(day, 4)
    top.play(2)
    assert top.snapshot.finished
