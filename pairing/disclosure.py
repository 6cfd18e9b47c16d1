"""What each reason rests on, from which follows who may be told it. A reason that is not listed here is private."""

from enum import Enum, auto


class Basis(Enum):
    SCHEDULE = auto()  # Nothing about any player: a table, a bracket or the director's choice.
    BOARD = auto()  # The scores, colours and ratings of the two players at the board.
    FIELD = auto()  # Also those of other players, or the field's order by rating, if only in whether it is given.
    KEPT_APART = auto()  # That the two it names are kept apart, whether as club-mates or by a personal wish.
    MET_ANYWAY = auto()  # That the two at the board were to be kept apart.
    PRIVATE = auto()


_CODES = {
    Basis.SCHEDULE: """
        fixed_board chosen_bye berger_table burstein_seeding handicap_by_hand bridge_draw bridge_bye_drawn
        knockout_seed_seed knockout_seed_winner knockout_winner_winner knockout_loser_winner knockout_loser_loser
        knockout_second_final knockout_byes knockout_colour_balance knockout_colour_last knockout_colour_lot
    """,
    Basis.BOARD: """
        rematch met_again postponed_as_draw white_less_often
        colour_both_due colour_only_due colour_after_two colour_imbalance colour_alternates colour_higher_rank
        uschess_rematch uschess_third_colour uschess_colour_by_toss uschess_colour_both_due uschess_colour_only_due
        uschess_colour_imbalance uschess_colour_history uschess_colour_higher_rank
        burstein_index burstein_colour_both_due burstein_colour_only_due burstein_colour_after_two
        burstein_colour_imbalance burstein_colour_alternates burstein_colour_higher_rank
        match_again keizer_reversed keizer_lower bridge_points
        mcmahon_level mcmahon_drawn mcmahon_handicap mcmahon_after_black mcmahon_after_white mcmahon_colour_by_lot
        team_colour_difference team_colour_only team_colour_both team_colour_strong team_colour_last_differed
        team_colour_first team_colour_alternates
    """,
    Basis.FIELD: """
        same_score different_scores same_pairing_score different_pairing_scores with_virtual_points
        colour_by_lot_odd colour_by_lot_even
        natural_opponent next_in_line highest_resident down_to_highest exchange already_met passed_over
        same_absolute_colour same_colour_due alone_on_score no_opponent_on_score odd_one_out several_left_over
        floats_instead floats_again bye_lowest bye_lowest_eligible bye_barred bye_goes_round bye_lowest_score
        bye_instead
        uschess_natural uschess_first_in_line uschess_alone uschess_odd_player uschess_odd_rated uschess_odd_unrated
        uschess_odd_instead uschess_highest uschess_highest_possible uschess_rest_unpairable uschess_met
        uschess_alternate uschess_equalise uschess_thrice uschess_transposition uschess_interchange
        uschess_transposition_unlimited uschess_interchange_unlimited uschess_transposition_unrated
        uschess_interchange_unrated uschess_rearranged uschess_rearranged_unrated uschess_bye uschess_bye_next
        uschess_bye_unrated uschess_bye_barred uschess_bye_goes_round uschess_bye_half uschess_bye_needed
        burstein_lowest_index burstein_met burstein_absolute burstein_same_due burstein_rival_floats burstein_needed
        burstein_alone burstein_no_opponent burstein_left_over burstein_several burstein_bye burstein_bye_barred
        burstein_bye_needed burstein_colour_by_lot_odd burstein_colour_by_lot_even
        match_lot match_seed match_standings match_down_lot match_down match_met match_for_the_rest match_bye_lot
        match_bye match_bye_had
        had_played rest_unpairable out_lowest out_in_turn out_for_the_rest keizer_next keizer_further
        mcmahon_fold mcmahon_slide mcmahon_random bridge_seeded bridge_neighbour
        team_bye team_bye_barred team_bye_needed team_up_odd team_up_several team_up_first team_up_c4 team_up_c5
        team_up_c6 team_up_c7 team_up_order team_pair_next team_pair_c1 team_pair_c8 team_pair_c9 team_pair_c10
        team_pair_order team_colour_lot_odd team_colour_lot_even
    """,
    Basis.KEPT_APART: "kept_apart held_apart match_apart uschess_team_mates",
    Basis.MET_ANYWAY: "wish_broken apart_gave_way uschess_plus_two",
    Basis.PRIVATE: "forbidden_pair",
}
DECLARED = {code: basis for basis, codes in _CODES.items() for code in codes.split()}


def basis_of(code: str) -> Basis:
    return DECLARED.get(code, Basis.PRIVATE)
