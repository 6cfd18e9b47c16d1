from fractions import Fraction

from tests.tournaments.tables.reading import keys, row_of, texts
from tournaments.actions.players.entries import adjust_points
from tournaments.actions.sections import move_entry
from tournaments.people.entrant import Entrant
from tournaments.tables.crosstable import crosstable_table
from tournaments.tables.standings import standings_table


def test_every_figure_opens_the_working_that_gives_it(make):
    day = make(9, tiebreaks=["PTS", "BH/C1", "SB"])
    day.play(3, seed=1)
    snapshot = day.snapshot
    table = standings_table(snapshot, public=True)
    assert keys(table) == ["rank", "name", "rating", "points", "BH/C1", "SB"]
    assert [term.name for term in table.legend] == ["Buchholz Cut-1", "Sonneborn-Berger"]
    assert texts(table, "rank", "name") == [(str(rank), name) for rank, name in day.places()]
    for row in table.rows:
        for cell in row.cells[3:]:
            assert snapshot.standings().working(snapshot.numbers[row.entries[0]], cell.working).value == cell.value


def test_hiding_the_withdrawn_moves_the_others_up_and_keeps_their_ties(make):
    day = make(6, tiebreaks=["PTS"], hide_withdrawn=True)
    day.play()
    day.withdraw("Ben")
    assert texts(standings_table(day.snapshot, public=True), "rank") == ["1", "1", "3", "3", "3"]


def test_final_standings_say_which_games_are_still_to_be_played(make):
    day = make(4, planned_rounds=1)
    day.pair()
    day.result("Ann", "postponed")
    table = standings_table(day.snapshot, public=True)
    assert (table.title, table.status) == ("Standings during round 1", "2 games have no result yet")
    assert table.notes == ("Still open: Dan – Ben (round 1).", "Postponed: Ann – Cy (round 1).")
    day.wins("Ben")
    table = standings_table(day.snapshot, public=True)
    assert (table.title, table.notes) == ("Final standings", ("Postponed: Ann – Cy (round 1).",))


def test_a_penalty_shows_in_the_running_score_and_a_note_but_its_reason_does_not(make):
    day = make(4, planned_rounds=3)
    day.play(2)
    adjust_points(day.entry("Ann"), day.by, 2, Fraction(-1, 2), "Phone rang")
    table = crosstable_table(day.snapshot, public=True)
    ann = row_of(table, "Ann")
    assert [ann["round_1"].played.total, ann["round_2"].played.total, ann["points"].text] == [1, Fraction(3, 2), "1½"]
    assert table.notes == standings_table(day.snapshot, public=True).notes == ("Ann: penalty of ½, in round 2.",)
    assert not standings_table(day.snapshot, 1, public=True).notes


def test_before_round_one_there_is_a_starting_list_without_places_or_empty_columns(make):
    table = standings_table(make([Entrant("Ben"), Entrant("Ann")]).snapshot, public=True)
    assert (table.title, keys(table), texts(table, "name")) == ("Starting list", ["name", "points"], ["Ann", "Ben"])


def test_a_crosstable_cell_shows_the_byes_value_and_marks_a_forfeit(make):
    day = make(3, tiebreaks=["PTS"], scoring={"win": "3", "draw": "1", "allocated_bye": "2"})
    day.pair()
    day.result("Ann", "1f-0f")
    table = crosstable_table(day.snapshot, public=True)
    assert texts(table, "name", "round_1", "points") == [
        ("Ann", "3w3F", "3"),
        ("Cy", "bye 2", "2"),
        ("Ben", "1b0F", "0"),
    ]
    assert all(cell.unplayed for cell in table.column("round_1"))


def test_those_without_a_place_close_the_crosstable_and_every_cell_points_at_the_opponents_row(make):
    day = make(9, hide_withdrawn=True)
    day.add("Homer")
    day.edit("Homer", house=True)
    day.play(seed=3)
    day.withdraw("Ann")
    move_entry(day.entry("Ben"), day.by, day.section, "zero_bye")
    day.play(2, seed=4)
    table = crosstable_table(day.snapshot, public=True)
    assert texts(table, "name", "rank")[-3:] == [("Ann", ""), ("Ben", ""), ("Homer", "")]
    assert texts(table, "name")[:-3] == texts(standings_table(day.snapshot, public=True), "name")
    games = [(row, index, cell) for row in table.rows for index, cell in enumerate(row.cells) if cell.played]
    met = [(row, index, cell) for row, index, cell in games if cell.entry]
    assert len(met) == 2 * sum(len(boards) for boards in day.snapshot.boards.values())
    for row, index, cell in met:
        opponent = table.rows[cell.played.opponent - 1]
        assert cell.text.startswith(opponent.cells[0].text)
        assert (opponent.entries, opponent.cells[index].entry) == ((cell.entry,), row.entries[0])


def test_a_round_is_over_once_only_a_postponed_game_is_left(make):
    day = make(4)
    day.pair()
    day.wins("Ann")
    assert crosstable_table(day.snapshot, public=True).title == "Crosstable during round 1"
    day.result("Ben", "postponed")
    assert crosstable_table(day.snapshot, public=True).title == "Crosstable after round 1"
