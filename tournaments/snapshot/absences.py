"""Who is away in a round, and who came too late for it."""

from tournaments.models import Absence
from tournaments.snapshot.section import Snapshot
from tournaments.snapshot.sit_outs import WITHDRAWN, SitOut

_AWAY = {Absence.WITHDRAWN, Absence.REQUESTED, Absence.EXCUSED, Absence.DUTY, Absence.UNEXCUSED}
_AWAY_OR_LATE = {*_AWAY, Absence.LATE}


def away(snapshot: Snapshot, round_number: int) -> dict[str, SitOut]:
    """Return who has withdrawn or is marked absent for a round, even if they have been paired in it."""
    if round_number > snapshot.published:
        return {entry: why for entry, why in snapshot.not_playing(round_number).items() if why.reason in _AWAY}
    attendance = snapshot.rows.attendance.get(round_number, {})
    absent = {entry: SitOut(row.outcome, row.reason) for entry, row in attendance.items() if not row.present}
    withdrawn = {entry.id: WITHDRAWN for entry in snapshot.entries if entry.withdrawn}
    return absent | withdrawn


def _find_latecomers(snapshot: Snapshot, round_number: int) -> set[str]:
    seats = snapshot.seats.get(round_number, {})
    found = set()
    for entry, row in snapshot.rows.attendance.get(round_number, {}).items():
        seat = seats.get(entry)
        left_out = seat is not None and not seat.game and seat.reason in _AWAY_OR_LATE
        if row.present and left_out and not snapshot.by_id[entry].withdrawn:
            found.add(entry)
    return found


def latecomers(snapshot: Snapshot, round_number: int) -> set[str]:
    """Return who checked in after a round was published without them, and has no game in it.

    Their seat still says what the round earns them.
    """
    if not snapshot.structure.takes_latecomers or round_number > snapshot.published:
        return set()
    return snapshot.get_or_build(("latecomers", round_number), lambda: _find_latecomers(snapshot, round_number))
