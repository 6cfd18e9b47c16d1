"""Scores of schools or clubs in an individual event: the sum of each one's best players."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from crosstable import Refusal
from crosstable.i18n import gettext as _
from tiebreaks.codes import TieBreak
from tiebreaks.standings import Row, Standings


class SchoolRow(NamedTuple):
    rank: int | None  # None for a school with too few players.
    name: str
    score: Fraction
    tiebreaks: tuple[Fraction, ...]  # Those of `summed_tiebreaks`, each added up over the players who counted.
    counted: tuple[int, ...]  # Pairing numbers, best first, as are the next.
    others: tuple[int, ...]


def summed_tiebreaks(standings: Standings) -> dict[int, TieBreak]:
    """Return the tie-breaks that can be added up over a school's players, by column."""
    return {index: column for index, column in enumerate(standings.columns) if _can_be_summed(column)}


def _can_be_summed(tiebreak: TieBreak) -> bool:
    """Places in a tie and lots mean nothing as a sum."""
    definition = tiebreak.definition
    if definition.within_group or definition.lower_is_better or tiebreak.modifiers.reverse:
        return False
    return definition.counts_for_schools


def school_scores(
    standings: Standings, scores: Mapping[int, Fraction], schools: Mapping[int, str], *, best: int, least: int
) -> list[SchoolRow]:
    """The schools in order, and then those with fewer than `least` ranked players. Both mappings are by player.

    Ties go by the event's own tie-breaks, as far as they can be added up, and then by the best player's place.
    """
    if best < 1 or least < 1:
        raise Refusal(_("At least one player must count for a school or club."))
    players: dict[str, list[Row]] = defaultdict(list)
    for row in sorted(standings.rows, key=lambda row: -scores[row.number]):
        if name := schools.get(row.number):
            players[name].append(row)
    summed, merits = summed_tiebreaks(standings), []
    for name, rows in players.items():
        counted = rows[:best]
        school = SchoolRow(
            None,
            name,
            sum((scores[row.number] for row in counted), Fraction(0)),
            tuple(Fraction(sum(row.values[index] or 0 for row in counted)) for index in summed),
            tuple(row.number for row in counted),
            tuple(row.number for row in rows[best:]),
        )
        sums = [-value for value in school.tiebreaks]
        merits.append(((len(rows) < least, -school.score, *sums, min(row.rank for row in counted)), school))
    merits.sort(key=lambda each: (each[0], each[1].name.casefold()))
    places: dict[object, int] = {}
    return [
        school if merit[0] else school._replace(rank=places.setdefault(merit, place))
        for place, (merit, school) in enumerate(merits, 1)
    ]
