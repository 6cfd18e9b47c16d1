"""What goes along with a player into another section."""

from fractions import Fraction

import pytest

from tests.events import Day
from tests.state import stored
from tests.tournaments.public.reading import text
from tournaments.actions import sections, settings
from tournaments.actions.players import entries
from tournaments.addresses import url_of
from tournaments.domain.checks import check_entry
from tournaments.history import describe_changes
from tournaments.models import Entry
from tournaments.sheets.grid import with_withdrawn_marks
from tournaments.tables import door
from tournaments.tables.crosstable import crosstable_table

HALF = Fraction(1, 2)


def another(day, name, players, **values):
    other = Day(sections.add_section(day.event, day.by, name, like=day.section), day.by)
    for player in players:
        other.add(player)
    other.set(**values)
    return other


@pytest.fixture
def top(make):
    day = make(8, planned_rounds=5)
    day.play(2)
    return day


@pytest.fixture
def juniors(top):
    day = another(top, "Juniors", ["Sam", "Tom", "Uma", "Vic", "Wes", "Xan"], planned_rounds=4)
    day.play(2)
    return day


def move(name, source, target, *missed):
    return sections.move_entry(source.entry(name), source.by, target.section, *missed)


def may_not_meet(day, *names):
    numbers = {day.snapshot.numbers[entry] for entry in day.ids(*names)}
    return any(numbers <= group.players for group in day.snapshot.table.rules.forbidden)


def test_carried_points_follow_a_correction_and_its_undo(top, juniors):
    move("Ann", top, juniors)
    before = stored()
    [told] = describe_changes([top.result("Ann", "h-h", 1)])
    assert juniors.scores()["Ann"] == 1 + HALF
    assert told.warnings == ["In the section that Ann moved to, their score goes from 2 to 1½."]
    top.undo()
    assert stored() == before


def test_they_follow_the_undo_of_a_correction_that_was_made_before_the_move(top, juniors):
    correction = top.result("Ann", "0-1", 1)
    move("Ann", top, juniors)
    top.undo(correction)
    assert juniors.scores()["Ann"] == 2


def test_they_follow_through_a_second_move(top, juniors):
    third = another(top, "Novices", ["Oz", "Pat", "Yan", "Zed"])
    third.play(3)
    move("Ann", top, juniors)
    juniors.play()
    move("Ann", juniors, third)
    top.result("Ann", "0-1", 1)
    assert third.scores()["Ann"] == 2


def test_a_postponed_game_counts_in_the_new_section_once_it_is_played(top, juniors):
    top.result("Ann", "postponed", 1)
    move("Ann", top, juniors)
    top.wins("Ann", 1)
    assert juniors.scores()["Ann"] == 2


def test_points_won_in_a_round_robin_stay_carried_although_leaving_annuls_the_games(make):
    top = make(8, kind="round_robin")
    top.play()
    juniors = another(top, "Juniors", ["Wes", "Xan", "Yan", "Zed"], system="dutch")
    juniors.play()
    move("Ann", top, juniors)
    top.set(time_control="5+3")
    assert juniors.scores()["Ann"] == 1


def test_byes_that_the_director_chose_do_not_follow(top, juniors):
    move("Ann", top, juniors)
    juniors.say("Ann", 1, "half")
    move("Ben", top, juniors, "half_bye")
    top.result("Ann", "0-0", 1)
    top.result("Ben", "0-0", 1)
    assert (juniors.scores()["Ann"], juniors.scores()["Ben"]) == (1 + HALF, 1)


def test_the_preview_says_what_becomes_of_the_carried_points(top, juniors, signed_in):
    move("Ann", top, juniors)
    preview = top.url("correct", 1, top.board("Ann", 1).id, result="0-1")
    assert "Ann has moved to Juniors. The score there goes from 2 to 1." in text(signed_in.get(preview))
    assert juniors.scores()["Ann"] == 2


def test_a_move_stored_before_points_were_tied_to_games_keeps_its_score_and_the_preview_says_so(
    top, juniors, signed_in
):
    move("Ann", top, juniors)
    Entry.objects.update(carried_rounds=0)
    preview = top.url("correct", 1, top.board("Ann", 1).id, result="0-1")
    assert "not tied to this game, and stays 2." in text(signed_in.get(preview))
    top.result("Ann", "0-1", 1)
    assert juniors.scores()["Ann"] == 2


def test_carried_points_are_not_byes_that_were_asked_for(top, juniors):
    juniors.set(max_byes=1)
    move("Ann", top, juniors)
    assert not check_entry(juniors.snapshot, juniors.entry("Ann"))


def test_a_penalty_goes_along_and_counts_at_once(top):
    behind = another(top, "Juniors", ["Yan", "Zed"])
    behind.play()
    entries.adjust_points(top.entry("Ann"), top.by, 2, -HALF, "Phone rang")
    move("Ann", top, behind)
    assert (top.scores()["Ann"], behind.scores()["Ann"]) == (1 + HALF, HALF)


@pytest.mark.parametrize("played", [True, False])
def test_a_never_meet_rule_holds_when_both_have_moved_one_after_the_other(top, juniors, played):
    one, other = ("Ann", "Hal") if played else (top.add("Yan").name, top.add("Zed").name)
    settings.add_rule(top.section, top.by, "forbidden", top.ids(one, other))
    move(one, top, juniors)
    assert not juniors.snapshot.rows.rules
    move(other, top, juniors)
    assert may_not_meet(juniors, one, other)
    move(one, juniors, top)
    move(one, top, juniors)
    assert len(top.snapshot.rows.rules) == len(juniors.snapshot.rows.rules) == 1


def test_it_holds_for_someone_who_enters_again_or_whose_sections_are_merged(top, juniors):
    top.add("Zed")
    settings.add_rule(top.section, top.by, "forbidden", top.ids("Ann", "Zed"))
    move("Ann", top, top, "half_bye")
    assert may_not_meet(top, "Ann", "Zed")
    move("Zed", top, juniors)
    sections.merge_sections(top.section, top.by, juniors.section)
    assert may_not_meet(juniors, "Ann", "Zed")


def test_byes_for_rounds_that_the_new_section_lacks_are_dropped_with_a_word(top, juniors):
    for number in (4, 5):
        top.say("Ann", number, "half")
    [told] = describe_changes([move("Ann", top, juniors)])
    ann = juniors.entry("Ann").id
    assert [number for number, words in juniors.snapshot.rows.attendance.items() if ann in words] == [4]
    assert told.warnings == ["Byes that Ann had booked cannot be taken there, and are dropped: round 5."]


def test_the_old_section_says_where_they_went(top, juniors, signed_in):
    old = top.entry("Ann").id
    move("Ann", top, juniors)
    top.pair()
    lists = (top.url(route) for route in ("desk", "players", "public_crosstable"))
    for address in (*lists, url_of("player", top.event, old), top.url("public_player", old)):
        page = text(signed_in.get(address)).lower()
        assert "moved to juniors" in page and "withdrawn" not in page, address
    sheet = with_withdrawn_marks(crosstable_table(top.snapshot, public=True))
    assert "Ann (to Juniors)" in [cell.text for cell in sheet.column("name")]
    assert sheet.legend[-1].name == "Moved to Juniors"
    assert old not in [entry for row in door.check_in(top.snapshot).rows for entry in row.entries]
    assert "Carried over (1 point)" in text(signed_in.get(url_of("player", top.event, juniors.entry("Ann").id)))


def test_a_penalty_given_or_taken_back_in_the_old_section_counts_in_the_new(top, juniors):
    move("Ann", top, juniors)
    entries.adjust_points(top.entry("Ann"), top.by, 2, -HALF, "Phone rang")
    assert juniors.scores()["Ann"] == 1 + HALF
    entries.remove_adjustment(top.entry("Ann"), top.by, top.snapshot.rows.adjustments[0].id)
    assert juniors.scores()["Ann"] == 2


def test_the_desk_shows_the_effect_first_also_in_the_latest_round(top, juniors, signed_in):
    move("Ann", top, juniors)
    board = top.board("Ann")
    answer = signed_in.post(top.url("result"), {"game": board.id, "result": "h-h", "seen": board.result.code})
    assert "counts for a play-off, or in another section" in answer.text and juniors.scores()["Ann"] == 2


def test_the_open_desk_of_the_new_section_is_drawn_again(top, juniors, signed_in):
    move("Ann", top, juniors)
    juniors.pair()
    seen = top.event.revision
    top.result("Ann", "h-h", 1)
    assert "1½" in text(signed_in.get(juniors.url("live", revision=seen, round=3)))
