"""Burstein's reasons in words. They name the system, since the seeding rounds cite the Dutch system's articles."""

from crosstable.i18n import gettext_noop
from pairing.basis import bases

SENTENCES: dict[str, str | tuple[str, str]] = {
    "burstein_seeding": gettext_noop(
        "A seeding round, paired by the Dutch system. Burstein's index takes over in round %(round)s."
    ),
    # Why this opponent.
    "burstein_index": gettext_noop(
        "Buchholz and Sonneborn-Berger rank %(a)s (%(buchholz)s; %(berger)s) before %(b)s "
        "(%(other_buchholz)s; %(other_berger)s)."
    ),
    "burstein_lowest_index": gettext_noop(
        "%(b)s was the last in that order still free in the group, and first meets last (Burstein 4.3)."
    ),
    "burstein_met": gettext_noop("%(a)s would have met %(b)s, but they played in round %(round)s (Burstein C1)."),
    "burstein_absolute": (
        gettext_noop("%(a)s would have met %(b)s, but both must have White (Burstein C3)."),
        gettext_noop("%(a)s would have met %(b)s, but both must have Black (Burstein C3)."),
    ),
    "burstein_same_due": (
        gettext_noop(
            "%(a)s would have met %(b)s, who is also due White; every pairing with that board ranks behind this "
            "one (Burstein C4 to C8)."
        ),
        gettext_noop(
            "%(a)s would have met %(b)s, who is also due Black; every pairing with that board ranks behind this "
            "one (Burstein C4 to C8)."
        ),
    ),
    "burstein_rival_floats": gettext_noop(
        "%(a)s would have met %(b)s, but the round is paired better with %(b)s moving down (Burstein C4 to C8)."
    ),
    "burstein_needed": gettext_noop(
        "%(a)s would have met %(b)s, but then the others would be paired less well, or not at all (Burstein C4 to C8)."
    ),
    # Why this player moved down.
    "burstein_alone": gettext_noop("%(a)s moved down, as nobody else was left on that score."),
    "burstein_no_opponent": gettext_noop(
        "%(a)s moved down, as the rules bar every opponent in the group (Burstein C1 and C3)."
    ),
    "burstein_left_over": gettext_noop(
        "%(a)s moved down from an odd group, left over by the first of its best pairings (Burstein 4.3)."
    ),
    "burstein_several": gettext_noop(
        "%(a)s moved down as one of %(count)s, the fewest with the round still pairable (Burstein C5)."
    ),
    # The bye.
    "burstein_bye": gettext_noop(
        "The bye goes by lowest score, then most games played, then lowest index: %(a)s is the first who can "
        "have it (Burstein 3.1)."
    ),
    "burstein_bye_barred": gettext_noop(
        "%(a)s comes before, but had a bye or a win without playing in round %(round)s (Burstein C2)."
    ),
    "burstein_bye_needed": gettext_noop(
        "%(a)s comes before, but then the others could not all be paired (Burstein C4)."
    ),
    # Colours.
    "burstein_colour_by_lot_odd": (
        gettext_noop("%(a)s has White, drawn by lot for odd places in the list (Burstein 5.2.1)."),
        gettext_noop("%(a)s has Black, drawn by lot for odd places in the list (Burstein 5.2.1)."),
    ),
    "burstein_colour_by_lot_even": (
        gettext_noop("%(a)s has White, drawn by lot for even places in the list (Burstein 5.2.1)."),
        gettext_noop("%(a)s has Black, drawn by lot for even places in the list (Burstein 5.2.1)."),
    ),
    "burstein_colour_both_due": (
        gettext_noop("%(a)s was due White and %(b)s Black (Burstein 5.2.2)."),
        gettext_noop("%(a)s was due Black and %(b)s White (Burstein 5.2.2)."),
    ),
    "burstein_colour_only_due": (
        gettext_noop("Only %(a)s was due a colour, White (Burstein 5.2.2)."),
        gettext_noop("Only %(a)s was due a colour, Black (Burstein 5.2.2)."),
    ),
    "burstein_colour_after_two": (
        gettext_noop("%(a)s has White after two Blacks (Burstein 5.2.3)."),
        gettext_noop("%(a)s has Black after two Whites (Burstein 5.2.3)."),
    ),
    "burstein_colour_imbalance": (
        gettext_noop("Both were due White; it goes to %(a)s, whose colours are more uneven (Burstein 5.2.3)."),
        gettext_noop("Both were due Black; it goes to %(a)s, whose colours are more uneven (Burstein 5.2.3)."),
    ),
    "burstein_colour_alternates": (
        gettext_noop(
            "Both were due White; it goes to %(a)s, who had Black when their colours last differed (Burstein 5.2.4)."
        ),
        gettext_noop(
            "Both were due Black; it goes to %(a)s, who had White when their colours last differed (Burstein 5.2.4)."
        ),
    ),
    "burstein_colour_higher_rank": (
        gettext_noop("Both were equally due White; it goes to %(a)s, ranked higher by the index (Burstein 5.2.5)."),
        gettext_noop("Both were equally due Black; it goes to %(a)s, ranked higher by the index (Burstein 5.2.5)."),
    ),
}
BASES = bases(
    schedule="burstein_seeding",
    board="""
        burstein_index burstein_colour_both_due burstein_colour_only_due burstein_colour_after_two
        burstein_colour_imbalance burstein_colour_alternates burstein_colour_higher_rank
    """,
    field="""
        burstein_lowest_index burstein_met burstein_absolute burstein_same_due burstein_rival_floats
        burstein_needed burstein_alone burstein_no_opponent burstein_left_over burstein_several burstein_bye
        burstein_bye_barred burstein_bye_needed burstein_colour_by_lot_odd burstein_colour_by_lot_even
    """,
)
