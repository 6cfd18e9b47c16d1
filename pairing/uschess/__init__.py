"""The US Chess Swiss (rules 27 to 29), in the order in which a director would pair it by hand.

- Rank, due colours and the line for the bye: `rules`.
- Odd players and team-mates, with the whole round kept pairable: `groups`.
- Upper half against lower half, and the switches that repeats force: `halves`.
- Switches for colour: `colours`. Both kinds are found by `switches`.
- The reasons: `explanation`, worded in `sentences`.
"""

from collections.abc import Iterator
from dataclasses import replace

from crosstable import Colour
from crosstable.i18n import gettext_noop
from pairing import results
from pairing.floating import give_bye
from pairing.impasse import no_legal_pairing
from pairing.protocol import SWISS_SETTINGS, InReport, System
from pairing.request import PairingRequest
from pairing.results import Pairing, Reason
from pairing.uschess.colours import ColourSwitcher
from pairing.uschess.explanation import USChessExplanation
from pairing.uschess.groups import score_groups
from pairing.uschess.halves import PairPenalties, pair_halves
from pairing.uschess.rules import USChessField, USChessOptions, USChessSeating
from pairing.uschess.sentences import BASES, SENTENCES
from pairing.uschess.switches import SwitchableBoard


def pair_us_chess(request: PairingRequest) -> Pairing:
    history = request.history
    field = USChessField(history, sorted(request.players, key=USChessField.ranking(history)), request.table.rules)
    legal = field.complete_pairings()
    if legal is None:
        raise no_legal_pairing(request, field)
    bye, completions = give_bye(field, legal)
    edges = field.legal_opponents()
    penalties, explanation = PairPenalties(field, edges), USChessExplanation(field, edges)
    boards: list[SwitchableBoard] = []
    for group in score_groups(field, completions):
        boards += [*explanation.odd_boards(group), *pair_halves(group, penalties, explanation)]
    ColourSwitcher(boards, penalties, explanation).improve()

    seating = USChessSeating(request)
    for board in sorted(boards, key=lambda board: ([-field.players[p].score for p in board.pair], board.pair)):
        higher, lower = (field.players[player] for player in board.pair)
        seating.seat(higher, lower, tuple(explanation.of_board(board)) if request.explain else ())
    if bye is None:
        pairing = seating.pairing()
    else:
        pairing = seating.pairing(field.players[bye], tuple(explanation.of_bye(bye)) if request.explain else ())
    if not request.explain:
        return pairing
    told = (replace(board, reasons=(*board.reasons, *_third_colours(request, board))) for board in pairing.boards)
    return replace(pairing, boards=tuple(told))


def _third_colours(request: PairingRequest, board: results.Board) -> Iterator[Reason]:
    for number, colour in ((board.white, Colour.WHITE), (board.black, Colour.BLACK)):
        if request.history.records[number].preference.streak is colour:
            yield Reason("uschess_third_colour", (number,), {"colour": colour.value})


SYSTEM = System(
    name=gettext_noop("Swiss (US Chess)"),
    function=pair_us_chess,
    options=USChessOptions,
    settings=SWISS_SETTINGS - {"colour_limits"},
    sentences=SENTENCES,
    bases=BASES,
    two_games=True,
    report_code="CUSTOM_SWISS",
    in_report=InReport.BY_COMMENT,
    tiebreaks="us_chess",
    entrants=USChessField,
    seating=USChessSeating,
)
