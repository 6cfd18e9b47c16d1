"""Who takes a place in the standings, and whose games count for nobody."""

from dataclasses import replace
from typing import TYPE_CHECKING

from crosstable import Outcome
from crosstable.outcomes import PLAYED
from tiebreaks.round_robin import left_early

if TYPE_CHECKING:
    from tournaments.snapshot.section import Snapshot

_SAT_AT_A_BOARD = PLAYED | {Outcome.FORFEIT_WIN}


def _withdrawn(snapshot: "Snapshot") -> set[int]:
    return {snapshot.numbers[entry.id] for entry in snapshot.entries if entry.withdrawn}


def _under_half_played(snapshot: "Snapshot", numbers: set[int]) -> frozenset[int]:
    if not (snapshot.round_robin and snapshot.published):
        return frozenset()
    off = {snapshot.numbers[entry] for entry in snapshot.off_schedule}
    scheduled = tuple(player for player in snapshot.table.players if player.number not in off)
    return left_early(replace(snapshot.table, players=scheduled), numbers - off)


def annulled_by_leaving(snapshot: "Snapshot") -> frozenset[int]:
    """Who has left a round robin with under half their games played.

    Judged on the whole round robin, so that its early standings do not drop someone who left late.
    """
    return _under_half_played(snapshot, _withdrawn(snapshot))


def annulled_if_withdrawn(snapshot: "Snapshot") -> set[str]:
    """The entries whose games would count for nobody, were they to leave now."""
    playing = set(snapshot.numbers.values()) - _withdrawn(snapshot)
    return {snapshot.entry(number).id for number in _under_half_played(snapshot, playing)}


def unranked(snapshot: "Snapshot", round_number: int) -> set[int]:
    """House players, those who moved or entered again, and those who withdrew without ever sitting at a board.

    The last are still in the starting list, which gives no places.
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
