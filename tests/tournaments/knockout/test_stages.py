"""The desk and the bracket call a match by the same name."""

from tests.events import Day
from tests.tournaments.public.reading import text
from tournaments.actions import sections
from tournaments.actions.writers.seating import boards_in_use_elsewhere
from tournaments.domain.checks import check_round
from tournaments.tables import pairings
from tournaments.tables.knockout import bracket


def by_the_bracket(day, round_number):
    rows = bracket(day.snapshot, public=False).records()
    of_round = (row for row in rows if row["round"].value == round_number)
    return {frozenset((row["first"].entry, row["second"].entry)): row["match"].value for row in of_round}


def on_the_desk(day, round_number):
    return {frozenset(board.entries): board.number for board in day.snapshot.boards[round_number]}


def test_the_desk_and_the_pairings_name_the_stage_and_the_boards_stay_places(make, signed_in):
    day = make(8, kind="knockout")
    day.play()
    day.draft()
    page = text(signed_in.get(day.url("desk")))
    assert "Semi-finals · Round 2 of 3" in page and "Match 5" in page and "Match 6" in page
    assert sorted(on_the_desk(day, 2).values()) == [1, 2]
    assert pairings.pairings_table(day.snapshot, public=False).status.startswith("Semi-finals")


def test_a_round_of_two_brackets_names_both(make, signed_in):
    day = make(8, kind="knockout", options={"elimination": "double"})
    day.play()
    day.pair()
    assert "Semi-finals and Losers' bracket · Round 2" in text(signed_in.get(day.url("desk")))


def test_where_matches_queue_their_numbers_are_the_brackets_to_the_second_final(make):
    day = make(6, kind="knockout", options={"elimination": "double"})
    day.set_event(courts=2)
    day.pair()
    day.add("Zed")
    while True:
        number = day.snapshot.published
        assert on_the_desk(day, number) == by_the_bracket(day, number)
        if day.board("Ann") and day.board("Ben") and number > 3:
            day.wins("Ben")
        day.finish()
        if day.snapshot.finished:
            break
        day.pair()
    assert bracket(day.snapshot, public=False).boxes[-1].stage == "Second final"


def test_two_brackets_on_the_same_courts_each_keep_their_numbers_without_a_warning(make):
    day = make(4, kind="knockout")
    day.set_event(courts=2)
    other = Day(sections.add_section(day.event, day.by, "Juniors", like=day.section), day.by)
    for name in ("Wes", "Xan", "Yan", "Zed"):
        other.add(name)
    for each in (day, other):
        each.pair()
    assert on_the_desk(other, 1) == by_the_bracket(other, 1)
    assert not check_round(other.snapshot, 1, frozenset(boards_in_use_elsewhere(other.snapshot, 1)))
