from tests.events import Day
from tests.tournaments.tables.reading import row_of, texts
from tournaments.actions.results import enter_result
from tournaments.actions.sections import split_by_rating
from tournaments.actions.side_games import add_side_game
from tournaments.models import Seat
from tournaments.people.entrant import Entrant
from tournaments.rules.results import OPEN, RESULTS
from tournaments.tables import arbiter


def test_the_wall_chart_goes_by_pairing_number_with_the_running_score(make):
    day = make(4, planned_rounds=3)
    day.play()
    day.pair()
    day.wins("Ben")
    table = arbiter.wall_chart(day.snapshot)
    assert texts(table, "name") == ["Ann", "Ben", "Cy", "Dan"]
    ben = row_of(table, "Ben")
    assert [(ben[key].text, ben[key].detail) for key in ("round_1", "round_2")] == [("4b1", "1"), ("1w1", "2")]


def test_pairing_cards_show_floats_the_colour_due_and_who_has_had_the_bye(make):
    day = make(5, planned_rounds=2)
    day.play(2)
    table = arbiter.pairing_cards(day.snapshot)
    eva, ann = row_of(table, "Eva"), row_of(table, "Ann")
    assert (eva["round_1"].text, eva["round_1"].detail, eva["bye"].text) == ("bye 1", "1 ↓", "No")
    assert (ann["round_1"].detail, ann["due"].text, ann["bye"].text) == ("1", "White", "")


def test_the_rating_report_counts_a_side_game_against_another_section(make):
    day = make([Entrant("Ann", 2000, fide_id="123"), Entrant("Ben", 2000), Entrant("Cy", 1600)])
    day.set_event(chief_arbiter="Dana Reed")
    split_by_rating(day.section, day.by, [1700])
    day.pair()
    day.result("Ann", "h-h")
    cy = Day(day.event.sections.get(name="Under 1700"), day.by).entry("Cy")
    add_side_game(day.section, day.by, 1, day.entry("Ann").id, cy.id)
    enter_result(day.event, day.by, day.snapshot.rows.side_games[0].id, RESULTS["h-h"], OPEN)
    table = arbiter.rating_report(day.snapshot)
    # Half the points against an average of 1800; and 20 x (0.5 - 0.92) for the draw with someone 400 below.
    assert texts(table, "name", "fide_id", "points", "performance", "change") == [
        ("Ann", "123", "½", "1800", "−8.4"),
        ("Ben", "", "½", "2000", "0"),
    ]
    assert table.notes[1:] == ("Side game in round 1: Ann 2000 – Cy 1600, ½–½", "Chief arbiter: Dana Reed")


def test_the_rating_report_follows_a_correction_made_for_it_alone(make):
    day = make(2)
    day.play()
    Seat.objects.filter(entry=day.entry("Ann")).update(rating_outcome="loss")
    Seat.objects.filter(entry=day.entry("Ben")).update(rating_outcome="win")
    day.set_event(venue="The hall")
    assert texts(arbiter.rating_report(day.snapshot), "round_1") == ["2w0", "1b1"]
    assert texts(arbiter.wall_chart(day.snapshot), "round_1") == ["2w1", "1b0"]
