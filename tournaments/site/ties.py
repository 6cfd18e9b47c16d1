"""What separated players who are level on points."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tiebreaks import Separation, Standings
from tournaments.tables.players import PlayerCells
from tournaments.tables.standings import Place, places


class Tie(NamedTuple):
    """One player against a neighbour in the table."""

    # The deciding column of the standings. None if they share the place, or it is withheld.
    column: int | None
    sentence: str
    notable: bool  # The figures alone do not show it.


def _explains(standings: Standings, ahead: Place, behind: Place, column: int | None) -> bool:
    """Whether the first figure that differs is public, as are all before it, and agrees with the order.

    It need not agree where a hidden player is unrated: FIDE's rules then leave out every figure that rests on ratings.
    """
    if column is None or any(each <= column for each in (*ahead.withheld, *behind.withheld)):
        return False
    better, worse = ahead.values[column], behind.values[column]
    if better is None or worse is None:
        return worse is None
    return (better < worse) == standings.columns[column].lower_is_better


def _first_difference(ahead: Place, behind: Place) -> int | None:
    """Return the first column in which the two rows differ."""
    for column, (better, worse) in enumerate(zip(ahead.values, behind.values, strict=True)):
        if better != worse:
            return column
    return None


def _tie(players: PlayerCells, standings: Standings, ahead: Place, behind: Place, about: Place) -> Tie:
    """Explain the order of two neighbours from the side of `about`, who is one of them."""
    snapshot = players.snapshot
    ahead_name = players.spoken(ahead.entry)
    behind_name = players.spoken(behind.entry)
    column = _first_difference(ahead, behind)
    if snapshot.without_rating and ahead.rank == behind.rank:
        column = None
    elif snapshot.without_rating and not _explains(standings, ahead, behind, column):
        if about is ahead:
            sentence = _("Ahead of %(other)s on tie-breaks") % {"other": behind_name}
        else:
            sentence = _("Behind %(other)s on tie-breaks") % {"other": ahead_name}
        return Tie(None, sentence, notable=False)

    better = worse = None
    notable = False
    if column is not None:
        better, worse = ahead.values[column], behind.values[column]
        notable = standings.columns[column].definition.needs_explaining
    numbers = snapshot.numbers
    separation = Separation(numbers[ahead.entry], numbers[behind.entry], column, better, worse)
    sentence = standings.describe(separation, ahead_name, behind_name, about=numbers[about.entry])
    return Tie(column, sentence, notable)


def ties(players: PlayerCells, after: int) -> dict[str, list[Tie]]:
    """Return each entry's ties with the row above, then the row below. Hidden rows are skipped."""

    def build() -> dict[str, list[Tie]]:
        if not after:
            return {}
        standings = players.snapshot.standings(after)
        found = defaultdict(list)
        for ahead, behind in pairwise(places(players, after)):
            if players.snapshot.structure.has_bracket and ahead.rank == behind.rank:
                continue  # There a shared place is the rule.
            if 0 in (*ahead.withheld, *behind.withheld):
                continue
            if ahead.values[0] == behind.values[0] and ahead.reached == behind.reached:
                for about in (ahead, behind):
                    found[about.entry].append(_tie(players, standings, ahead, behind, about))
        return dict(found)

    return players.snapshot.get_or_build(("ties", after, get_language()), build)
