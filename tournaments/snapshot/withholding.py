"""Which figures of the standings would give away the rating, grade or pairing number of a hidden player.

Each tie-break declares whose private facts it reads, in `Definition.inputs`.
"""

from collections.abc import Collection, Iterable, Iterator

from crosstable import Crosstable
from crosstable.outcomes import FINISHED
from tiebreaks import Standings, TieBreak
from tiebreaks.properties import OPPONENTS, Inputs


def _at_distance(table: Crosstable, players: Collection[int], games: int, *, played: bool) -> set[int]:
    """Return the players who are so many games away from these. With `played`, only finished games count."""
    reached = set(players)
    for _game in range(games):
        opponents = set()
        for number in reached:
            for cell in table.by_number[number].cells:
                if cell.opponent and (cell.outcome in FINISHED or not played):
                    opponents.add(cell.opponent)
        reached = opponents
    return reached


def opponents_of(table: Crosstable, players: Collection[int]) -> set[int]:
    """Return everyone who has played one of these players."""
    return _at_distance(table, players, OPPONENTS, played=True)


def reads_private_facts(columns: Iterable[TieBreak], *, grades: bool) -> bool:
    """Whether any column may have to be withheld. `grades` says whether the players have grades."""
    for column in columns:
        inputs = column.definition.inputs
        if inputs.whole_field or inputs.ratings or (grades and inputs.grades):
            return True
    return False


def _revealing(table: Crosstable, inputs: Inputs, hidden: Collection[int], grades: bool) -> set[int]:
    """Return the players whose figure rests on a private fact of a hidden player."""
    if inputs.whole_field:
        return set(table.by_number)
    players: set[int] = set()
    for games in inputs.ratings:
        players |= _at_distance(table, hidden, games, played=True)
    if grades:
        for games in inputs.grades:
            players |= _at_distance(table, hidden, games, played=False)
    return players


def withheld_figures(
    table: Crosstable, standings: Standings, hidden: Collection[int], *, grades: bool
) -> Iterator[tuple[int, int]]:
    """Yield each figure to withhold, as a player's number and a column.

    Direct encounter and its like depend on who is still level, so they are also withheld in every tie on which a
    withheld figure was tried.
    """
    in_withheld_ties: set[int] = set()
    for index, column in enumerate(standings.columns):
        withheld = _revealing(table, column.definition.inputs, hidden, grades)
        if column.definition.within_group:
            withheld |= in_withheld_ties
        for number in withheld:
            yield number, index
        newly_withheld = withheld - in_withheld_ties
        ties = {row.values[:index] for row in standings.rows if row.number in newly_withheld}
        in_withheld_ties |= {row.number for row in standings.rows if row.values[:index] in ties}
