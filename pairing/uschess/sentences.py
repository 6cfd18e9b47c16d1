"""The reasons of a US Chess pairing in words, with the numbers of the rule book."""

from crosstable.i18n import gettext_noop
from pairing.basis import bases

SENTENCES: dict[str, str | tuple[str, str]] = {
    # The pairing before any switch.
    "uschess_natural": gettext_noop("The group's upper half by rating plays its lower half, in order (US Chess 29C)."),
    "uschess_first_in_line": gettext_noop("By halves, %(a)s was to meet %(b)s (US Chess 29C)."),
    "uschess_alone": gettext_noop("%(a)s moves down, as nobody else is left on that score (US Chess 29D)."),
    "uschess_odd_player": gettext_noop(
        "%(a)s, the lowest-rated still free on %(score)s, was the one to move down (US Chess 29D)."
    ),
    "uschess_odd_rated": gettext_noop(
        "%(a)s, the lowest-rated still free on %(score)s, was the one to move down, as the unrated stay in "
        "their group (US Chess 29D)."
    ),
    "uschess_odd_unrated": gettext_noop(
        "%(a)s is unrated, but was the one to move down, as no rated player on %(score)s could (US Chess 29D)."
    ),
    "uschess_odd_instead": gettext_noop(
        "%(a)s was the one to move down. With %(b)s, who is rated no higher, more would have had to move or "
        "team-mates to meet (US Chess 29D)."
    ),
    "uschess_highest": gettext_noop(
        "%(b)s was the highest-rated still free on %(score)s, and so was to meet %(a)s (US Chess 29D)."
    ),
    "uschess_highest_possible": gettext_noop(
        "%(c)s was the highest-rated on %(score)s whom %(a)s could meet (US Chess 29D)."
    ),
    "uschess_rest_unpairable": gettext_noop(
        "%(a)s would have met %(b)s, but then more players would have had to move down or team-mates to meet."
    ),
    # What was wrong with a board.
    "uschess_met": gettext_noop("%(a)s would have met %(b)s, but they played in round %(round)s (US Chess 27A1)."),
    "uschess_team_mates": gettext_noop("%(a)s would have met %(b)s, but they are kept apart (US Chess 28N)."),
    "uschess_alternate": (
        gettext_noop("%(a)s would have met %(b)s, but both are due White, and %(c)s would not have alternated."),
        gettext_noop("%(a)s would have met %(b)s, but both are due Black, and %(c)s would not have alternated."),
    ),
    "uschess_equalise": (
        gettext_noop(
            "%(a)s would have met %(b)s, but both are due White, and %(c)s would have had %(count)s more Blacks "
            "than Whites."
        ),
        gettext_noop(
            "%(a)s would have met %(b)s, but both are due Black, and %(c)s would have had %(count)s more Whites "
            "than Blacks."
        ),
    ),
    "uschess_thrice": (
        gettext_noop(
            "%(a)s would have met %(b)s, but both are due White, and %(c)s would have had Black a third time running."
        ),
        gettext_noop(
            "%(a)s would have met %(b)s, but both are due Black, and %(c)s would have had White a third time running."
        ),
    ),
    # The switch that mended it.
    "uschess_transposition": gettext_noop(
        "%(a)s and %(b)s changed places: this %(size)s-point transposition is within the limit of %(limit)s "
        "(US Chess 29E5)."
    ),
    "uschess_interchange": gettext_noop(
        "%(a)s and %(b)s changed places: this %(size)s-point interchange is within the limit of %(limit)s (US "
        "Chess 29E5)."
    ),
    "uschess_transposition_unlimited": gettext_noop(
        "%(a)s and %(b)s changed places: no rating limit applies to this %(size)s-point transposition."
    ),
    "uschess_interchange_unlimited": gettext_noop(
        "%(a)s and %(b)s changed places: no rating limit applies to this %(size)s-point interchange."
    ),
    "uschess_transposition_unrated": gettext_noop(
        "%(a)s and %(b)s changed places: a transposition with an unrated player has no rating limit."
    ),
    "uschess_interchange_unrated": gettext_noop(
        "%(a)s and %(b)s changed places: an interchange with an unrated player has no rating limit."
    ),
    "uschess_rearranged": gettext_noop(
        "No single switch would do, so %(a)s meets %(b)s, the nearest possible to %(c)s: a rating difference "
        "of %(size)s."
    ),
    "uschess_rearranged_unrated": gettext_noop(
        "No single switch would do, so %(a)s meets %(b)s, the nearest possible to %(c)s."
    ),
    # What could not be mended.
    "uschess_plus_two": gettext_noop(
        "They were to be kept apart, but at this score that gives way to pairing within the group (US Chess 28N1)."
    ),
    "uschess_rematch": gettext_noop("They played in round %(round)s, long enough ago to meet again in this event."),
    # The bye.
    "uschess_bye": gettext_noop("%(a)s is the lowest-rated player on the lowest score (US Chess 28L2)."),
    "uschess_bye_next": gettext_noop(
        "%(a)s is the first who can have the bye, going up from the lowest score and rating (US Chess 28L2)."
    ),
    "uschess_bye_unrated": gettext_noop(
        "%(a)s is unrated, and gets it only if no rated player on that score can (US Chess 28L2)."
    ),
    "uschess_bye_barred": gettext_noop("%(a)s had a bye or a win without playing in round %(round)s (US Chess 28L3)."),
    "uschess_bye_goes_round": gettext_noop("%(a)s has had more byes, and they go round."),
    "uschess_bye_half": gettext_noop("%(a)s has a half-point bye in round %(round)s (US Chess 28L4)."),
    "uschess_bye_needed": gettext_noop("Without %(a)s the others could not all be paired."),
    # Colours.
    "uschess_colour_by_toss": (
        gettext_noop(
            "Neither was due a colour, so they alternate down the boards from the toss: %(a)s has White (US Chess 28J)."
        ),
        gettext_noop(
            "Neither was due a colour, so they alternate down the boards from the toss: %(a)s has Black (US Chess 28J)."
        ),
    ),
    "uschess_colour_both_due": (
        gettext_noop("%(a)s was due White and %(b)s Black (US Chess 29E3)."),
        gettext_noop("%(a)s was due Black and %(b)s White (US Chess 29E3)."),
    ),
    "uschess_colour_only_due": (
        gettext_noop("Only %(a)s was due a colour, White (US Chess 29E3)."),
        gettext_noop("Only %(a)s was due a colour, Black (US Chess 29E3)."),
    ),
    "uschess_colour_imbalance": (
        gettext_noop("Both were due White; it goes to %(a)s, whose colours are more uneven (US Chess 29E4)."),
        gettext_noop("Both were due Black; it goes to %(a)s, whose colours are more uneven (US Chess 29E4)."),
    ),
    "uschess_colour_history": (
        gettext_noop(
            "Both were due White; it goes to %(a)s by round %(round)s, when their colours last differed (US Chess "
            "29E4)."
        ),
        gettext_noop(
            "Both were due Black; it goes to %(a)s by round %(round)s, when their colours last differed (US Chess "
            "29E4)."
        ),
    ),
    "uschess_colour_higher_rank": (
        gettext_noop("Both were equally due White; it goes to %(a)s, ranked higher (US Chess 29E4)."),
        gettext_noop("Both were equally due Black; it goes to %(a)s, ranked higher (US Chess 29E4)."),
    ),
    "uschess_third_colour": (
        gettext_noop("%(a)s has White a third time running, which the rules avoid but do not forbid (US Chess 29E5f)."),
        gettext_noop("%(a)s has Black a third time running, which the rules avoid but do not forbid (US Chess 29E5f)."),
    ),
}
BASES = bases(
    board="""
        uschess_rematch uschess_third_colour uschess_colour_by_toss uschess_colour_both_due
        uschess_colour_only_due uschess_colour_imbalance uschess_colour_history uschess_colour_higher_rank
    """,
    field="""
        uschess_natural uschess_first_in_line uschess_alone uschess_odd_player uschess_odd_rated
        uschess_odd_unrated uschess_odd_instead uschess_highest uschess_highest_possible uschess_rest_unpairable
        uschess_met uschess_alternate uschess_equalise uschess_thrice uschess_transposition uschess_interchange
        uschess_transposition_unlimited uschess_interchange_unlimited uschess_transposition_unrated
        uschess_interchange_unrated uschess_rearranged uschess_rearranged_unrated uschess_bye uschess_bye_next
        uschess_bye_unrated uschess_bye_barred uschess_bye_goes_round uschess_bye_half uschess_bye_needed
    """,
    kept_apart="uschess_team_mates",
    met_anyway="uschess_plus_two",
)
