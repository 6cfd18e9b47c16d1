"""The attendance that players may set for themselves. The codes are those of `domain/attendance.py`."""

from django.utils import timezone

from tournaments.domain.attendance import NOTHING, PRESENT, attendance_code
from tournaments.domain.checks import requested_byes
from tournaments.domain.round_texts import round_start
from tournaments.models import Entry
from tournaments.snapshot import Snapshot

ROUNDS_AHEAD = 12


def coming_rounds(snapshot: Snapshot) -> range:
    """Return the next rounds that a player may sit out. A round robin or a knockout has none."""
    if not snapshot.structure.takes_latecomers:
        return range(0)
    last = min(snapshot.planned_rounds, snapshot.published + ROUNDS_AHEAD)
    return range(snapshot.published + 1, last + 1)


def half_bye_rounds(snapshot: Snapshot) -> list[int]:
    """Return the rounds for which a player may request a half-point bye.

    One in the last round could decide a prize, so only a director gives it.
    """
    section = snapshot.section
    if snapshot.event.weekly or section.max_byes == 0 or not section.draws:
        return []
    return [number for number in coming_rounds(snapshot) if number < snapshot.planned_rounds]


def can_check_in(snapshot: Snapshot) -> bool:
    """Return whether players may check in for the next round, which they can from its day on.

    Someone late for tonight's round must not be checked in for next week's.
    """
    number = snapshot.published + 1
    today = timezone.localdate()
    start = round_start(snapshot.section, number) or snapshot.event.start
    if number > max(snapshot.planned_rounds, 1) or start.toordinal() > today.toordinal():
        return False
    if not snapshot.published:
        return True
    if not snapshot.event.weekly:
        return snapshot.structure.takes_latecomers and not snapshot.in_play
    published = snapshot.rounds[snapshot.published].published_at
    return not (snapshot.in_play and published and timezone.localdate(published) == today)


def _absences(snapshot: Snapshot, entry: Entry, number: int, current: str) -> list[str]:
    """Return the codes by which the player may sit out this round."""
    if number not in coming_rounds(snapshot):
        return []
    if snapshot.event.weekly:
        return ["excused"]
    limit = snapshot.section.max_byes
    has_one_left = current == "half" or limit is None or requested_byes(snapshot, entry.id) < limit
    if has_one_left and number in half_bye_rounds(snapshot):
        return ["half", "zero"]
    return ["zero"]


def choices(snapshot: Snapshot, entry: Entry, number: int) -> list[str]:
    """Return the attendance codes that the player may choose for a round.

    There are none where the director has set a code that the player could not have.
    """
    next_round = snapshot.published + 1
    if entry.withdrawn or number < next_round or entry.id in snapshot.excused(next_round):
        return []
    current = attendance_code(snapshot, entry.id, number)
    codes = []
    if number == next_round and (current == PRESENT or can_check_in(snapshot)):
        codes.append(PRESENT)
    codes += _absences(snapshot, entry, number, current)
    if not codes or current not in (NOTHING, *codes):
        return []
    return [NOTHING, *codes]


def can_withdraw(snapshot: Snapshot, entry: Entry) -> bool:
    """Return whether the player may withdraw by themselves.

    Leaving a round robin or a knockout forfeits games, which is for the director to do.
    """
    return not entry.withdrawn and (not snapshot.published or bool(coming_rounds(snapshot)))
