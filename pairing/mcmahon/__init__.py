"""McMahon, for Go: a Swiss in which everyone starts on a score that follows from their grade.

The complete pairings are narrowed by each of the `aims` in turn. Of what is left, each score group from the top sends
its lowest players down and pairs the others by fold, slide or lot.
"""

from collections.abc import Iterable, Iterator
from random import Random

from crosstable.go import McMahonOptions
from crosstable.i18n import gettext_noop
from pairing import own_score
from pairing.basis import bases
from pairing.field import Field
from pairing.matching.bitsets import after, bitset, first, last, members
from pairing.matching.options import PerfectMatchings
from pairing.matching.prices import Charge, Costs
from pairing.mcmahon import aims, scores
from pairing.mcmahon.seating import McMahonField, McMahonSeating
from pairing.protocol import System
from pairing.request import PairingRequest
from pairing.results import Pairing, Reason
from tiebreaks.go import mcmahon_scores

SENTENCES = own_score.SENTENCES | {
    "mcmahon_level": gettext_noop("Both have a McMahon score of %(score)s."),
    "mcmahon_drawn": gettext_noop(
        "%(a)s, on %(score)s, is drawn down and %(b)s, on %(other_score)s, is drawn up. "
        "The round's gaps in score are kept small, and those who have been drawn before are spared where possible."
    ),
    "mcmahon_fold": gettext_noop("The group is folded: the highest still free plays the lowest possible."),
    "mcmahon_slide": gettext_noop("The group's upper half plays its lower half, in order where possible."),
    "mcmahon_random": gettext_noop("The group is paired by lot."),
    "mcmahon_handicap": gettext_noop("%(b)s, on the lower score, takes Black with a handicap."),
    "handicap_by_hand": gettext_noop("The director then changed the handicap."),
    "mcmahon_after_black": gettext_noop("%(a)s has White, after Black in their last even game."),
    "mcmahon_after_white": gettext_noop("%(b)s has Black, after White in their last even game."),
    "mcmahon_colour_by_lot": gettext_noop("%(b)s has Black by lot."),
}
BASES = own_score.BASES | bases(
    schedule="handicap_by_hand",
    board="""
        mcmahon_level mcmahon_drawn mcmahon_handicap mcmahon_after_black mcmahon_after_white
        mcmahon_colour_by_lot
    """,
    field="mcmahon_fold mcmahon_slide mcmahon_random",
)

ExplainedPair = tuple[int, int, list[Reason]]  # By place.


def _narrow(options: PerfectMatchings, *wanted: Iterable[Charge]) -> None:
    for aim in wanted:
        if charges := list(aim):
            options.minimise(Costs(charges))


def _drawn_down(field: Field, options: PerfectMatchings, group: int) -> Iterator[ExplainedPair]:
    """The lowest who can be spared, each against the highest who can be drawn up."""
    below, unit = after(last(group)), field.history.unit
    for upper in reversed(members(group & options.example.vertices)):
        if not any(below >> options.example.mate[place] & 1 for place in members(group & options.example.vertices)):
            return
        if options.example.edges[upper] & below & options.example.vertices and options.prefer(upper, below):
            lower = options.take_first(upper, below)
            down, up = field.players[upper], field.players[lower]
            facts: dict[str, str | int] = {"score": str(down.score * unit), "other_score": str(up.score * unit)}
            yield upper, lower, [Reason("mcmahon_drawn", (down.number, up.number), facts)]


def _level(
    field: Field, options: PerfectMatchings, group: int, meeting_reasons: own_score.MeetingReasons
) -> Iterator[ExplainedPair]:
    order, free = McMahonOptions.of(field.rules.options).order, members(group)
    level = Reason("mcmahon_level", (), {"score": str(field.players[first(group)].score * field.history.unit)})
    if order == "random":
        Random(f"{field.rules.seed} group {field.history.round} {level.facts['score']}").shuffle(free)
    lower_half = bitset(free[len(free) // 2 :])
    while free:
        upper = free.pop(0)
        wanted = free[::-1]
        if order != "fold":
            wanted = [p for p in free if lower_half >> p & 1] + [p for p in wanted if not lower_half >> p & 1]
        lower = own_score.take_preferred(options, upper, wanted)
        free.remove(lower)
        passed = [meeting_reasons.between(upper, wanted[0])] if lower != wanted[0] and order != "random" else []
        yield min(upper, lower), max(upper, lower), [level, Reason(f"mcmahon_{order}"), *passed]


def pair_mcmahon(request: PairingRequest) -> Pairing:
    McMahonSeating.rank(request)
    field, options = own_score.legal_pairings(request)
    edges, apart = options.example.edges.copy(), list(aims.kept_apart(field))
    colours = list(aims.balanced_colours(field))
    if apart_first := McMahonOptions.of(field.rules.options).apart_first:
        _narrow(options, apart)
    bye, bye_reasons = own_score.take_bye(field, options, in_turn=True)
    _narrow(options, aims.small_gaps(field), aims.fresh_draws(field), () if apart_first else apart, colours)

    seating, meeting_reasons = McMahonSeating(request), own_score.MeetingReasons(field, wishes_first=apart_first)
    matches = [match for group in field.scoregroups for match in _drawn_down(field, options, group)]
    for group in field.scoregroups:
        # With the drawn players out, each group is a small problem of its own.
        if rest := group & options.example.vertices:
            within = PerfectMatchings({place: edges[place] & rest for place in members(rest)}, rest)
            within.complete()
            _narrow(within, apart, colours)
            matches += _level(field, within, rest, meeting_reasons)
    for upper, lower, reasons in matches:
        seating.seat(field.players[upper], field.players[lower], [*reasons, *meeting_reasons.remarks(upper, lower)])
    return seating.pairing(bye, bye_reasons if request.explain else ())


SYSTEM = System(
    name=gettext_noop("McMahon (Go)"),
    function=pair_mcmahon,
    options=McMahonOptions,
    settings=frozenset({"rules", "keep_apart", "rematch_after"}),
    sentences=SENTENCES,
    bases=BASES,
    tiebreaks="go",
    prepare=scores.with_starting_scores,
    scores=mcmahon_scores,
    figures=("OTHER_MMS",),
    entrants=McMahonField,
    seating=McMahonSeating,
    settled=scores.settled,
    handicaps=scores.handicaps,
    grades=True,
)
