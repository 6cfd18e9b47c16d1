from tests.tournaments.public.reading import rows, text
from tests.tournaments.tables.reading import keys, row_of, texts
from tournaments.actions import sections
from tournaments.tables import arbiter, round_robin
from tournaments.tables.crosstable import crosstable_table
from tournaments.tables.pairings import pairings_by_name, pairings_table
from tournaments.tables.standings import standings_table

FOUR = [f"against_{row}" for row in (1, 2, 3, 4)]


def test_the_crosstable_is_a_grid_of_everyone_against_everyone(make, client):
    day = make(4, kind="round_robin")
    day.pair()
    day.wins("Dan")
    day.result("Ben", "h-h")
    day.play()
    day.pair()
    assert texts(crosstable_table(day.snapshot, public=True), "name", *FOUR, "points", "SB", "rank") == [
        ("Cy", "×", "1", "*", "½", "1½", "1¼", "1"),
        ("Dan", "0", "×", "1", "*", "1", "1", "2"),
        ("Ann", "*", "0", "×", "1", "1", "½", "3"),
        ("Ben", "½", "*", "0", "×", "½", "¾", "4"),
    ]
    assert '<a href="#row-4"><b>½</b></a>' in client.get(day.url("public_crosstable")).text


def test_a_double_round_robin_shows_both_games_and_gives_a_spreadsheet_their_sum(make):
    day = make(4, kind="round_robin", planned_rounds=6)
    day.play(6)
    day.result("Ann", "h-h", 4)
    against_dan = row_of(crosstable_table(day.snapshot, public=True), "Ann")["against_4"]
    assert (against_dan.text, against_dan.value) == ("1, ½", 1.5)


def test_games_against_someone_who_left_early_count_in_no_table(make, client):
    day = make(6, kind="round_robin")
    day.play()
    day.withdraw("Finn")
    day.play(3)
    day.pair()
    counted = dict(texts(standings_table(day.snapshot, 4, public=True), "name", "points"))
    assert counted["Ann"] == "3" and "Finn" not in counted
    for table in (
        crosstable_table(day.snapshot, 4, public=True),
        arbiter.wall_chart(day.snapshot, 4),
        pairings_by_name(day.snapshot, 5, public=True),
    ):
        assert dict(texts(table, "name", "points")) == counted | {"Finn": ""}
    grid = crosstable_table(day.snapshot, 4, public=True)
    assert row_of(grid, "Ann")["against_6"].text == "(1)"
    assert grid.notes == ("Finn withdrew with under half their games played, so those games count for nobody.",)
    assert row_of(arbiter.wall_chart(day.snapshot, 4), "Ann")["round_4"].detail == "3"
    assert row_of(arbiter.rating_report(day.snapshot), "Ann")["points"].text == "4"
    card = client.get(day.url("public_player", *day.ids("Ann")))
    assert "Points 3" in text(card) and rows(card)[0][-1] == "(1)"
    assert "Points –" in text(client.get(day.url("public_player", *day.ids("Finn"))))


def test_someone_who_leaves_late_keeps_their_place_and_their_page(make, client):
    day = make(6, kind="round_robin")
    day.play(4)
    day.withdraw("Ann")
    assert "Place 1 of 6" in text(client.get(day.url("public_player", *day.ids("Ann"))))


def test_the_reason_for_a_board_is_the_berger_table_and_not_the_dutch_system(make, client):
    day = make(4, kind="round_robin")
    day.pair()
    words = text(client.get(day.url("public_why", *day.ids("Ann"))))
    assert "Berger" in words and "Dutch" not in words


def test_round_4_has_the_boards_that_the_schedule_gave_before_round_1(make):
    day = make(6, kind="round_robin", first_board=11)
    printed = texts(round_robin.schedule(day.snapshot), "round", "board", "white", "black")
    day.play(3)
    day.pair()
    paired = texts(pairings_table(day.snapshot, public=False), "board", "white", "black")
    assert paired == [tuple(game) for number, *game in printed if number == "4"]
    assert len(printed) == 15 and paired[0][0] == "11"


def test_the_schedule_names_who_is_free_and_promises_no_board_that_another_section_may_take(make):
    day = make(3, kind="round_robin")
    day.set_event(boards_run_on=True)
    sections.add_section(day.event, day.by, "Juniors")
    table = round_robin.schedule(day.snapshot)
    assert "board" not in keys(table)
    assert [name for name, other in texts(table, "white", "black") if other == "Free round"] == ["Ann", "Cy", "Ben"]


def test_only_a_round_robin_is_offered_a_schedule(make, signed_in):
    for kind, status in (("round_robin", 200), ("swiss", 404)):
        day = make(4, kind=kind, name=kind)
        address = day.url("sheet", "schedule", "csv")
        assert signed_in.get(address).status_code == status
        assert (address in signed_in.get(day.url("sheets")).text) == (status == 200)
