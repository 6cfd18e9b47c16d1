"""Starting scores, the bar, and handicaps."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from math import floor

from crosstable import Crosstable, Outcome, Player
from crosstable.go import FIRST_PROFESSIONAL, McMahonOptions, grade_name, grade_number
from crosstable.options import Stored
from pairing.own_score import without_colour_limits
from tiebreaks.go import mcmahon_scores

_MOST_AT_BAR = {3: 8, 4: 10, 5: 12, 6: 15, 7: 18}  # British guidance, by rounds. The fewest is one more than those.
_DEEPEST_BAR = 6  # Grades below the second strongest. Or in a small field, beginners would play dans even.


def _in_round_one(player: Player) -> bool:
    if player.cells:
        return player.cells[0].opponent is not None or player.cells[0].outcome is Outcome.ALLOCATED_BYE
    return all(round_number != 1 for round_number, _cell in player.booked)


def floor_of(table: Crosstable) -> int:
    return grade_number(McMahonOptions.of(table.rules.options).floor) or 0


def bar_of(table: Crosstable) -> int:
    """The bar as set, or else the highest grade at which the top group is nearest to the recommended size."""
    lowest = floor_of(table)
    if (chosen := grade_number(McMahonOptions.of(table.rules.options).bar)) is not None:
        return max(chosen, lowest)
    known = (grade_number(player.grade) or 0 for player in table.players if _in_round_one(player))
    grades = [min(max(grade, lowest), FIRST_PROFESSIONAL - 1) for grade in known]
    fewest, most = table.rounds + 1, _MOST_AT_BAR.get(table.rounds, 3 * table.rounds)

    def misfit(bar: int) -> tuple[bool, int, int]:
        size = sum(grade >= bar for grade in grades)
        return size < 2, max(fewest - size, size - most, 0), -bar

    deepest = min(sorted(grades)[-2:], default=0) - _DEEPEST_BAR
    return min({grade for grade in grades if grade >= deepest}, key=misfit, default=FIRST_PROFESSIONAL - 1)


def settled(table: Crosstable) -> dict[str, Stored]:
    """Return the options to fix at round 1, so that late entries do not move the bar."""
    return {} if McMahonOptions.of(table.rules.options).bar else {"bar": grade_name(bar_of(table))}


def with_starting_scores(table: Crosstable) -> Crosstable:
    """Return the table with starting scores filled in. A player without a grade starts at the floor."""
    lowest, bar = floor_of(table), bar_of(table)

    def started(player: Player) -> Player:
        start = min(max(grade_number(player.grade) or 0, lowest), bar) + player.start_correction
        return player if start == player.starting_score else replace(player, starting_score=Fraction(start))

    return without_colour_limits(replace(table, players=tuple(map(started, table.players))))


def handicaps(table: Crosstable) -> Callable[[int, int], int]:
    """What Black gets from White in the next round. Nothing, if Black is the stronger."""
    options = McMahonOptions.of(table.rules.options)
    ceiling = grade_number(options.even_from) if options.even_from else bar_of(table)
    scores = {number: min(score, Fraction(ceiling or 0)) for number, score in mcmahon_scores(table).items()}

    def stones(white: int, black: int) -> int:
        return min(max(floor(scores[white] - scores[black]) - options.reduction, 0), options.most_stones)

    return stones
