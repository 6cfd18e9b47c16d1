import pytest

from tests.tournaments.tables.reading import keys, row_of, texts
from tournaments.actions.side_games import add_side_game
from tournaments.domain.attendance import PRESENT
from tournaments.people.entrant import Entrant
from tournaments.tables.crosstable import crosstable_table
from tournaments.tables.pairings import pairings_by_name, pairings_table
from tournaments.tables.rounds import NoSuchRound


def test_the_boards_come_first_and_the_bye_has_no_board_but_shows_its_value(make):
    day = make(7, scoring={"allocated_bye": "1/2"})
    day.pair()
    assert texts(pairings_table(day.snapshot, public=True), "board", "white", "black") == [
        ("1", "Ann", "Dan"),
        ("2", "Eva", "Ben"),
        ("3", "Cy", "Finn"),
        ("", "Gus", "Bye (½ point)"),
    ]


def test_requested_byes_are_listed_the_absent_are_a_note_and_the_withdrawn_are_left_out(make):
    day = make(7)
    day.say("Ann", 1, "half")
    day.say("Ben", 1, "excused")
    day.withdraw("Cy")
    day.pair()
    table = pairings_table(day.snapshot, public=True)
    assert texts(table, "white", "black")[2:] == [("Ann", "Requested bye (½ point)")]
    assert table.notes == ("Not playing: Ben.",)
    assert texts(pairings_by_name(day.snapshot, public=True), "name") == [
        "Ann",
        "Ben",
        "Dan",
        "Eva",
        "Finn",
        "Gus",
    ]


def test_a_draft_is_for_directors_only_and_says_that_it_is_one(make):
    day = make(6)
    day.play()
    day.draft()
    for build in (pairings_table, pairings_by_name):
        assert build(day.snapshot, public=True).round_number == 1
        with pytest.raises(NoSuchRound):
            build(day.snapshot, 2, public=True)
        draft = build(day.snapshot, public=False)
        assert (draft.round_number, draft.draft, draft.status) == (2, True, "Draft, not published")


def test_the_points_are_those_before_the_round_and_a_forfeit_is_marked_as_unplayed(make):
    day = make(4, planned_rounds=3)
    day.play()
    day.pair()
    day.result("Ann", "0f-1f")
    table = pairings_table(day.snapshot, public=True)
    assert texts(table, "white_points", "result", "black_points") == [("1", "0F–1F", "1"), ("0", "", "0")]
    assert [cell.unplayed for cell in table.column("result")] == [True, False]
    assert row_of(pairings_by_name(day.snapshot, public=True), "Ann")["result"].text == "Won by forfeit"


def test_a_section_without_colours_says_table_and_neither_white_nor_black(make):
    day = make(4, colours=False)
    day.play()
    for build in (pairings_table, pairings_by_name, crosstable_table):
        table = build(day.snapshot, public=True)
        shown = [*(column.heading for column in table.columns), *(term.name for term in table.legend)]
        shown += [cell.text for row in table.rows for cell in row.cells]
        assert not [words for words in shown if "White" in words or "Black" in words or "Board" in words]
    assert pairings_table(day.snapshot, public=True).columns[0].heading == "Table"
    assert row_of(crosstable_table(day.snapshot, public=True), "Ann")["round_1"].text == "3+"


def test_named_boards_round_times_side_games_and_namesakes_show(make):
    day = make([Entrant("Ann", club="Elm"), Entrant("Ann", club="Oak"), Entrant("Ben"), Entrant("Cy")])
    day.set(round_times={"1": "2026-03-07T10:00"})
    day.set_event(board_names={"1": "Stage"})
    day.pair()
    add_side_game(day.section, day.by, 1, *day.ids("Cy", "Ben"))
    table = pairings_table(day.snapshot, public=True)
    assert table.status == "Sat 7 Mar, 10:00"
    assert texts(table, "board", "white", "black") == [
        ("Stage", "Ann (Elm)", "Ben"),
        ("2", "Cy", "Ann (Oak)"),
        ("Extra", "Cy", "Ben"),
    ]
    assert keys(table) == ["board", "white", "result", "black"]
    by_name = texts(pairings_by_name(day.snapshot, public=True), "name", "board", "colour", "opponent")
    assert by_name[2:4] == [("Ben", "Stage", "Black", "Ann (Elm)"), ("Ben", "Extra", "Black", "Cy")]


def test_a_table_is_built_once_until_something_changes(make):
    day = make(4)
    day.pair()
    snapshot = day.snapshot
    assert pairings_table(snapshot, public=True) is pairings_table(snapshot, 1, public=True)
    day.wins("Ann")
    assert texts(pairings_table(day.snapshot, public=True), "result") == ["1–0", ""]


def test_on_a_club_night_the_list_by_name_has_those_who_came_and_a_note_on_the_rest(make):
    day = make(["Ann", "Ben", "Novak, Irena", "Dan"], kind="weekly")
    for name in ("Ann", "Ben"):
        day.say(name, 1, PRESENT)
    day.pair()
    table = pairings_by_name(day.snapshot, public=True)
    assert (texts(table, "name"), table.notes) == (["Ann", "Ben"], ("Not playing: Dan and Irena Novak.",))
