"""Keizer: whoever is present plays their neighbour in the ranking. The ranking itself is `tiebreaks.keizer`."""

from collections.abc import Sequence

from crosstable import Colour, Crosstable
from crosstable.i18n import gettext_noop
from pairing import own_score
from pairing.basis import bases
from pairing.boards import Seating
from pairing.dutch.completion import keeping_wishes
from pairing.history import PairingRecord
from pairing.matching.bitsets import before, first, members
from pairing.protocol import System
from pairing.request import PairingRequest
from pairing.results import Board, Pairing, Reason
from tiebreaks.keizer.options import KeizerOptions
from tiebreaks.keizer.season import replay

SENTENCES = own_score.SENTENCES | {
    "keizer_next": gettext_noop("%(b)s is the next below %(a)s in the ranking, of those present and still free."),
    "keizer_further": gettext_noop("%(b)s is the next in the ranking who could play %(a)s."),
    "keizer_reversed": gettext_noop("%(a)s has White, having had Black against %(b)s in round %(round)s."),
    "keizer_lower": gettext_noop("Their colours are equally balanced, so White goes to %(a)s, ranked lower."),
}
BASES = own_score.BASES | bases(
    board="keizer_reversed keizer_lower",
    field="keizer_next keizer_further",
)
_MOST_PASSED_OVER = 3  # To be named in the reasons.


class KeizerSeating(Seating):
    @staticmethod
    def rank(request: PairingRequest) -> None:
        options = KeizerOptions.of(request.table.rules.options)
        own_score.rank_by(request, replay(request.table, pending=options.draw_share).scores)

    def seat(self, higher: PairingRecord, lower: PairingRecord, reasons: Sequence[Reason]) -> None:
        white, black = higher.number, lower.number
        if self._request.table.rules.colours:
            why = self._white(higher, lower)
            white, black = why.players
            reasons = (*reasons, why)
        self._add(higher, lower, Board(white, black, tuple(reasons) if self._request.explain else ()))

    def _white(self, higher: PairingRecord, lower: PairingRecord) -> Reason:
        """Decide the colours, and return the reason. Its players are White, then Black."""
        upper_first = higher.number, lower.number
        if gap := higher.preference.difference - lower.preference.difference:
            return Reason("white_less_often", upper_first if gap < 0 else upper_first[::-1])
        if last := higher.met.get(lower.number):
            had_black = self._request.table.by_number[higher.number].cells[last - 1].colour is Colour.BLACK
            return Reason("keizer_reversed", upper_first if had_black else upper_first[::-1], {"round": last})
        return Reason("keizer_lower", upper_first[::-1])


def pair_keizer(request: PairingRequest) -> Pairing:
    """The pairing that trying the next player down, and backtracking when stuck, would find first."""
    KeizerSeating.rank(request)
    field, legal = own_score.legal_pairings(request)
    options, seating, meeting_reasons = (
        keeping_wishes(field, legal),
        KeizerSeating(request),
        own_score.MeetingReasons(field),
    )
    bye, bye_reasons = own_score.take_bye(field, options, in_turn=not request.table.rules.repeat_byes)
    while free := options.example.vertices:
        upper = first(free)
        lower = options.take_first(upper, free)
        passed = members(free & before(lower) ^ 1 << upper)
        higher, other = field.players[upper], field.players[lower]
        reasons = [
            *(meeting_reasons.between(upper, place) for place in passed[:_MOST_PASSED_OVER]),
            Reason("keizer_further" if passed else "keizer_next", (higher.number, other.number)),
            *meeting_reasons.remarks(upper, lower),
        ]
        seating.seat(higher, other, reasons)
    return seating.pairing(bye, bye_reasons if request.explain else ())


def _prepare(table: Crosstable) -> Crosstable:
    return own_score.without_colour_limits(table, repeat_byes=not KeizerOptions.of(table.rules.options).byes_go_round)


SYSTEM = System(
    name=gettext_noop("Keizer"),
    function=pair_keizer,
    options=KeizerOptions,
    settings=frozenset({"colours", "rules", "keep_apart", "rematch_after"}),
    sentences=SENTENCES,
    bases=BASES,
    tiebreaks="keizer",
    prepare=_prepare,
    scores=lambda table: replay(table).scores,
    figures=("OTHER_KEIZER", "OTHER_KEIZERVALUE"),
    entrants=own_score.OwnScoreField,
    seating=KeizerSeating,
    absences=True,
)
