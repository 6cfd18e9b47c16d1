from datetime import date

from tests.tournaments.tables.reading import keys, texts
from tournaments.actions.sections import split_by_rating
from tournaments.people.entrant import Entrant
from tournaments.tables import door


def test_the_entry_list_has_only_the_columns_in_use(make):
    table = door.entry_list(make([Entrant("Ann", 1500, fide_id="1503014"), Entrant("Ben", 1900, grade="4")]).snapshot)
    assert keys(table) == ["number", "name", "fide_id", "rating", "grade"]
    assert texts(table, *keys(table)) == [("1", "Ben", "", "1900", "4"), ("2", "Ann", "1503014", "1500", "")]


def test_one_check_in_list_serves_all_sections(make):
    day = make([Entrant("Ben", 1900), Entrant("Ann", 1500, expires=date(2026, 1, 31))])
    split_by_rating(day.section, day.by, [1600])
    table = door.check_in(day.snapshot)
    assert keys(table) == ["here", "name", "section", "expires"]
    assert texts(table, "name", "section", "expires") == [("Ann", "Under 1600", "31 Jan 2026"), ("Ben", "Open", "")]


def test_the_sign_up_sheet_says_what_a_bye_is_worth_here(make):
    table = door.sign_up(make(4, scoring={"win": "3", "draw": "1"}).snapshot)
    assert table.notes == ("A requested bye is worth 1 or 0, as the director decides.",)
