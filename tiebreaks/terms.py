"""The parts that every tie-break is made of: a term for each round, the modifiers, and the cuts."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from crosstable import Cell, Outcome
from crosstable.i18n import gettext_noop
from crosstable.numbers import as_decimal, as_points
from crosstable.team_rules import Score
from tiebreaks.event import ScoredEvent

Number = int | Fraction

NOT_COUNTED = gettext_noop("not counted")
NOT_YET = gettext_noop("not counted yet")


class RoundTerm(NamedTuple):
    """What one round contributes. Terms sort in the order in which they are cut."""

    basis: Number  # What a cut goes by: mostly the opponent's strength.
    value: Number
    note: str  # Untranslated; `tiebreaks.working` fills its placeholders.
    voluntary: bool = False  # A voluntarily unplayed round.


# One entry a round, then any that belong to no round. A bare note stands for a round that is left out.
Terms = Sequence[RoundTerm | str]


def term(value: Number, note: str) -> RoundTerm:
    return RoundTerm(value, value, note)


def left_out(cell: Cell) -> str:
    return NOT_YET if cell.outcome is Outcome.PENDING else NOT_COUNTED


class Modifiers(NamedTuple):
    """C.07, 14, and the other suffixes of a code."""

    low: int = 0  # /Cn and /Mn
    high: int = 0  # /Mn
    forfeits: bool = False  # /P: forfeits count as played games.
    fore: bool = False  # /F: Fore Buchholz in place of Buchholz.
    limit: int = 0  # /L+n, in half-points.
    reverse: bool = False  # /R
    substitute: int | None = None  # /Un: the rating of the unrated.
    divisor: int = 0  # /Kn
    score: Score | None = None  # :MP or :GP


class RankingContext(NamedTuple):
    """What a tie-break may read besides the player's own record."""

    event: ScoredEvent
    modifiers: Modifiers
    tied: frozenset[int] = frozenset()  # The group still level, for the tie-breaks that depend on it.


class Unit(NamedTuple):
    power: int  # How many times the event's scale is in the raw number.
    format: Callable[[Number], str]

    def exact(self, event: ScoredEvent, raw: Number) -> Number:
        return Fraction(raw, event.scale**self.power) if self.power else raw


POINTS = Unit(1, as_points)
POINTS_SQUARED = Unit(2, as_points)
AVERAGE = Unit(1, lambda value: as_decimal(value, 2))
WHOLE = Unit(0, as_points)
SHARE = Unit(0, lambda value: f"{float(as_decimal(100 * value, 1)):.1f}%")


def trim(terms: list[RoundTerm], low: int, high: int) -> list[RoundTerm]:
    """C.07, 14.1 to 14.4: what is left after the low cuts, and then the high ones."""
    kept = terms.copy()
    for _ in range(min(low, len(kept))):
        kept.remove(_least_significant(kept))
    for _ in range(min(high, len(kept))):
        kept.remove(max(kept))
    return kept


def _least_significant(terms: list[RoundTerm]) -> RoundTerm:
    """C.07, 16.5: a voluntarily unplayed round goes first, unless it contributes less than the weakest opponent."""
    weakest = min(terms)
    if voluntary := [each for each in terms if each.voluntary]:
        lowest = min(voluntary, key=lambda each: (each.value, each.basis))
        if lowest.value >= weakest.value:
            return lowest
    return weakest
