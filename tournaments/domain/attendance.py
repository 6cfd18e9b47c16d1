"""The codes for a player's attendance in a round: present, a bye, or absent."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from crosstable import Outcome, Refusal
from tournaments.models import Absence
from tournaments.snapshot import SitOut, Snapshot

PRESENT = "present"
NOTHING = ""  # Neither checked in nor marked as away.
WITHDRAW = "withdraw"
# The kinds of bye and absence, by the code that forms and changes use.
AWAY = {
    "half": SitOut(Outcome.HALF_BYE, Absence.REQUESTED),
    "zero": SitOut(Outcome.ZERO_BYE, Absence.REQUESTED),
    "full": SitOut(Outcome.FULL_BYE, Absence.REQUESTED),
    "excused": SitOut(Outcome.ZERO_BYE, Absence.EXCUSED),
    "duty": SitOut(Outcome.ZERO_BYE, Absence.DUTY),
    "unexcused": SitOut(Outcome.ZERO_BYE, Absence.UNEXCUSED),
}
_CODES = {sit_out: code for code, sit_out in AWAY.items()}
AWAY_LABELS = {
    "half": gettext_lazy("Half-point bye"),
    "zero": gettext_lazy("Zero-point bye"),
    "full": gettext_lazy("Full-point bye"),
    "excused": Absence.EXCUSED.label,
    "duty": Absence.DUTY.label,
    "unexcused": Absence.UNEXCUSED.label,
}


def parse_absence_code(code: str) -> SitOut:
    """Return the bye or absence with that code, or raise `Refusal`."""
    if code not in AWAY:
        raise Refusal(_("That is not a kind of bye or absence."))
    return AWAY[code]


def attendance_code(snapshot: Snapshot, entry_id: str, round_number: int) -> str:
    """Return the code of an entry's attendance in a coming round, or of its bye in a published one."""
    if round_number <= snapshot.published:
        seat = snapshot.seats[round_number].get(entry_id)
        taken = SitOut(seat.outcome, seat.reason) if seat else SitOut(Outcome.ZERO_BYE)
        as_if_requested = SitOut(taken.outcome, Absence.REQUESTED)
        return _CODES.get(taken) or _CODES.get(as_if_requested, NOTHING)
    row = snapshot.rows.attendance.get(round_number, {}).get(entry_id)
    if row is None:
        return NOTHING
    if row.present:
        return PRESENT
    return _CODES[SitOut(row.outcome, row.reason)]
