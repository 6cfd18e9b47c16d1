"""Everyone's points after each round, added up once. A round robin's workbook asks for up to 199 rounds."""

from fractions import Fraction
from itertools import accumulate
from math import lcm

from crosstable import Crosstable, Player


def _points_by_round(table: Crosstable, player: Player) -> list[Fraction | int]:
    """Return what each round added to the player's points, beginning with a round 0 before the first."""
    points: list[Fraction | int] = [0, *map(table.points, player.cells)]
    for adjustment in player.adjustments:
        if adjustment.round <= table.rounds_paired:
            points[adjustment.round] += adjustment.points
    return points


class RunningScores:
    """`Crosstable.score` for every round, without rewinding the table to each."""

    def __init__(self, table: Crosstable) -> None:
        self._rounds_paired = table.rounds_paired
        self._totals: dict[int, tuple[list[int], int]] = {}  # By player: the numerators by round, and a denominator.
        for player in table.players:
            earned = _points_by_round(table, player)
            scale = lcm(*{points.denominator for points in earned})  # Whole numbers add up faster than fractions.
            whole = [points.numerator * scale // points.denominator for points in earned]
            self._totals[player.number] = list(accumulate(whole)), scale

    def after(self, round_number: int) -> dict[int, Fraction]:
        """Return the points after that round, by pairing number."""
        last = min(round_number, self._rounds_paired)
        return {number: Fraction(totals[last], scale) for number, (totals, scale) in self._totals.items()}
