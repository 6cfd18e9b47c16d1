from fractions import Fraction

import pytest

from crosstable import Refusal
from tournaments.actions import by_hand, rounds
from tournaments.actions.rounds import Unpairable
from tournaments.domain.checks import check_round
from tournaments.rules.results import OPEN
from tournaments.snapshot import BYE

HALF = Fraction(1, 2)


def bye_of(day, round_number=None):
    return next((name for name, why in day.out(round_number).items() if why == BYE), None)


def test_nobody_gets_the_bye_twice_and_a_round_that_would_need_it_is_refused(make):
    day = make(5, planned_rounds=6)
    with pytest.raises(Unpairable):
        day.play(6)
    byes = [bye_of(day, number) for number in day.snapshot.rounds]
    assert len(byes) >= 3
    assert len(set(byes)) == len(byes)


def test_a_bye_worth_a_half_still_bars_a_second(make):
    day = make(9, planned_rounds=5, scoring={"allocated_bye": "1/2"})
    day.play(5)
    assert len({bye_of(day, number) for number in range(1, 6)}) == 5


def test_the_director_gives_the_bye_before_round_one(make):
    day = make(17)
    rounds.start_by_hand(day.section, day.by, 1)
    by_hand.pair_the_rest(day.section, day.by, 1, bye=day.entry("Cy").id)
    assert len(day.boards()) == 8
    assert day.out() == {"Cy": BYE}


def test_with_rematches_the_byes_go_round_evenly(make):
    day = make(7, planned_rounds=12, rematch_after=2)
    counts = dict.fromkeys(day.scores(), 0)
    for number in range(12):
        day.play(seed=number)
        counts[bye_of(day)] += 1
        assert max(counts.values()) - min(counts.values()) <= 1


def test_the_player_alone_in_last_place_gets_the_bye(make):
    day = make(17)
    day.pair()
    by_hand.make_boards(day.section, day.by, 1, [(*day.ids("Player 0017", "Pat"), OPEN)])
    by_hand.give_bye(day.section, day.by, 1, day.entry("Hal").id)
    for white, _black in day.boards():
        day.result(white, "0-1" if white == "Player 0017" else "h-h")
    day.pair()
    assert bye_of(day) == "Player 0017"


@pytest.mark.parametrize(
    ("scoring", "total"),
    [
        ({}, 3),
        ({"allocated_bye": "1/2"}, Fraction(5, 2)),
        ({"allocated_bye": "0"}, 2),
        ({"win": "3", "allocated_bye": "2"}, 8),
    ],
)
def test_the_bye_is_worth_what_the_section_says(make, scoring, total):
    day = make(7, scoring=scoring)
    day.play()
    for _round in range(2):
        day.pair()
        day.wins("Gus")
        day.finish()
    assert bye_of(day, 1) == "Gus"
    assert day.scores()["Gus"] == total
    snapshot = day.snapshot
    assert (
        snapshot.table_for_rating.score(snapshot.table_for_rating.by_number[7])
        == snapshot.standings().row(7).values[0]
        == total
    )


def test_requested_byes_leave_a_player_out_of_exactly_those_rounds_and_survive_unpairing(make):
    day = make(10, planned_rounds=5)
    day.say("Ben", 2, "half")
    day.say("Ben", 4, "half")
    day.play()
    day.pair()
    rounds.unpair_from(day.section, day.by, 2)
    day.play(4)
    assert [number for number in range(1, 6) if day.out(number).get("Ben", BYE) != BYE] == [2, 4]
    assert day.snapshot.scores(2)[day.entry("Ben").id] == 1 + HALF


def test_someone_reinstated_after_a_round_paired_by_hand_scores_nothing_until_awarded_something(make):
    day = make(5)
    day.play()
    before = day.scores()["Cy"]
    day.withdraw("Cy")
    rounds.start_by_hand(day.section, day.by, 2)
    by_hand.pair_the_rest(day.section, day.by, 2)
    day.publish()
    day.withdraw("Cy", withdrawn=False)
    assert day.scores()["Cy"] == before
    day.say("Cy", 2, "half")
    assert day.scores()["Cy"] == before + HALF


def test_the_house_player_plays_only_when_the_number_is_odd_and_takes_no_place(make):
    day = make(["Ann", "Ben", "Cy", "Dan", "Eva", "Hal"])
    day.edit("Hal", house=True, rating=2600)
    day.play()
    first = day.board("Hal").opposite(day.entry("Hal").id).entry
    assert first == day.entry("Eva").id
    day.play()
    assert day.board("Hal").opposite(day.entry("Hal").id).entry != first
    day.withdraw("Ann")
    day.pair()
    assert day.out()["Hal"].reason == "house"
    assert bye_of(day) is None
    assert "Hal" not in [name for _place, name in day.places()]


def test_too_many_requested_byes_are_recorded_with_a_warning(make):
    day = make(8, max_byes=1)
    assert "warnings" not in day.say("Ben", 1, "half").details
    assert "warnings" not in day.say("Ben", 2, "zero").details
    assert day.say("Ben", 3, "half").details["warnings"][0][0] == "too many byes"


def test_a_bye_cannot_replace_a_game_that_is_on_the_boards(make):
    day = make(4)
    day.pair()
    with pytest.raises(Refusal, match="Ann is on board 1"):
        day.say("Ann", 1, "half")


def test_a_second_bye_by_hand_is_allowed_and_flagged(make):
    day = make(5)
    day.play()
    day.draft()
    by_hand.give_bye(day.section, day.by, 2, day.entry("Eva").id)
    assert "second bye" in [finding.code for finding in check_round(day.snapshot, 2)]


def test_each_reason_for_absence_has_its_own_points(make):
    day = make(8, kind="weekly", absence_points={"excused": "1/4", "duty": "1"})
    for name in ("Ann", "Ben", "Cy", "Dan"):
        day.say(name, 1, "present")
    day.say("Eva", 1, "excused")
    day.say("Finn", 1, "duty")
    assert len(day.pair()) == 2
    assert [day.scores()[name] for name in ("Eva", "Finn", "Gus")] == [Fraction(1, 4), 1, 0]
    day.finish()
    with pytest.raises(Refusal, match="Check in at least two"):
        day.draft()
