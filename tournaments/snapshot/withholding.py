"""Which figures of the standings would give away the rating, grade or pairing number of a hidden player."""

from collections.abc import Collection, Iterable, Iterator

from crosstable import Crosstable
from crosstable.outcomes import FINISHED
from tiebreaks import Standings, TieBreak

# How many games away the players are whose rating a tie-break reads: 0 is oneself, and 1 an opponent.
_READS_RATINGS = {
    "RTNG": (0,),
    "ARO": (1,),
    "TPR": (1,),
    "PTP": (1,),
    "OTHER_PERF": (1,),
    "APRO": (2,),
    "APPO": (2,),
    "OTHER_OPPPERF": (2,),
}
# The same for the grade, which is in a McMahon starting score. There a game that was not played counts too.
_READS_GRADES = {"OTHER_MMS": (0,), "OTHER_SOS": (0, 1), "OTHER_SODOS": (1,), "OTHER_SOSOS": (0, 1, 2)}
_PAIRING_NUMBER = "TPN"  # The gap that a hidden player leaves among the others' would tell theirs.


def _at_distance(table: Crosstable, players: Collection[int], games: int, *, played: bool) -> set[int]:
    reached = set(players)
    for _game in range(games):
        cells = (cell for number in reached for cell in table.by_number[number].cells)
        reached = {cell.opponent for cell in cells if cell.opponent and (cell.outcome in FINISHED or not played)}
    return reached


def opponents_of(table: Crosstable, players: Collection[int]) -> set[int]:
    """Those who have played one of them."""
    return _at_distance(table, players, 1, played=True)


def reads_private_facts(columns: Iterable[TieBreak], *, grades: bool) -> bool:
    codes = {_PAIRING_NUMBER, *_READS_RATINGS, *(_READS_GRADES if grades else ())}
    return any(column.definition.code in codes for column in columns)


def _telling(table: Crosstable, code: str, hidden: Collection[int], grades: bool) -> set[int]:
    if code == _PAIRING_NUMBER:
        return set(table.by_number)
    distances = _READS_RATINGS.get(code) or (_READS_GRADES.get(code, ()) if grades else ())
    return set().union(*(_at_distance(table, hidden, games, played=code in _READS_RATINGS) for games in distances))


def withheld_figures(
    table: Crosstable, standings: Standings, hidden: Collection[int], *, grades: bool
) -> Iterator[tuple[int, int]]:
    """Each as a player's number and a column.

    Direct encounter and its like go by who is still level, so they are withheld where a withheld figure had a say.
    """
    undecided: set[int] = set()
    for index, column in enumerate(standings.columns):
        telling = _telling(table, column.definition.code, hidden, grades)
        if column.definition.within_group:
            telling |= undecided
        yield from ((number, index) for number in telling)
        telling -= undecided
        level = {row.values[:index] for row in standings.rows if row.number in telling}
        undecided |= {row.number for row in standings.rows if row.values[:index] in level}
