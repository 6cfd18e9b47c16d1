"""A crosstable ready for arithmetic. Points are whole multiples of 1/scale: exact, and quicker than fractions."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import wraps
from math import lcm
from typing import Any, Concatenate, ParamSpec, TypeVar

from crosstable import Cell, Crosstable, Outcome, Player, Refusal
from crosstable.i18n import gettext as _
from crosstable.team_rules import Score
from crosstable.teams import scored_by

EDITIONS = (2024, 2026)
VOLUNTARILY_UNPLAYED = frozenset({Outcome.FORFEIT_LOSS, Outcome.HALF_BYE, Outcome.ZERO_BYE})  # C.07, 16.1.

P = ParamSpec("P")
T = TypeVar("T")


def edition_for(start: date | None) -> int:
    """The edition of C.07 in force on an event's first day; the latest if that is unknown."""
    return 2024 if start and (start.year, start.month) < (2026, 3) else 2026


def check_edition(edition: int) -> None:
    if edition not in EDITIONS:
        raise Refusal(
            _("There is no %(edition)s edition of the tie-break rules. Choose 2024 or 2026.") % {"edition": edition}
        )


@dataclass(slots=True)
class ScoreRecord:
    """One player's rounds, and what each earned."""

    player: Player
    cells: tuple[Cell, ...]
    points: list[int]
    earned: int
    score: int  # With bonus and penalty points.


class ScoredEvent:
    def __init__(
        self,
        table: Crosstable,
        edition: int,
        hand_order: Mapping[int, int] = {},
        lots: Mapping[int, int] = {},
        reached: Mapping[int, int] = {},
    ) -> None:
        check_edition(edition)
        self.table = table
        self.edition = edition
        self.hand_order = dict(hand_order)
        self.lots = dict(lots)
        self.reached = dict(reached)
        self.rounds = table.rounds_paired
        self.scale = _common_denominator(table)
        self.win = self.scaled(table.scoring.win)
        self.draw = self.scaled(table.scoring.draw)
        self._worth = {outcome: self.scaled(points) for outcome, points in table.scoring.points.items()}
        self.records = {number: self.record(table.by_number[number]) for number in sorted(table.by_number)}
        self.memo: dict[Hashable, Any] = {}

    def scaled(self, points: Fraction) -> int:
        return points.numerator * self.scale // points.denominator

    def record(self, player: Player) -> ScoreRecord:
        worth = self._worth
        points = [worth[cell.outcome] if cell.points is None else self.scaled(cell.points) for cell in player.cells]
        earned = score = sum(points)
        for extra in player.adjustments:
            if extra.round <= self.rounds:
                score += self.scaled(extra.points)
        return ScoreRecord(player, player.cells, points, earned, score)

    def __getstate__(self) -> dict[str, Any]:
        # Standings may be pickled into a cache. The memo is keyed by functions, and is rebuilt on demand.
        return {**self.__dict__, "memo": {}}


def _common_denominator(table: Crosstable) -> int:
    denominators = {points.denominator for points in table.scoring.points.values()}
    denominators |= {c.points.denominator for player in table.players for c in player.cells if c.points is not None}
    denominators |= {extra.points.denominator for player in table.players for extra in player.adjustments}
    denominators |= {player.starting_score.denominator for player in table.players}
    return lcm(2, *denominators)


def once_per_event(function: Callable[Concatenate[ScoredEvent, P], T]) -> Callable[Concatenate[ScoredEvent, P], T]:
    """Cache a function's results on the event, for work that every player's value needs."""

    @wraps(function)
    def remembered(event: ScoredEvent, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (function, args, *kwargs.items())
        try:
            result: T = event.memo[key]
        except KeyError:
            result = event.memo[key] = function(event, *args, **kwargs)
        return result

    return remembered


@once_per_event
def in_score(event: ScoredEvent, score: Score) -> ScoredEvent:
    """Return the team event scored in match points or in game points."""
    table = scored_by(event.table, score)
    return (
        event
        if table is event.table
        else ScoredEvent(table, event.edition, event.hand_order, event.lots, event.reached)
    )
