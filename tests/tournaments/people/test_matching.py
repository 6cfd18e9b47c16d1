"""The matcher alone. A row's answer is the number of a known person, "new", or "ask"."""

from datetime import date

import pytest

from tournaments.people.entrant import Entrant
from tournaments.people.matching import match

TODAY = date(2026, 5, 1)


def john(rating=None, club="", **facts):
    return Entrant("John Smith", rating, club, **facts)


def known(*entrants):
    persons = [entrant.as_person(TODAY) for entrant in entrants]
    for number, person in enumerate(persons):
        person.key = str(number)
    return persons


def who(rows, persons, **options):
    answers = match([row.as_person(TODAY) for row in rows], persons, **options)
    return [int(answer.key) if answer.key else "ask" if answer.doubts else "new" for answer in answers]


@pytest.mark.parametrize(
    ("row", "member", "expected"),
    [
        (john(), john(1900, "Harbour", birth="1999"), 0),
        (john(1500), john(1900), 0),
        (john(1499), john(1900), "ask"),
        (john(fide_id="12"), john(fide_id="34"), "new"),
        (john(birth="2015"), john(birth="1980-02-03"), "new"),
        (john(birth="2015", email="s@x.org"), john(birth="1980", email="S@x.org"), "ask"),
        (john(birth="1980-03-02"), john(birth="1980-02-03"), "ask"),
        (john(club="Elm"), john(club="Harbour"), 0),
        (john(email="a@x.org"), john(email="b@x.org"), 0),
        (john(club="Elm", email="a@x.org"), john(club="Harbour", email="b@x.org"), "ask"),
        (john(900, fide_id="012", birth="2015"), john(1900, fide_id="12", birth="1980"), 0),
        (Entrant("Smith, J", national_id="12-3"), john(national_id="123"), 0),
        (Entrant("", fide_id="12"), john(fide_id="12"), 0),
        (Entrant("Jane Smith", fide_id="12"), john(fide_id="12"), "ask"),
        (Entrant("John Doe", fide_id="12", birth="2015"), john(fide_id="12", birth="1980"), "ask"),
        (Entrant("Smith John"), john(), "ask"),
        (Entrant("Smith John", birth="1980"), john(birth="1980-02-03"), 0),
        (Entrant("Smith John", club="harbour"), john(club="Harbour"), 0),
        (Entrant("Jon Smith", 1900), john(1900), "ask"),
        (Entrant("Jon Smith", 900), john(1900), "new"),
        (Entrant("Jane Smith", email="s@x.org"), john(email="s@x.org"), "new"),
    ],
)
def test_facts_decide(row, member, expected):
    assert who([row], known(member)) == [expected]


def test_the_rating_that_counts_is_the_one_nearest_in_date():
    [child] = known(Entrant("John Smith"))
    child.add_entry(800, "", date(2021, 1, 1))
    child.add_entry(1700, "", date(2026, 1, 1))
    assert who([john(1800)], [child]) == [0]
    assert who([john(850)], [child]) == ["ask"]
    assert match([john(850).as_person(date(2021, 6, 1))], [child])[0].key == "0"


def test_between_namesakes_facts_choose_and_without_any_the_director_does():
    both = known(john(1900, "Harbour"), john(1700, "Elm Street"))
    assert who([john(1800, "Elm Street")], both) == [1]
    assert who([john(1890)], both) == [0]
    assert who([john()], both) == ["ask"]
    assert who([john(1900, "Elm Street")], both) == ["ask"]
    assert who([john(), john(club="Harbour")], both) == [1, 0], "one row settles the other"


def test_two_rows_of_one_list_are_never_one_person():
    assert who([john(), john(1900)], known(john(1900))) == ["new", 0]
    assert who([john(), john()], known(john())) == ["ask", "ask"]
    assert who([john(fide_id="1"), john(fide_id="1")], known(john(fide_id="1"))) == ["ask", "ask"]


def test_a_second_row_with_a_hidden_name_is_a_doubt_so_that_it_is_hidden_too():
    assert who([john(), john(1900)], known(john(1900, masked=True))) == ["ask", 0]


def test_a_list_that_comes_again_takes_any_number_of_namesakes_in_order():
    persons = known(*[john()] * 100)
    assert who([john()] * 100, persons, again={person.key for person in persons}) == list(range(100))
    assert who([john()], persons) == ["ask"]


def test_a_hidden_candidate_is_asked_about_however_many_others_there_are():
    [answer] = match([john().as_person(TODAY)], known(*[john()] * 12, john(masked=True)))
    assert "12" in answer.doubts


def test_a_mistyped_id_does_not_take_a_member_away_from_their_own_row():
    assert who([Entrant("Tom Roy", fide_id="1"), john()], known(john(fide_id="1"))) == ["new", 0]
    assert who([john(fide_id="2")], known(john(), Entrant("Tom Roy", fide_id="2"))) == ["ask"]
