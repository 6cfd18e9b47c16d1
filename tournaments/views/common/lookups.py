"""Finding the round or the board that a URL names."""

from collections.abc import Iterable

from django.http import Http404

from tournaments.models import Section
from tournaments.snapshot import BYE, Board, Snapshot, load_snapshot


def snapshot_with_round(section: Section, number: int) -> Snapshot:
    """Return the section's snapshot, or raise 404 if it has no such round."""
    snapshot = load_snapshot(section)
    if number not in snapshot.rounds:
        raise Http404
    return snapshot


def board_with_id(boards: Iterable[Board], game_id: str) -> Board | None:
    for board in boards:
        if board.id == game_id:
            return board
    return None


def bye_holders(snapshot: Snapshot, number: int) -> list[tuple[str, str]]:
    """Return the id and name of each entry with the round's pairing-allocated bye."""
    sitting_out = snapshot.sitting_out(number)
    return [(entry, snapshot.names[entry]) for entry, why in sitting_out.items() if why == BYE]
