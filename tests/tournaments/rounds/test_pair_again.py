"""Pairing a round again leaves out whoever has withdrawn or is away, whatever the director had fixed for them."""

import pytest

from tournaments.actions import by_hand
from tournaments.domain.checks import check_round
from tournaments.rules.results import OPEN
from tournaments.snapshot import WITHDRAWN


def make_board(day, white, black):
    by_hand.make_boards(day.section, day.by, 1, [(*day.ids(white, black), OPEN)])


def pair_again(day):
    """As the desk's button does."""
    keep = [board.id for board in day.snapshot.boards[1] if board.by_hand]
    return by_hand.pair_the_rest(day.section, day.by, 1, keep, day.snapshot.chosen_bye(1) or None)


@pytest.mark.parametrize("leave", [lambda day: day.withdraw("Ann"), lambda day: day.say("Ann", 1, "half")])
def test_a_board_made_by_hand_goes_when_one_of_its_players_does(make, leave):
    day = make(8)
    day.draft()
    make_board(day, "Ann", "Ben")
    make_board(day, "Cy", "Dan")
    leave(day)
    change = pair_again(day)
    assert not day.board("Ann") and day.board("Ben") and ("Cy", "Dan") in day.boards()
    assert change.details["kept"] == 1 and not check_round(day.snapshot, 1)


def test_a_published_round_is_paired_again_without_the_withdrawn_but_their_results_stay(make):
    day = make(8)
    day.pair()
    day.wins("Cy")
    by_hand.swap_colours(day.section, day.by, 1, day.board("Ann").id)
    day.withdraw("Ann", "Ben", "Cy")
    pair_again(day)
    assert day.out() == {"Ann": WITHDRAWN, "Ben": WITHDRAWN}
    assert day.board("Cy").result.final


def test_a_chosen_bye_goes_with_its_player_after_publishing_too(make):
    day = make(7)
    day.pair()
    by_hand.give_bye(day.section, day.by, 1, day.entry("Ann").id)
    day.withdraw("Ann")
    pair_again(day)
    assert day.out() == {"Ann": WITHDRAWN}


def test_someone_with_a_bye_who_came_after_all_keeps_the_board_that_they_were_given(make):
    day = make(8)
    day.say("Ann", 1, "half")
    day.pair()
    make_board(day, "Ann", "Hal")
    pair_again(day)
    assert ("Ann", "Hal") in day.boards()


def test_on_a_club_night_a_board_made_by_hand_checks_its_players_in(make):
    day = make(6, kind="weekly")
    for name in ("Ann", "Ben", "Cy", "Dan"):
        day.say(name, 1, "present")
    day.draft()
    make_board(day, "Eva", "Finn")
    pair_again(day)
    assert ("Eva", "Finn") in day.boards()
    day.say("Eva", 1, "")
    pair_again(day)
    assert not day.board("Eva")


def test_the_dialog_does_not_offer_to_keep_such_a_board(make, signed_in):
    day = make(4)
    day.draft()
    make_board(day, "Ann", "Ben")
    day.withdraw("Ann")
    assert f'value="{day.board("Ann").id}" disabled' in signed_in.get(day.url("pair_again", 1)).text
