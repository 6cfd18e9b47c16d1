"""What players may say about their own rounds. The codes are those of `domain/attendance.py`."""

from django.utils import timezone

from tournaments.domain.attendance import NOTHING, PRESENT, attendance_code
from tournaments.domain.checks import requested_byes
from tournaments.domain.round_texts import round_start
from tournaments.models import Entry
from tournaments.snapshot import Snapshot

ROUNDS_AHEAD = 12


def coming_rounds(snapshot: Snapshot) -> range:
    """Those that are paired from whoever is there. A schedule or a bracket has none."""
    last = min(snapshot.planned_rounds, snapshot.published + ROUNDS_AHEAD)
    return range(snapshot.published + 1, last + 1) if snapshot.structure.takes_latecomers else range(0)


def half_bye_rounds(snapshot: Snapshot) -> list[int]:
    """Half a point for missing the last round could decide a prize, so only a director gives it."""
    section = snapshot.section
    if snapshot.event.weekly or section.max_byes == 0 or not section.draws:
        return []
    return [number for number in coming_rounds(snapshot) if number < snapshot.planned_rounds]


def can_check_in(snapshot: Snapshot) -> bool:
    """For the coming round, from its day on. Someone late for tonight's round must not be ticked for next week's."""
    number, today = snapshot.published + 1, timezone.localdate()
    start = round_start(snapshot.section, number) or snapshot.event.start
    if number > max(snapshot.planned_rounds, 1) or start.toordinal() > today.toordinal():
        return False
    if not snapshot.published:
        return True
    if not snapshot.event.weekly:
        return snapshot.structure.takes_latecomers and not snapshot.in_play
    published = snapshot.rounds[snapshot.published].published_at
    return not (snapshot.in_play and published and timezone.localdate(published) == today)


def choices(snapshot: Snapshot, entry: Entry, number: int) -> list[str]:
    """None where the director has said something that a player could not have."""
    if entry.withdrawn or number <= snapshot.published or entry.id in snapshot.excused(snapshot.published + 1):
        return []
    said = attendance_code(snapshot, entry.id, number)
    codes = [PRESENT] if number == snapshot.published + 1 and (said == PRESENT or can_check_in(snapshot)) else []
    if number in coming_rounds(snapshot):
        limit = snapshot.section.max_byes
        has_one_left = said == "half" or limit is None or requested_byes(snapshot, entry.id) < limit
        half = ["half"] if has_one_left and number in half_bye_rounds(snapshot) else []
        codes += ["excused"] if snapshot.event.weekly else [*half, "zero"]
    return [NOTHING, *codes] if codes and said in (NOTHING, *codes) else []


def can_withdraw(snapshot: Snapshot, entry: Entry) -> bool:
    """Leaving a schedule or a bracket forfeits games, which is for the director to do."""
    return not entry.withdrawn and (not snapshot.published or bool(coming_rounds(snapshot)))
