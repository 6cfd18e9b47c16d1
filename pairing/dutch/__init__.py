"""The FIDE Dutch system (C.04.3), in the edition in force from 1 February 2026.

- Articles 1.4 to 1.8, a player's history: `pairing.history` and `pairing.colours`.
- C1 to C3: `pairing.field`. C4 and C5: `completion`. C6 to C21: `criteria`.
- Article 3, pairing a bracket: `search`. Article 4, the order of candidates: `order`.
- Article 5, colours: `pairing.colours`.
- The reasons (C.04.1, rule 9): `explanation`, which tries other choices with `alternatives`.
"""

from collections.abc import Iterator
from itertools import repeat

from crosstable.i18n import gettext_noop
from pairing.boards import Seating
from pairing.dutch.alternatives import RoundAlternatives
from pairing.dutch.bracket import Bracket, Candidate
from pairing.dutch.completion import keeping_wishes, with_bye_on_lowest_score
from pairing.dutch.criteria import Traits
from pairing.dutch.explanation import DutchExplanation
from pairing.dutch.search import pair_brackets
from pairing.field import Field
from pairing.impasse import no_legal_pairing
from pairing.matching.bitsets import first
from pairing.protocol import InReport, System
from pairing.request import PairingRequest
from pairing.results import Pairing


def pair_dutch(request: PairingRequest) -> Pairing:
    field = Field(request.history, request.players, request.table.rules)
    legal = field.complete_pairings()
    if legal is None:
        raise no_legal_pairing(request, field)
    wished = keeping_wishes(field, legal)
    traits = Traits(field)
    explanation, seating = DutchExplanation(RoundAlternatives(traits, legal, wished)), Seating(request)
    brackets = pair_brackets(traits, with_bye_on_lowest_score(field, wished))
    left_over = 0
    for bracket, candidate, following in _with_following(brackets):
        reasons = explanation.of_pairs(bracket, candidate, following) if request.explain else repeat(())
        for (higher, lower), why in zip(candidate.pairs, reasons, strict=False):
            seating.seat(field.players[higher], field.players[lower], why)
        left_over = candidate.downfloaters
    if not left_over:
        return seating.pairing()
    bye = first(left_over)
    return seating.pairing(field.players[bye], explanation.of_bye(bye) if request.explain else ())


def _with_following(
    brackets: Iterator[tuple[Bracket, Candidate]],
) -> Iterator[tuple[Bracket, Candidate, Candidate | None]]:
    """Looks one ahead instead of listing them all, because each holds a pairing of the whole field."""
    current = next(brackets, None)
    while current:
        following = next(brackets, None)
        yield *current, following[1] if following else None
        current = following


SYSTEM = System(
    name=gettext_noop("Swiss (FIDE Dutch)"),
    function=pair_dutch,
    two_games=True,
    report_code="FIDE_DUTCH",
    in_report=InReport.BY_CODE,
    fide_checks=True,
)
