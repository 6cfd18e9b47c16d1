"""What separated players who are level on points."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tiebreaks import Separation, Standings
from tournaments.tables.players import PlayerCells
from tournaments.tables.standings import Place, places

_UNEXPECTED = ("DE", "OTHER_HEADTOHEAD", "OTHER_HAND", "OTHER_LOTS")


class Tie(NamedTuple):
    """One player against a neighbour in the table."""

    column: int | None  # Of the standings; None where they share the place, or what decided is withheld.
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


def _tie(people: PlayerCells, standings: Standings, ahead: Place, behind: Place, about: Place) -> Tie:
    numbers, names = people.snapshot.numbers, (people.spoken(ahead.entry), people.spoken(behind.entry))
    pairs = list(zip(ahead.values, behind.values, strict=True))
    column = next((index for index, (better, worse) in enumerate(pairs) if better != worse), None)
    if people.snapshot.without_rating and ahead.rank == behind.rank:
        column = None
    elif people.snapshot.without_rating and not _explains(standings, ahead, behind, column):
        frame = _("Ahead of %(other)s on tie-breaks") if about is ahead else _("Behind %(other)s on tie-breaks")
        return Tie(None, frame % {"other": names[about is ahead]}, False)
    code = "" if column is None else standings.columns[column].definition.code
    values = (None, None) if column is None else pairs[column]
    separation = Separation(numbers[ahead.entry], numbers[behind.entry], column, *values)
    return Tie(column, standings.describe(separation, *names, about=numbers[about.entry]), code in _UNEXPECTED)


def ties(people: PlayerCells, after: int) -> dict[str, list[Tie]]:
    """By entry: against the row above, then the row below. A hidden row is nobody's neighbour."""

    def build() -> dict[str, list[Tie]]:
        standings, found = people.snapshot.standings(after), defaultdict(list)
        for ahead, behind in pairwise(places(people, after) if after else []):
            if people.snapshot.structure.has_bracket and ahead.rank == behind.rank:
                continue  # There a shared place is the rule.
            if 0 in (*ahead.withheld, *behind.withheld):
                continue
            if ahead.values[0] == behind.values[0] and ahead.reached == behind.reached:
                for about in (ahead, behind):
                    found[about.entry].append(_tie(people, standings, ahead, behind, about))
        return dict(found)

    return people.snapshot.remember(("ties", after, get_language()), build)
