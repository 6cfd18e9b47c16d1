"""Who takes a place in the standings."""

from crosstable import Outcome
from crosstable.outcomes import PLAYED
from tournaments.snapshot.facts import SectionFacts

_SAT_AT_A_BOARD = PLAYED | {Outcome.FORFEIT_WIN}


def unranked(snapshot: SectionFacts, round_number: int) -> set[int]:
    """Return the pairing numbers that get no place in the standings.

    They are house players, those who moved or entered again, and those who withdrew without ever sitting at a
    board. The last are still in the starting list, which gives no places.
    """
    numbers = set()
    for number, entry in enumerate(snapshot.entries, 1):
        if entry.house or entry.id in snapshot.rows.followed:
            numbers.add(number)
        elif entry.withdrawn and round_number:
            cells = snapshot.table.by_number[number].cells
            if _SAT_AT_A_BOARD.isdisjoint(cell.outcome for cell in cells):
                numbers.add(number)
    return numbers
