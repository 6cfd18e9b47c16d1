"""What Keizer and McMahon share: pairing by a score that is not the points, with a bye that never blocks a round."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from math import lcm
from typing import ClassVar

from crosstable import Crosstable
from crosstable.i18n import gettext_noop
from pairing.basis import bases
from pairing.colours import Preference, Strength, preference
from pairing.field import Field
from pairing.history import PairingRecord, rank
from pairing.impasse import no_legal_pairing
from pairing.matching.bitsets import together
from pairing.matching.options import PerfectMatchings
from pairing.request import PairingRequest
from pairing.results import Reason

SENTENCES = {
    "had_played": gettext_noop("%(a)s would have met %(b)s, but they played in round %(round)s."),
    "held_apart": gettext_noop("%(a)s would have met %(b)s, but they are kept apart."),
    "rest_unpairable": gettext_noop("%(a)s would have met %(b)s, but the others could not then be paired as well."),
    "met_again": gettext_noop("They played in round %(round)s, long enough ago to meet again."),
    "apart_gave_way": gettext_noop("They were to be kept apart where possible, but other aims came first."),
    "postponed_as_draw": gettext_noop("A game without a result counted as a draw for this pairing."),
    "with_virtual_points": gettext_noop("%(a)s was paired with %(score)s added, for pairing only."),
    "out_lowest": gettext_noop("%(a)s is the lowest-ranked of an odd number."),
    "out_in_turn": gettext_noop("%(a)s is the lowest-ranked of those who have had the fewest byes and forfeit wins."),
    "out_for_the_rest": gettext_noop("%(a)s sits out, as with %(b)s out the others could not be paired as well."),
    "white_less_often": gettext_noop("%(a)s has White, which does more to even out their colours than the reverse."),
}
BASES = bases(
    board="met_again postponed_as_draw white_less_often",
    field="with_virtual_points had_played rest_unpairable out_lowest out_in_turn out_for_the_rest",
    kept_apart="held_apart",
    met_anyway="apart_gave_way",
)


class OwnScoreField(Field):
    """In repairs and checklists the bye must go round. The engines only prefer that: see `take_bye`."""

    articles: ClassVar[dict[str, str]] = {}
    weighs_floats = False

    def may_get_bye(self) -> int:
        fewest = min((len(record.byes) for record in self.players), default=0)
        return self.everyone if self.rules.repeat_byes else self.those(lambda record: len(record.byes) == fewest)

    def due(self, record: PairingRecord) -> Preference:
        """Return the colour that the player is due. Only an imbalance counts, not alternation."""
        wish = record.preference
        return wish._replace(strength=Strength.STRONG) if wish.difference else preference(())


def without_colour_limits(table: Crosstable, *, repeat_byes: bool = False) -> Crosstable:
    return replace(table, rules=replace(table.rules, colour_limits=False, repeat_byes=repeat_byes))


def rank_by(request: PairingRequest, scores: Mapping[int, Fraction]) -> None:
    """Put these scores, with any virtual points, in the place of the points."""
    history = request.history
    scale = lcm(history.unit.denominator, *{score.denominator for score in scores.values()})
    for number, record in history.records.items():
        record.virtual = int(record.virtual * history.unit * scale)
        record.score = int(scores[number] * scale) + record.virtual
    history.unit = Fraction(1, scale)
    request.present.sort(key=rank)
    request.players.sort(key=rank)


def legal_pairings(request: PairingRequest) -> tuple[Field, PerfectMatchings]:
    field = OwnScoreField(request.history, request.players, replace(request.table.rules, repeat_byes=True))
    legal = field.complete_pairings()
    if legal is None:
        raise no_legal_pairing(request, field)
    return field, legal


def take_preferred(options: PerfectMatchings, vertex: int, partners: Iterable[int]) -> int:
    """Settle `vertex` with the first of `partners`, in the order given, that any option gives it."""
    partner = next(p for p in partners if options.example.edges[vertex] >> p & 1 and options.prefer(vertex, 1 << p))
    return options.take_first(vertex, 1 << partner)


def take_bye(
    field: Field, options: PerfectMatchings, *, in_turn: bool
) -> tuple[PairingRecord | None, tuple[Reason, ...]]:
    """The lowest-ranked without whom the others can be paired; `in_turn`, among those with the fewest byes."""
    if not field.bye:
        return None, ()
    players = field.players
    order = sorted(range(len(players)), key=lambda place: (in_turn and len(players[place].byes), -place))
    chosen, due = players[take_preferred(options, len(players), order)], players[order[0]]
    if chosen is not due:
        return chosen, (Reason("out_for_the_rest", (chosen.number, due.number)),)
    return chosen, (Reason("out_lowest" if chosen is players[-1] else "out_in_turn", (chosen.number,)),)


class MeetingReasons:
    """Why two players do not meet, and what else is worth saying of two who do. Both are given by place."""

    def __init__(self, field: Field, *, wishes_first: bool = True) -> None:
        self._field, self._broken = field, "wish_broken" if wishes_first else "apart_gave_way"
        self._forbidden, self._wishes = field.groups(field.rules.forbidden), field.groups(field.rules.keep_apart)

    def between(self, one: int, other: int) -> Reason:
        record, passed = self._field.players[one], self._field.players[other].number
        both = record.number, passed
        if passed in self._field.recent_opponents(record):
            return Reason("had_played", both, {"round": record.met[passed]})
        if together(self._forbidden, one, other):
            return Reason("forbidden_pair", both)
        return Reason("held_apart" if together(self._wishes, one, other) else "rest_unpairable", both)

    def remarks(self, one: int, other: int) -> Iterator[Reason]:
        history, first, second = self._field.history, self._field.players[one], self._field.players[other]
        if second.number in first.met:
            yield Reason("met_again", (), {"round": first.met[second.number]})
        if together(self._wishes, one, other):
            yield Reason(self._broken, (first.number, second.number))
        for record in (first, second):
            if record.virtual:
                yield Reason("with_virtual_points", (record.number,), {"score": str(record.virtual * history.unit)})
        if any(cell.outcome == "pending" for r in (first, second) for cell in history.table.by_number[r.number].cells):
            yield Reason("postponed_as_draw")
