"""The reasons of the Swiss Team system in words. A pair of sentences is for White and for Black."""

from crosstable.i18n import gettext_noop
from pairing.basis import bases

SENTENCES: dict[str, str | tuple[str, str]] = {
    "team_bye": gettext_noop(
        "%(a)s, on %(score)s, has the bye: it goes by lowest score, most matches played, then highest number (3.4)."
    ),
    "team_bye_barred": gettext_noop(
        "%(a)s came before it, but had a bye or a win without playing in round %(round)s (C2)."
    ),
    "team_bye_needed": gettext_noop("%(a)s came before it, but is needed for the others to be paired (3.4.1)."),
    "team_up_odd": gettext_noop("%(a)s moved up, as the group above had an odd number of teams (C4)."),
    "team_up_several": gettext_noop(
        "%(a)s moved up as one of %(count)s, the fewest with the round still pairable (C4)."
    ),
    "team_up_first": gettext_noop("%(a)s was next in line, by score and then by number (3.5)."),
    "team_up_c4": gettext_noop(
        "%(b)s came before %(a)s, but then the round could not be paired with so few moving up (C4)."
    ),
    "team_up_c5": gettext_noop("%(b)s came before %(a)s, but then a team with a lower score would move up too (C5)."),
    "team_up_c6": gettext_noop(
        "%(b)s came before %(a)s, but then the next score group would need more teams from below (C6)."
    ),
    "team_up_c7": gettext_noop(
        "%(b)s came before %(a)s, but then more teams would move up after floating last round (C7)."
    ),
    "team_up_order": gettext_noop(
        "%(b)s came before %(a)s, but could not move up with the teams chosen first (3.5.4)."
    ),
    "team_pair_next": gettext_noop("%(b)s was the first still free in the group's lower half, by number (3.6)."),
    "team_pair_c1": gettext_noop("%(a)s would have met %(b)s, but then the rest of the group could not be paired."),
    "team_pair_c8": gettext_noop(
        "%(a)s would have met %(b)s, but then fewer teams would get the colour they are due (C8)."
    ),
    "team_pair_c9": gettext_noop(
        "%(a)s would have met %(b)s, but then fewer teams would get a colour they are strongly due (C9)."
    ),
    "team_pair_c10": gettext_noop(
        "%(a)s would have met %(b)s, but then more teams that floated last round would meet a lower score (C10)."
    ),
    "team_pair_order": gettext_noop(
        "%(a)s would have met %(b)s, but this pairing is as good and the rules try it first (3.6.4)."
    ),
    "team_colour_difference": gettext_noop(
        "%(a)s has White, having the smaller balance of Whites over Blacks (4.3.5)."
    ),
    "team_colour_lot_odd": (
        gettext_noop("%(a)s has White, drawn by lot for teams with an odd number (4.3.1)."),
        gettext_noop("%(a)s has Black, drawn by lot for teams with an odd number (4.3.1)."),
    ),
    "team_colour_lot_even": (
        gettext_noop("%(a)s has White, drawn by lot for teams with an even number (4.3.1)."),
        gettext_noop("%(a)s has Black, drawn by lot for teams with an even number (4.3.1)."),
    ),
    "team_colour_only": (
        gettext_noop("Only %(a)s was due a colour, White (4.3.2)."),
        gettext_noop("Only %(a)s was due a colour, Black (4.3.2)."),
    ),
    "team_colour_both": (
        gettext_noop("%(a)s was due White and %(b)s Black (4.3.3)."),
        gettext_noop("%(a)s was due Black and %(b)s White (4.3.3)."),
    ),
    "team_colour_strong": (
        gettext_noop("Both were due White; it goes to %(a)s, whose preference is strong (4.3.4)."),
        gettext_noop("Both were due Black; it goes to %(a)s, whose preference is strong (4.3.4)."),
    ),
    "team_colour_last_differed": (
        gettext_noop("%(a)s has White, having had Black when their colours last differed (4.3.6)."),
        gettext_noop("%(a)s has Black, having had White when their colours last differed (4.3.6)."),
    ),
    "team_colour_first": (
        gettext_noop("Both were equally due White; it goes to %(a)s, ranked higher (4.3.7)."),
        gettext_noop("Both were equally due Black; it goes to %(a)s, ranked higher (4.3.7)."),
    ),
    "team_colour_alternates": (
        gettext_noop("%(a)s has White after Black in its last match (4.3.8 and 4.3.9)."),
        gettext_noop("%(a)s has Black after White in its last match (4.3.8 and 4.3.9)."),
    ),
}
BASES = bases(
    board="""
        team_colour_difference team_colour_only team_colour_both team_colour_strong team_colour_last_differed
        team_colour_first team_colour_alternates
    """,
    field="""
        team_bye team_bye_barred team_bye_needed team_up_odd team_up_several team_up_first team_up_c4 team_up_c5
        team_up_c6 team_up_c7 team_up_order team_pair_next team_pair_c1 team_pair_c8 team_pair_c9 team_pair_c10
        team_pair_order team_colour_lot_odd team_colour_lot_even
    """,
)
