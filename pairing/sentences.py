"""Reasons in words. Reasons are stored, so a code and its facts never change their meaning."""

from collections.abc import Sequence
from fractions import Fraction

from crosstable.i18n import gettext, gettext_noop
from crosstable.numbers import as_points
from pairing.basis import bases
from pairing.results import Reason
from pairing.systems import SYSTEMS

# %(a)s to %(d)s are the reason's players, in order.
SENTENCES = {
    "fixed_board": gettext_noop("The director set this board."),
    "chosen_bye": gettext_noop("The director gave %(a)s the bye."),
    "berger_table": gettext_noop("Everyone plays everyone, in the order and colours of the Berger tables (C.05)."),
    "same_score": gettext_noop("Both have %(score)s."),
    "same_pairing_score": gettext_noop("With virtual points, both have %(score)s."),
    "different_scores": gettext_noop("%(a)s has %(score)s and %(b)s %(other_score)s."),
    "different_pairing_scores": gettext_noop("With virtual points, %(a)s has %(score)s and %(b)s %(other_score)s."),
    "wish_broken": gettext_noop("They were to be kept apart, but this round cannot keep every such wish."),
    "rematch": gettext_noop("They played in round %(round)s, long enough ago to meet again (not a FIDE rule)."),
    # Why this opponent.
    "natural_opponent": gettext_noop("The group's upper half plays its lower half, in order (3.3)."),
    "next_in_line": gettext_noop("%(b)s was the first still free in the group's lower half (4.2)."),
    "highest_resident": gettext_noop("%(b)s was the highest-ranked still free on that score (3.3)."),
    "down_to_highest": gettext_noop(
        "%(a)s, on %(score)s, meets %(b)s, the highest-ranked still free on %(other_score)s (3.3)."
    ),
    "exchange": gettext_noop("Two from the group's lower half meet, as that pairs the group better (4.3)."),
    "already_met": gettext_noop("%(a)s would have met %(b)s, but they played in round %(round)s (C1)."),
    "forbidden_pair": gettext_noop("%(a)s would have met %(b)s, but they may not be paired in this event."),
    "kept_apart": gettext_noop("%(a)s would have met %(b)s, but they are kept apart (not a FIDE rule)."),
    "passed_over": gettext_noop("%(a)s would have met %(b)s, but %(consequence)s."),
    # Why this player moved down.
    "alone_on_score": gettext_noop("%(a)s moved down, as nobody else in this round has the same score (1.3)."),
    "no_opponent_on_score": gettext_noop("%(a)s moved down, as the rules bar every opponent on the same score (2.1)."),
    "odd_one_out": gettext_noop("%(a)s moved down as the lowest-ranked of an odd number (3.3)."),
    "several_left_over": gettext_noop(
        "%(a)s moved down as one of %(count)s, the fewest with the round still pairable (C6)."
    ),
    "floats_instead": gettext_noop("%(b)s, ranked lower, would have moved down instead of %(a)s, but %(consequence)s."),
    "floats_again": gettext_noop("%(a)s passed the group on %(score)s, which could not take all who came down (C7)."),
    # Why this player has the bye.
    "bye_lowest": gettext_noop("%(a)s is the lowest-ranked player in an odd field (1.9.1)."),
    "bye_lowest_eligible": gettext_noop("%(a)s is the lowest-ranked player who may have the bye."),
    "bye_barred": gettext_noop("%(a)s, ranked lower, had a bye or a win without playing in round %(round)s (C2)."),
    "bye_goes_round": gettext_noop("%(a)s, ranked lower, has had more byes, and they go round (not a FIDE rule)."),
    "bye_lowest_score": gettext_noop("%(a)s has %(score)s, the lowest score that the bye could go to (C5)."),
    "bye_instead": gettext_noop("%(b)s, ranked lower, would have had it, but %(consequence)s."),
}

# Sentences about a colour: the first is for White, the second for Black.
COLOURED = {
    "same_absolute_colour": (
        gettext_noop("%(a)s would have met %(b)s, but both must have White (C3)."),
        gettext_noop("%(a)s would have met %(b)s, but both must have Black (C3)."),
    ),
    "same_colour_due": (
        gettext_noop("%(a)s would have met %(b)s, but both are due White (%(criterion)s)."),
        gettext_noop("%(a)s would have met %(b)s, but both are due Black (%(criterion)s)."),
    ),
    "colour_both_due": (
        gettext_noop("%(a)s was due White and %(b)s Black (5.2.1)."),
        gettext_noop("%(a)s was due Black and %(b)s White (5.2.1)."),
    ),
    "colour_only_due": (
        gettext_noop("Only %(a)s was due a colour, White (5.2.1)."),
        gettext_noop("Only %(a)s was due a colour, Black (5.2.1)."),
    ),
    "colour_after_two": (
        gettext_noop("%(a)s has White after two Blacks (5.2.2)."),
        gettext_noop("%(a)s has Black after two Whites (5.2.2)."),
    ),
    "colour_imbalance": (
        gettext_noop("Both were due White; it goes to %(a)s, whose colours are more uneven (5.2.2)."),
        gettext_noop("Both were due Black; it goes to %(a)s, whose colours are more uneven (5.2.2)."),
    ),
    "colour_alternates": (
        gettext_noop("Both were due White; it goes to %(a)s, who had Black when their colours last differed (5.2.3)."),
        gettext_noop("Both were due Black; it goes to %(a)s, who had White when their colours last differed (5.2.3)."),
    ),
    "colour_higher_rank": (
        gettext_noop("Both were equally due White; it goes to %(a)s, ranked higher (5.2.4)."),
        gettext_noop("Both were equally due Black; it goes to %(a)s, ranked higher (5.2.4)."),
    ),
    "colour_by_lot_odd": (
        gettext_noop("%(a)s has White, drawn by lot for odd places in the list (5.2.5)."),
        gettext_noop("%(a)s has Black, drawn by lot for odd places in the list (5.2.5)."),
    ),
    "colour_by_lot_even": (
        gettext_noop("%(a)s has White, drawn by lot for even places in the list (5.2.5)."),
        gettext_noop("%(a)s has Black, drawn by lot for even places in the list (5.2.5)."),
    ),
}

BASES = bases(
    schedule="fixed_board chosen_bye berger_table",
    board="""
        rematch colour_both_due colour_only_due colour_after_two colour_imbalance colour_alternates
        colour_higher_rank
    """,
    field="""
        same_score different_scores same_pairing_score different_pairing_scores colour_by_lot_odd
        colour_by_lot_even natural_opponent next_in_line highest_resident down_to_highest exchange already_met
        passed_over same_absolute_colour same_colour_due alone_on_score no_opponent_on_score odd_one_out
        several_left_over floats_instead floats_again bye_lowest bye_lowest_eligible bye_barred bye_goes_round
        bye_lowest_score bye_instead
    """,
    kept_apart="kept_apart",
    met_anyway="wish_broken",
    private="forbidden_pair",
)

# What was wrong with an alternative, by the fact `criterion`. Each is a whole clause, to follow “but”.
CONSEQUENCES = {
    "C4": gettext_noop("then the others could not all be paired (C4)"),
    "wishes": gettext_noop("then more players who are to be kept apart would meet (not a FIDE rule)"),
    "C5": gettext_noop("then the bye would go to a higher score (C5)"),
    "C6": gettext_noop("then more players would move down (C6)"),
    "C7": gettext_noop("then someone with a higher score would move down (C7)"),
    "C8": gettext_noop("then the next score group would be paired less well (C8)"),
    "C9": gettext_noop("then the bye would go to someone who has missed more games (C9)"),
    "C10": gettext_noop("then more players would have one colour three times more than the other (C10)"),
    "C11": gettext_noop("then more players would have one colour three times running (C11)"),
    "C12": gettext_noop("then fewer players would get the colour they are due (C12)"),
    "C13": gettext_noop("then fewer players would get a colour they are strongly due (C13)"),
    "C14": gettext_noop("then more players would move down twice running (C14)"),
    "C15": gettext_noop("then more players would be paired up twice running (C15)"),
    "C16": gettext_noop("then more players would move down again after two rounds (C16)"),
    "C17": gettext_noop("then more players would be paired up again after two rounds (C17)"),
    "C18": gettext_noop("then someone who moved down last round would move further down (C18)"),
    "C19": gettext_noop("then someone who was paired up last round would face a wider gap (C19)"),
    "C20": gettext_noop("then someone who moved down two rounds ago would move further down (C20)"),
    "C21": gettext_noop("then someone who was paired up two rounds ago would face a wider gap (C21)"),
    "order": gettext_noop("this pairing is as good and the rules try it first (3.8)"),
    "rest": gettext_noop("the rules rank every such pairing behind this one (3.8)"),
}


def _sentence(code: str) -> str | tuple[str, str]:
    if code in SENTENCES:
        return SENTENCES[code]
    if code in COLOURED:
        return COLOURED[code]
    for system in SYSTEMS.values():
        if code in system.sentences:
            return system.sentences[code]
    raise KeyError(code)


def describe(reason: Reason, names: Sequence[str]) -> str:
    """The reason in the current language. `names` are those of `reason.players`, in the same order."""
    facts: dict[str, str | int] = {**reason.facts, **dict(zip("abcd", names, strict=False))}
    for key in facts.keys() & {"score", "other_score"}:
        facts[key] = as_points(Fraction(facts[key]))
    sentence = _sentence(reason.code)
    if not isinstance(sentence, str):
        sentence = sentence[facts["colour"] == "black"]
    elif "%(consequence)s" in sentence:
        facts["consequence"] = gettext(CONSEQUENCES[str(facts["criterion"])])
    return gettext(sentence) % facts
