"""The codes for a player's attendance in a round: present, a bye, or absent."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from crosstable import Outcome, Refusal
from tournaments.models import Absence
from tournaments.snapshot import SitOut, Snapshot

PRESENT = "present"
NOTHING = ""  # No word either way.
WITHDRAW = "withdraw"
# What can be said of an entry's round, by the code that forms and changes use.
AWAY = {
    "half": SitOut(Outcome.HALF_BYE, Absence.REQUESTED),
    "zero": SitOut(Outcome.ZERO_BYE, Absence.REQUESTED),
    "full": SitOut(Outcome.FULL_BYE, Absence.REQUESTED),
    "excused": SitOut(Outcome.ZERO_BYE, Absence.EXCUSED),
    "duty": SitOut(Outcome.ZERO_BYE, Absence.DUTY),
    "unexcused": SitOut(Outcome.ZERO_BYE, Absence.UNEXCUSED),
}
AWAY_LABELS = {
    "half": gettext_lazy("Half-point bye"),
    "zero": gettext_lazy("Zero-point bye"),
    "full": gettext_lazy("Full-point bye"),
    "excused": Absence.EXCUSED.label,
    "duty": Absence.DUTY.label,
    "unexcused": Absence.UNEXCUSED.label,
}


def away_named(code: str) -> SitOut:
    if code not in AWAY:
        raise Refusal(_("That is not a kind of bye or absence."))
    return AWAY[code]


def attendance_code(snapshot: Snapshot, entry_id: str, round_number: int) -> str:
    """The code of what has been said about a round, or of the bye taken in it."""
    if round_number <= snapshot.published:
        seat = snapshot.seats[round_number].get(entry_id)
        said = SitOut(seat.outcome, seat.reason) if seat else SitOut(Outcome.ZERO_BYE)
        usual = SitOut(said.outcome, Absence.REQUESTED)
        return next((code for wanted in (said, usual) for code, away in AWAY.items() if away == wanted), NOTHING)
    word = snapshot.rows.attendance.get(round_number, {}).get(entry_id)
    if word is None or word.present:
        return PRESENT if word else NOTHING
    return next(code for code, away in AWAY.items() if away == (word.outcome, word.reason))
