"""From pairs to boards: colours (C.04.3, article 5), their reasons, and the order of boards (C.04.2, 3.6)."""

from collections.abc import Sequence

from crosstable import Colour
from pairing.colours import allocate, preference
from pairing.history import PairingRecord, rank
from pairing.request import PairingRequest
from pairing.results import Board, Pairing, Reason


class Seating:
    """Collects the boards of a round, beginning with the director's own. Colours are the Dutch system's."""

    def __init__(self, request: PairingRequest) -> None:
        self._request = request
        self._boards: list[tuple[tuple[int, int, int], Board]] = []
        records = request.history.records
        # 5.2.5 counts only those who are being paired or have been before.
        counted = {record.number for record in request.present} | {n for n, r in records.items() if r.took_part}
        self._odd = set(sorted(counted)[::2])
        for white, black in request.fixed:
            higher, lower = sorted((records[white], records[black]), key=rank)
            self._add(higher, lower, Board(white, black, (Reason("fixed_board"),) if request.explain else ()))

    @staticmethod
    def rank(request: PairingRequest) -> None:
        """Replace the players' points by the system's own scores, if it has any. By default nothing changes."""

    def seat(self, higher: PairingRecord, lower: PairingRecord, reasons: Sequence[Reason]) -> None:
        white, black = higher, lower
        if self._request.table.rules.colours:
            colour, why = self._colour(higher, lower)
            if colour is not Colour.WHITE:
                white, black = lower, higher
            if self._request.explain:
                reasons = (*reasons, why)
        self._add(higher, lower, Board(white.number, black.number, tuple(reasons)))

    def pairing(self, bye: PairingRecord | None = None, bye_reasons: Sequence[Reason] = ()) -> Pairing:
        request = self._request
        boards = tuple(board for _order, board in sorted(self._boards, key=lambda entry: entry[0]))
        if request.bye is not None:
            reasons = (Reason("chosen_bye", (request.bye,)),) if request.explain else ()
            return Pairing(request.history.round, boards, request.bye, reasons)
        return Pairing(request.history.round, boards, bye.number if bye else None, tuple(bye_reasons))

    def _colour(self, higher: PairingRecord, lower: PairingRecord) -> tuple[Colour, Reason]:
        """The colour of `higher`, and why."""
        initial = self._request.table.rules.initial_colour
        by_lot = initial if higher.number in self._odd else initial.opposite
        colour, article = allocate(higher.colours, lower.colours, by_lot)
        return colour, self._colour_reason(higher, lower, colour, article)

    def _add(self, higher: PairingRecord, lower: PairingRecord, board: Board) -> None:
        self._boards.append(((-higher.score, -lower.score, self._seniority(higher)), board))

    def _seniority(self, record: PairingRecord) -> int:
        """Orders the boards whose scores are the same."""
        return record.number

    def _colour_reason(self, higher: PairingRecord, lower: PairingRecord, colour: Colour, article: str) -> Reason:
        """The player named first is the one who got the colour in the facts."""
        if article == "5.2.5":
            code = "colour_by_lot_odd" if higher.number in self._odd else "colour_by_lot_even"
            return Reason(code, (higher.number,), {"colour": colour.value})
        if higher.preference.colour is not colour:
            higher, lower, colour = lower, higher, colour.opposite
        if article == "5.2.1":
            code = "colour_both_due" if lower.colours else "colour_only_due"
        elif article == "5.2.2":
            code = _stronger_claim(higher, lower)
        else:
            code = "colour_alternates" if article == "5.2.3" else "colour_higher_rank"
        return Reason(code, (higher.number, lower.number), {"colour": colour.value})


def _stronger_claim(winner: PairingRecord, loser: PairingRecord) -> str:
    ours = preference(winner.colours)
    if ours.strength > loser.preference.strength and ours.streak not in (None, ours.colour):
        return "colour_after_two"
    return "colour_imbalance"
