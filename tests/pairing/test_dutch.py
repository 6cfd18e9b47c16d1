"""The Dutch system and its settings, one situation at a time."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest

from benchmarks.pairing_agreement import played_out
from crosstable import Adjustment, Cell, Colour, Outcome, PairingRules, Refusal, Scoring, VirtualPoints
from crosstable.rules import baku
from pairing import Float, NoLegalPairing, Strength, checklist, pair
from pairing.generator import GeneratorConfig
from tests.pairing.events import boards, event, group, pairs, story, with_player

HALF = Fraction(1, 2)


def row(table, number):
    return next(row for row in checklist(table) if row.number == number)


def test_round_one_skips_an_absent_player_when_it_alternates_colours():
    table = with_player(event(10), 2, booked=((1, Cell(Outcome.ZERO_BYE)),))
    pairing = pair(table)
    assert (pairing.round, boards(pairing), pairing.bye) == (1, [(1, 6), (7, 3), (4, 8), (9, 5)], 10)


def test_black_as_the_initial_colour_reverses_round_one():
    assert boards(pair(event(4, initial_colour=Colour.BLACK))) == [(3, 1), (2, 4)]


def test_winners_meet_winners():
    assert boards(pair(event(8, "1>5 6<2 3>7 8<4"))) == [(4, 1), (2, 3), (5, 8), (7, 6)]


def test_a_bye_booked_for_a_later_round_changes_nothing_yet():
    assert pair(with_player(event(4), 2, booked=((2, Cell(Outcome.HALF_BYE)),))) == pair(event(4))


def test_a_single_player_gets_the_bye():
    assert (pair(event(1)).boards, pair(event(1)).bye) == ((), 1)


def test_both_leaders_move_down_when_the_others_have_met():
    table = event(4, "1F 2F 3>4", "1F 2F")
    pairing = pair(table)
    assert pairs(pairing) == {(1, 3), (2, 4)}
    assert "Ann moved down as one of 2, the fewest" in story(table, pairing.boards[0].reasons)


def test_between_exchanges_with_equal_sums_the_lowest_number_moves_up():
    seven_and_ten_up = {(1, 2), (3, 4), (5, 8), (6, 9), (7, 11), (10, 12)}
    eight_and_nine_up = {(1, 2), (3, 4), (5, 7), (6, 10), (8, 12), (9, 11)}
    others = set(combinations(range(1, 13), 2)) - seven_and_ten_up - eight_and_nine_up
    assert pairs(pair(event(12, forbidden=tuple(group(*link) for link in others)))) == seven_and_ten_up


def test_a_board_explains_itself_in_a_few_sentences():
    table = event(4, "1=3 4=2")
    assert story(table, pair(table).boards[0].reasons) == (
        "Both have ½. Ann would have met Cy, but they played in round 1 (C1). Ann was due Black and Ben White (5.2.1)."
    )


def test_round_one_says_nothing_of_scores():
    table = event(4)
    assert story(table, pair(table).boards[0].reasons) == (
        "The group's upper half plays its lower half, in order (3.3). "
        "Ann has White, drawn by lot for odd places in the list (5.2.5)."
    )


def test_a_player_who_moves_down_is_told_why_and_to_whom():
    table = event(6, "1>4 5<2 3>6")
    assert story(table, pair(table).boards[1].reasons) == (
        "Cy, on 1, meets Dan, the highest-ranked still free on 0 (3.3). "
        "Cy moved down as the lowest-ranked of an odd number (3.3). Cy was due Black and Dan White (5.2.1)."
    )


def test_a_forfeit_is_no_game_so_it_gives_no_colour_and_may_be_replayed():
    assert row(event(4, "1>3 4<2", "2-1 3>4"), 1).colours == (Colour.WHITE,)
    assert pairs(pair(event(2, "1+2"))) == {(1, 2)}


def test_a_game_without_a_result_is_paired_as_a_draw():
    assert pair(event(6, "1?4 5<2 3>6")) == pair(event(6, "1=4 5<2 3>6"))


def test_a_game_recorded_without_colours_still_bars_a_rematch():
    table = event(4, "1=3 4=2")
    colourless = tuple(replace(p, cells=(p.cells[0]._replace(colour=None),)) for p in table.players)
    assert boards(pair(replace(table, players=colourless))) == [(1, 4), (3, 2)]


def test_points_of_a_cell_and_penalties_count_for_pairing():
    table = event(4, "1>3")
    table = with_player(table, 4, cells=(Cell(Outcome.ZERO_BYE, points=Fraction(1, 3)),))
    table = with_player(table, 1, adjustments=(Adjustment(1, -HALF), Adjustment(2, Fraction(5))))
    assert [(row.number, row.score) for row in checklist(table)] == [(1, HALF), (4, Fraction(1, 3)), (2, 0), (3, 0)]
    assert row(table, 4).floats == (Float.DOWN, None)


def test_the_checklist_shows_what_bears_on_the_round():
    table = event(5, "1>3 4=2 5U", "5<1 2>3 4U", rounds=3)
    assert [row.number for row in checklist(table)] == [1, 2, 4, 5, 3]
    ben, cy, dan = row(table, 2), row(table, 3), row(table, 4)
    assert (ben.score, ben.topscorer, ben.opponents, ben.floats) == (3 * HALF, True, (4, 3), (Float.DOWN, None))
    assert (cy.preference, cy.strength, cy.floats) == (Colour.WHITE, Strength.ABSOLUTE, (Float.UP, None))
    assert (cy.may_get_bye, dan.may_get_bye, row(table, 5).topscorer) == (True, False, False)


@pytest.mark.parametrize("last_place", ["4>3 5U", "4>3 5F", "5+3"])
def test_no_bye_after_a_bye_or_a_win_without_playing(last_place):
    scoring = Scoring(allocated_bye=Fraction(0))
    assert not row(event(5, last_place, scoring=scoring), 5).may_get_bye


def test_half_point_byes_do_not_bar_the_bye():
    assert row(event(3, "1>2 3H", "3H"), 3).may_get_bye


def test_the_bye_passes_over_those_who_have_had_it_and_says_so():
    table = event(5, "1>3 4<2 5U", "2=1 3>5 4U", scoring=Scoring(allocated_bye=Fraction(0)))
    pairing = pair(table)
    assert pairing.bye == 3
    assert story(table, pairing.bye_reasons).startswith(
        "Cy is the lowest-ranked player who may have the bye. Dan, ranked lower, had a bye or a win without playing"
    )


def test_acceleration_pairs_the_quarters():
    table = event(8, virtual_points=baku(range(1, 5), 9, Fraction(1)))
    assert pairs(pair(table)) == {(1, 3), (2, 4), (5, 7), (6, 8)}
    assert (row(table, 1).score, row(table, 1).virtual_points) == (1, 1)


def test_a_late_entrant_with_a_starting_score_meets_the_leaders():
    start = VirtualPoints(players=frozenset({1}), points=Fraction(2), first_round=3)
    assert (1, 2) in pairs(pair(event(6, "2>4 5<3 6H", "3<2 4>6 5H", virtual_points=(start,))))


def test_a_forbidden_pair_holds_only_in_its_rounds():
    assert (1, 5) not in pairs(pair(event(8, forbidden=(group(1, 5),))))
    assert (1, 5) in pairs(pair(event(8, forbidden=(group(1, 5, first_round=2),))))


def test_a_wish_is_kept_where_it_can_be():
    table = event(8, keep_apart=(group(1, 5),))
    assert boards(pair(table))[0] == (1, 6)
    assert "Ann would have met Eva, but they are kept apart" in story(table, pair(table).boards[0].reasons)


def test_as_few_wishes_as_possible_give_way():
    table = event(8, keep_apart=(group(1, 2, 5, 6, 7),))
    broken = [board for board in pair(table).boards if {board.white, board.black} <= {1, 2, 5, 6, 7}]
    assert len(broken) == 1
    assert "cannot keep every such wish" in story(table, broken[0].reasons)


def test_without_colours_the_higher_ranked_side_is_named_first():
    table = event(4, "1>3 2>4", "1>4 2>3", colours=False)
    assert boards(pair(table)) == [(1, 2), (3, 4)]
    assert "White" not in story(table, pair(table).boards[0].reasons)


def test_players_meet_again_only_after_the_gap():
    played = ("1>3 4<2", "2=1 3=4", "1=4 3=2")
    assert pairs(pair(event(4, *played, rematch_after=2))) == {(1, 3), (2, 4)}
    with pytest.raises(NoLegalPairing):
        pair(event(4, *played, rematch_after=3))


def test_where_rematches_are_allowed_the_byes_go_round():
    rules = PairingRules(rematch_after=2)
    table = played_out(
        GeneratorConfig(players=7, rounds=12, forfeit_rate=0, retired_rate=0, half_bye_rate=0, rules=rules), 1
    )
    assert table.rounds_paired == 12
    for done in range(1, 13):
        byes = [sum(cell.outcome is Outcome.ALLOCATED_BYE for cell in p.cells[:done]) for p in table.players]
        assert max(byes) - min(byes) <= 1


def test_the_directors_bye_is_the_only_one():
    pairing = pair(event(17), bye=3)
    assert (len(pairing.boards), pairing.bye, pairing.bye_reasons[0].code) == (8, 3, "chosen_bye")


def test_fixed_boards_are_kept_even_against_the_rules_and_take_their_place_in_the_order():
    pairing = pair(event(8, "1>5 6<2 3>7 8<4"), fixed=[(6, 2)])
    assert boards(pairing) == [(4, 1), (6, 2), (5, 3), (7, 8)]
    assert [reason.code for reason in pairing.boards[1].reasons] == ["fixed_board"]


def test_every_board_may_be_fixed():
    assert boards(pair(event(4), fixed=[(4, 3), (2, 1)])) == [(2, 1), (4, 3)]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (event(4), {"bye": 1}, "With Ann on the bye, an odd number"),
        (event(4), {"fixed": [(1, 2), (2, 3)]}, "More than one place is set for Ben"),
        (event(4), {"fixed": [(1, 1)]}, "More than one place is set for Ann"),
        (event(4), {"fixed": [(1, 99)]}, "player 99, who is not in round 1"),
        (event(4), {"system": "dubov"}, "no pairing system called “dubov”"),
        (event(0), {}, "Nobody is there"),
        (event(2, "1>2", rounds=1), {}, "raise the number of rounds"),
        (with_player(event(4), 4, number=3), {}, "Two players have the pairing number 3"),
        (with_player(event(3, "1>2"), 3, cells=()), {}, "Player 3 needs one result or bye"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(table, options, message):
    with pytest.raises(Refusal, match=message):
        pair(table, **options)
