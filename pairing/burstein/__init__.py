"""The FIDE Burstein system (C.04.4.2), in the edition in force from 1 February 2026.

- Articles 1.6 to 1.8, the seeding rounds and the index, with C1 to C3 and the colours: `rules`.
- Articles 3 and 4, C4 to C8 and the order of candidates: `brackets`.
- The reasons: `explanation`, worded in `sentences`.
"""

from dataclasses import replace

from crosstable.i18n import gettext_noop
from pairing.burstein.brackets import Brackets
from pairing.burstein.explanation import BursteinExplanation
from pairing.burstein.rules import BursteinField, BursteinSeating, is_seeding, seeding_rounds
from pairing.burstein.sentences import BASES, SENTENCES
from pairing.dutch import pair_dutch
from pairing.dutch.completion import keeping_wishes
from pairing.floating import give_bye
from pairing.impasse import no_legal_pairing
from pairing.protocol import InReport, System
from pairing.request import PairingRequest
from pairing.results import Pairing, Reason


def pair_burstein(request: PairingRequest) -> Pairing:
    history, rules = request.history, request.table.rules
    if is_seeding(history):
        return _seeding_round(request)
    # The worst index gets the first place, because the matching tries first places first, as article 4 tries the last.
    by_index = BursteinField.by_index(history)
    field = BursteinField(history, sorted(request.players, key=by_index, reverse=True), rules)
    legal = field.complete_pairings()
    if legal is None:
        raise no_legal_pairing(request, field)
    bye, completions = give_bye(field, keeping_wishes(field, legal))
    explanation, seating = BursteinExplanation(field, legal), BursteinSeating(request)
    for bracket in Brackets(field).paired(completions):
        reasons = explanation.of_pairs(bracket) if request.explain else {}
        for pair in bracket.pairs:
            higher, lower = sorted((field.players[place] for place in pair), key=lambda record: -record.score)
            seating.seat(higher, lower, reasons.get(pair, ()))
    if bye is None:
        return seating.pairing()
    return seating.pairing(field.players[bye], tuple(explanation.of_bye(bye)) if request.explain else ())


def _seeding_round(request: PairingRequest) -> Pairing:
    pairing = pair_dutch(request)
    if not request.explain:
        return pairing
    note = Reason("burstein_seeding", (), {"round": seeding_rounds(request.history) + 1})
    boards = tuple(
        board if (board.white, board.black) in request.fixed else replace(board, reasons=(note, *board.reasons))
        for board in pairing.boards
    )
    return replace(pairing, boards=boards)


SYSTEM = System(
    name=gettext_noop("Swiss (FIDE Burstein)"),
    function=pair_burstein,
    sentences=SENTENCES,
    bases=BASES,
    two_games=True,
    report_code="FIDE_BURSTEIN",
    in_report=InReport.BY_COMMENT,
    fide_checks=True,
    entrants=BursteinField,
    seating=BursteinSeating,
)
