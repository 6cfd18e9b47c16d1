"""Check-in, requested byes and absences."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from crosstable import Outcome, Refusal
from tournaments.actions.changing import change
from tournaments.actions.entries import bring_back, own_entries, withdraw
from tournaments.actions.journal import Author, EventJournal
from tournaments.actions.seating import Seating, write_seating
from tournaments.checks import requested_byes
from tournaments.findings import Finding
from tournaments.models import Absence, Attendance, Change, Entry, Event, Section
from tournaments.snapshot import BYE, SitOut, Snapshot
from tournaments.snapshot.field import latecomers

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
WORDS = {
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


def word_of(now: Snapshot, entry_id: str, round_number: int) -> str:
    """The code of what has been said about a round, or of the bye taken in it."""
    if round_number <= now.published:
        seat = now.seats[round_number].get(entry_id)
        said = SitOut(seat.outcome, seat.reason) if seat else SitOut(Outcome.ZERO_BYE)
        usual = SitOut(said.outcome, Absence.REQUESTED)
        return next((code for wanted in (said, usual) for code, away in AWAY.items() if away == wanted), NOTHING)
    word = now.rows.attendance.get(round_number, {}).get(entry_id)
    if word is None or word.present:
        return PRESENT if word else NOTHING
    return next(code for code, away in AWAY.items() if away == (word.outcome, word.reason))


def write_words(journal: EventJournal, now: Snapshot, round_number: int, codes: Mapping[str, str]) -> None:
    """Note what each entry, by id, has said about a round."""
    words = now.rows.attendance.get(round_number, {})
    new, changed = [], {}
    for entry, code in codes.items():
        if code != NOTHING:
            outcome, reason = ("", "") if code == PRESENT else away_named(code)
            values = {"present": code == PRESENT, "outcome": outcome, "reason": reason}
            if entry in words:
                changed[words[entry].id] = values
            else:
                new.append(Attendance(entry_id=entry, round_number=round_number, **values))
    journal.delete(Attendance, [words[entry].id for entry, code in codes.items() if code == NOTHING and entry in words])
    journal.update_all(Attendance, changed)
    journal.create(*new)


def _rewrite_bye(journal: EventJournal, now: Snapshot, entry: Entry, round_number: int, code: str) -> None:
    seating = Seating.of(now, round_number)
    if board := now.board_of(round_number, entry.id):
        raise Refusal(
            _("%(name)s is on %(place)s in round %(round)s. Take them out of that round first.")
            % {"name": entry.name, "place": now.words("within", board=board.number), "round": round_number}
        )
    seating.out[entry.id] = away_named(code)
    write_seating(journal, now, now.rounds[round_number], seating)


def say(entry: Entry, by: Author, round_number: int, code: str) -> Change | None:
    """Check someone in, book a bye or an absence, or take either back. In a published round, change what theirs was."""
    with change(entry.section.event, by, "attendance") as journal:
        now, entry = journal.snapshot_of(entry)
        if not 1 <= round_number <= max(now.planned_rounds, now.published + 1):
            raise Refusal(_("There is no round %(number)s.") % {"number": round_number})
        if round_number <= now.published:
            if code not in AWAY:
                raise Refusal(
                    _("Round %(number)s has been published. Use Latecomer to find a game in it.")
                    % {"number": round_number}
                )
            _rewrite_bye(journal, now, entry, round_number, code)
        write_words(journal, now, round_number, {entry.id: code})
        if code == PRESENT and entry.withdrawn:
            bring_back(journal, [entry.id])
        journal.about(instead=code == PRESENT and (entry.withdrawn or word_of(now, entry.id, round_number) in AWAY))
        journal.about(entry.id, section=now.section.id, round_number=round_number, word=code)
        limit, earns = now.section.max_byes, code in ("half", "full")
        if earns and limit is not None and (count := requested_byes(journal.snapshot(now.section), entry.id)) > limit:
            journal.warn(Finding("too many byes", [entry.id], {"count": count, "limit": limit}))
        if code == "full" and now.section.fide_rated:
            journal.warn(Finding("fide full bye"))
    return journal.recorded


def settle(event: Event, by: Author, answers: Mapping[Section, Mapping[str, str]]) -> Change | None:
    """Say what becomes of several entries in their coming round: a code each, or `WITHDRAW`."""
    with change(event, by, "attendance settled") as journal:
        for now, codes in [(journal.snapshot(section), codes) for section, codes in answers.items()]:
            own_entries(now, codes)
            write_words(journal, now, now.published + 1, {e: code for e, code in codes.items() if code != WITHDRAW})
            withdraw(journal, [entry for entry, code in codes.items() if code == WITHDRAW])
            journal.about(*codes, round_number=now.published + 1)
        given = [code for codes in answers.values() for code in codes.values()]
        journal.about(present=given.count(PRESENT), withdrawn=given.count(WITHDRAW))
    return journal.recorded


def record_payment(entry: Entry, by: Author, cents: int) -> Change | None:
    with change(entry.section.event, by, "paid") as journal:
        journal.update(entry, paid=cents)
        journal.about(entry.id, section=entry.section_id, cents=cents)
    return journal.recorded


def no_shows(now: Snapshot) -> list[str]:
    """Who failed to turn up for the last round, and has said nothing about the next."""
    words, came_late = now.rows.attendance.get(now.published + 1, {}), latecomers(now, now.published)
    return [
        entry.id
        for entry in now.alphabetical
        if (seat := now.seats.get(now.published, {}).get(entry.id))
        and (seat.outcome == Outcome.FORFEIT_LOSS or seat.reason == Absence.UNEXCUSED)
        and not (entry.withdrawn or entry.id in words or entry.id in came_late or now.event.weekly)
    ]


def not_checked_in(now: Snapshot) -> list[str]:
    """Once anyone has been ticked for the coming round: those who have not, unless they were at the last."""
    words = now.rows.attendance.get(now.published + 1, {})
    if now.event.weekly or not any(word.present for word in words.values()):
        return []
    seen = {
        entry for entry, seat in now.seats.get(now.published, {}).items() if seat.game or seat.outcome == BYE.outcome
    }
    seen |= latecomers(now, now.published)
    return [e.id for e in now.alphabetical if not (e.withdrawn or e.house or e.id in words or e.id in seen)]
