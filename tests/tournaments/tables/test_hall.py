from tests.events import Day
from tests.tournaments.tables.reading import texts
from tournaments.actions import by_hand
from tournaments.actions.sections import split_by_rating
from tournaments.people.entrant import Entrant
from tournaments.tables import hall


def two_sections(make):
    schools = {"Ann": "Oak", "Ben": "Elm", "Cy": "", "Dan": "Oak"}
    day = make([Entrant(name, 2000 - 200 * place, club) for place, (name, club) in enumerate(schools.items())])
    split_by_rating(day.section, day.by, [1700])
    lower = Day(day.event.sections.get(name="Under 1700"), day.by)
    lower.set(initial_colour="white")
    return day, lower


def test_a_notice_lists_only_those_who_move(make):
    day = make(9)
    day.pair()
    assert not hall.notice(day.snapshot).rows
    by_hand.swap_players(day.section, day.by, 1, *day.ids("Eva", "Ida"))
    table = hall.notice(day.snapshot)
    assert table.status == "Revision 2"
    assert texts(table, "name", "board", "colour", "opponent", "old_board", "old_opponent") == [
        ("Ann", "1", "White", "Ida", "1", "Eva"),
        ("Ida", "1", "Black", "Ann", "", "Bye (1 point)"),
        ("Eva", "", "", "Bye (1 point)", "1", "Ann"),
    ]


def test_a_school_finds_its_children_of_all_sections_together(make):
    day, lower = two_sections(make)
    day.pair()
    assert hall.by_school(day.snapshot).notes == ("Under 1700 is not paired yet.",)
    lower.pair()
    assert texts(hall.by_school(day.snapshot), "club", "name", "section", "board", "opponent") == [
        ("Elm", "Ben", "Open", "1", "Ann"),
        ("Oak", "Ann", "Open", "1", "Ben"),
        ("Oak", "Dan", "Under 1700", "2", "Cy"),
        ("", "Cy", "Under 1700", "2", "Dan"),
    ]


def test_missing_results_are_those_of_the_whole_event(make):
    day, lower = two_sections(make)
    day.pair()
    lower.pair()
    lower.result("Cy", "postponed")
    assert texts(hall.missing(day.snapshot), "section", "board", "white", "state") == [
        ("Open", "1", "Ann", ""),
        ("Under 1700", "2", "Cy", "Postponed"),
    ]
    day.finish()
    lower.wins("Cy")
    assert (hall.missing(day.snapshot).rows, hall.missing(day.snapshot).notes) == ((), ("Every game has a result.",))
