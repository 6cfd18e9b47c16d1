"""Check-in, requested byes and absences."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from crosstable import Outcome, Refusal
from tournaments.actions.changing import change
from tournaments.actions.journal import Author, EventJournal
from tournaments.actions.players.entries import bring_back, own_entries, withdraw
from tournaments.actions.writers.seating import Seating, write_seating
from tournaments.domain.attendance import AWAY, NOTHING, PRESENT, WITHDRAW, attendance_code, away_named
from tournaments.domain.checks import requested_byes
from tournaments.history.kinds import ChangeKind
from tournaments.models import Absence, Attendance, Change, Entry, Event, Section
from tournaments.snapshot import BYE, Snapshot
from tournaments.snapshot.absences import latecomers
from tournaments.text.findings import Finding


def write_words(journal: EventJournal, snapshot: Snapshot, round_number: int, codes: Mapping[str, str]) -> None:
    """Note what each entry, by id, has said about a round."""
    words = snapshot.rows.attendance.get(round_number, {})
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


def _rewrite_bye(journal: EventJournal, snapshot: Snapshot, entry: Entry, round_number: int, code: str) -> None:
    seating = Seating.of(snapshot, round_number)
    if board := snapshot.board_of(round_number, entry.id):
        raise Refusal(
            _("%(name)s is on %(place)s in round %(round)s. Take them out of that round first.")
            % {"name": entry.name, "place": snapshot.words("within", board=board.number), "round": round_number}
        )
    seating.out[entry.id] = away_named(code)
    write_seating(journal, snapshot, snapshot.rounds[round_number], seating)


def say(entry: Entry, by: Author, round_number: int, code: str) -> Change | None:
    """Check someone in, book a bye or an absence, or take either back. In a published round, change what theirs was."""
    with change(entry.section.event, by, ChangeKind.ATTENDANCE) as journal:
        snapshot, entry = journal.snapshot_of(entry)
        if not 1 <= round_number <= max(snapshot.planned_rounds, snapshot.published + 1):
            raise Refusal(_("There is no round %(number)s.") % {"number": round_number})
        if round_number <= snapshot.published:
            if code not in AWAY:
                raise Refusal(
                    _("Round %(number)s has been published. Use Latecomer to find a game in it.")
                    % {"number": round_number}
                )
            _rewrite_bye(journal, snapshot, entry, round_number, code)
        write_words(journal, snapshot, round_number, {entry.id: code})
        if code == PRESENT and entry.withdrawn:
            bring_back(journal, [entry.id])
        was_away = entry.withdrawn or attendance_code(snapshot, entry.id, round_number) in AWAY
        journal.about(entry.id, section=snapshot.section.id, round_number=round_number)
        journal.set_details({"instead": code == PRESENT and was_away, "word": code})
        limit, earns = snapshot.section.max_byes, code in ("half", "full")
        if (
            earns
            and limit is not None
            and (count := requested_byes(journal.snapshot(snapshot.section), entry.id)) > limit
        ):
            journal.warn(Finding("too many byes", [entry.id], {"count": count, "limit": limit}))
        if code == "full" and snapshot.section.fide_rated:
            journal.warn(Finding("fide full bye"))
    return journal.recorded


def settle(event: Event, by: Author, answers: Mapping[Section, Mapping[str, str]]) -> Change | None:
    """Say what becomes of several entries in their coming round: a code each, or `WITHDRAW`."""
    with change(event, by, ChangeKind.ATTENDANCE_SETTLED) as journal:
        for snapshot, codes in [(journal.snapshot(section), codes) for section, codes in answers.items()]:
            own_entries(snapshot, codes)
            write_words(
                journal, snapshot, snapshot.published + 1, {e: code for e, code in codes.items() if code != WITHDRAW}
            )
            withdraw(journal, [entry for entry, code in codes.items() if code == WITHDRAW])
            journal.about(*codes, round_number=snapshot.published + 1)
        given = [code for codes in answers.values() for code in codes.values()]
        journal.set_details({"present": given.count(PRESENT), "withdrawn": given.count(WITHDRAW)})
    return journal.recorded


def record_payment(entry: Entry, by: Author, cents: int) -> Change | None:
    with change(entry.section.event, by, ChangeKind.PAID) as journal:
        journal.update(entry, paid=cents)
        journal.about(entry.id, section=entry.section_id)
        journal.set_details({"cents": cents})
    return journal.recorded


def no_shows(snapshot: Snapshot) -> list[str]:
    """Who failed to turn up for the last round, and has said nothing about the next."""
    words, came_late = (
        snapshot.rows.attendance.get(snapshot.published + 1, {}),
        latecomers(snapshot, snapshot.published),
    )
    return [
        entry.id
        for entry in snapshot.alphabetical
        if (seat := snapshot.seats.get(snapshot.published, {}).get(entry.id))
        and (seat.outcome == Outcome.FORFEIT_LOSS or seat.reason == Absence.UNEXCUSED)
        and not (entry.withdrawn or entry.id in words or entry.id in came_late or snapshot.event.weekly)
    ]


def not_checked_in(snapshot: Snapshot) -> list[str]:
    """Once anyone has been ticked for the coming round: those who have not, unless they were at the last."""
    words = snapshot.rows.attendance.get(snapshot.published + 1, {})
    if snapshot.event.weekly or not any(word.present for word in words.values()):
        return []
    seen = {
        entry
        for entry, seat in snapshot.seats.get(snapshot.published, {}).items()
        if seat.game or seat.outcome == BYE.outcome
    }
    seen |= latecomers(snapshot, snapshot.published)
    return [e.id for e in snapshot.alphabetical if not (e.withdrawn or e.house or e.id in words or e.id in seen)]
