"""Sign-ups, and the director's decisions on them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from crosstable import Refusal, TooLarge
from tournaments.actions.changing import change
from tournaments.actions.erasure.erasing import erase_rows, with_copies
from tournaments.actions.journal import Author, EventJournal, Values
from tournaments.actions.players.attendance import write_attendance
from tournaments.actions.players.entries import bring_back, enter
from tournaments.actions.writers.people import create_members
from tournaments.domain.club.copies import versions
from tournaments.domain.club.entrants import latest_entries, usual_details
from tournaments.domain.sign_ups.choices import half_bye_rounds
from tournaments.domain.sign_ups.matching import repeated, who_signed_up
from tournaments.domain.sign_ups.places import (
    MOST_PENDING,
    entries_in,
    is_for_players,
    pending,
    takes_entries,
    why_closed,
)
from tournaments.history.kinds import ChangeKind
from tournaments.models import Change, Entry, Event, Member, SignUp
from tournaments.people.entrant import NEW, Entrant, new_member
from tournaments.people.known import people
from tournaments.snapshot import Snapshot

_OF_THE_ENTRY = ("rating", "club", "grade")
_OF_THE_MEMBER = ("sex", "birth", "fide_id", "national_id", "email", "phone", "masked")


class Approval(NamedTuple):
    section: str
    member: str = ""  # A member's id, or NEW. Without either they are new, and the director is asked later.


def _checked_byes(snapshot: Snapshot, byes: Collection[int]) -> list[int]:
    if refused := set(byes).difference(half_bye_rounds(snapshot)):
        text = _("%(section)s has no half-point bye in round %(round)s.")
        raise Refusal(text % {"section": snapshot.section.name, "round": min(refused)})
    limit = snapshot.section.max_byes
    if limit is not None and len(set(byes)) > limit:
        text = ngettext("You can ask for %(limit)s bye at most.", "You can ask for %(limit)s byes at most.", limit)
        raise Refusal(text % {"limit": limit})
    return sorted(set(byes))


def sign_up(event: Event, by: Author, section_id: str, details: Values, byes: Collection[int] = ()) -> SignUp:
    """A name that is entered already is taken like any other, so that the form gives away nobody who is masked."""
    with change(event, by, ChangeKind.SIGNED_UP) as journal:
        if closed := why_closed(journal.event):
            raise Refusal(closed)
        snapshot = journal.snapshot(section_id)
        if not takes_entries(snapshot):
            raise Refusal(
                _("%(section)s takes no more players through this form.") % {"section": snapshot.section.name}
            )
        if event.sign_ups.filter(status=SignUp.Status.PENDING).count() >= MOST_PENDING:
            raise TooLarge(_("Too many sign-ups are waiting for the director. Please try again later."))
        row = SignUp(event=event, section_id=section_id, byes=_checked_byes(snapshot, byes), **details)
        journal.create(row)
        journal.about(row.id, section=section_id)
    return row


def _still_pending(event: Event, ids: Collection[str]) -> list[SignUp]:
    rows = [row for row in pending(event) if row.id in ids]
    if len(rows) < len(ids):
        raise Refusal(
            _("A sign-up has been withdrawn or decided meanwhile, so nothing was saved. Check and try again.")
        )
    return rows


def ask_for_byes(row: SignUp, by: Author, byes: Collection[int]) -> Change | None:
    """Replace the byes that a pending sign-up asks for in the rounds still to come."""
    with change(row.event, by, ChangeKind.SIGN_UP_BYES) as journal:
        [row] = _still_pending(row.event, [row.id])
        snapshot = journal.snapshot(row.section_id)
        journal.update(row, byes=_checked_byes(snapshot, byes))
        journal.about(row.id, section=row.section_id)
        journal.set_details({"rounds": sorted(set(byes))})
    return journal.recorded


def close(event: Event, by: Author, ids: Collection[str], status: SignUp.Status) -> Change | None:
    """Mark pending sign-ups as declined or withdrawn."""
    kinds = {
        SignUp.Status.DECLINED: ChangeKind.SIGN_UP_DECLINED,
        SignUp.Status.WITHDRAWN: ChangeKind.SIGN_UP_WITHDRAWN,
    }
    with change(event, by, kinds[status]) as journal:
        rows = _still_pending(event, ids)
        journal.update_all(SignUp, {row.id: {"status": status.value} for row in rows})
        journal.about(*(row.id for row in rows))
    return journal.recorded


def erase_closed(event: Event, by: Author) -> Change | None:
    """The declined and the withdrawn never became members, so nothing else would erase them. It is for good."""
    with change(event, by, ChangeKind.SIGN_UPS_ERASED) as journal:
        closed = event.sign_ups.filter(status__in=SignUp.CLOSED)
        journal.delete(SignUp, closed.values_list("pk", flat=True))
        if journal.steps:
            rows = with_copies(SignUp.ever.filter(event=event, status__in=SignUp.CLOSED).select_related("event"))
            erase_rows(event.club_id, [], rows)
    if journal.recorded:  # In a copy of the event, one of them may have held a place.
        versions(journal.event).filter(revision__lt=journal.change.id).update(revision=journal.change.id)
    return journal.recorded


def _entrant(row: SignUp, member: Member, latest: Entry | None, snapshot: Snapshot) -> Entrant:
    """Return a sign-up as an entrant. What a stranger typed fills gaps in a member's details, and replaces none."""
    details: dict[str, Any] = usual_details(member, latest)
    details |= {name: value for name in _OF_THE_ENTRY if (value := getattr(row, name))}
    details |= {name: getattr(row, name) for name in _OF_THE_MEMBER if not getattr(member, name)}
    details["masked"] = row.masked
    byes = tuple(number for number in row.byes if number <= snapshot.planned_rounds)
    return Entrant(**details, byes=byes, extra={"note": row.note})


def _members(journal: EventJournal, rows: Sequence[SignUp], approvals: Mapping[str, Approval]) -> dict[str, Member]:
    """Return the member for each sign-up, by its id, creating those who are new."""
    club = journal.event.club
    chosen = {approvals[row.id].member for row in rows} - {"", NEW}
    known = people(club.id).in_bulk(chosen)
    if len(known) < len(chosen):
        raise Refusal(_("A member has been merged or erased meanwhile, so nothing was saved. Check and try again."))
    newcomers = [row for row in rows if approvals[row.id].member not in known]
    repeats = repeated(journal.event, newcomers)
    new: dict[str, Member] = {}
    for row, answer in zip(newcomers, who_signed_up(journal.event, newcomers), strict=True):
        earlier = tuple(new[id_].id for id_ in repeats.get(row.id, ()))  # The director could not choose these yet.
        entrant = Entrant(row.name, **{name: getattr(row, name) for name in _OF_THE_MEMBER})
        if approvals[row.id].member == NEW:
            entrant = replace(entrant, is_not=answer.candidates, may_be=earlier)
        else:
            entrant = replace(entrant, may_be=answer.candidates + earlier)
        new[row.id] = new_member(club.id, entrant, Member.Status.GUEST)
    create_members(journal, list(new.values()))
    return {row.id: new.get(row.id) or known[approvals[row.id].member] for row in rows}


def _rejoin(journal: EventJournal, entry: Entry, row: SignUp) -> None:
    """Someone who is entered already keeps that entry, in its section."""
    if entry.withdrawn:
        bring_back(journal, [entry.id])
    if row.masked:
        journal.update(entry.member, masked=True, masked_for_doubt=False)
    for number in row.byes:
        snapshot = journal.snapshot(entry.section_id)
        if number in half_bye_rounds(snapshot):
            write_attendance(journal, snapshot, number, {entry.id: "half"})


def approve(event: Event, by: Author, approvals: Mapping[str, Approval]) -> Change | None:
    """Enter the players of these sign-ups, given by id. The cap on entries does not bind the director."""
    with change(event, by, ChangeKind.SIGN_UP_APPROVED) as journal:
        rows = _still_pending(event, approvals)
        members = _members(journal, rows, approvals)
        chosen = {approval.member for approval in approvals.values()}
        latest = latest_entries(journal.event.club.members.filter(pk__in=chosen))
        entries = {entry.member_id: entry for entry in entries_in(event)}
        first: dict[str, SignUp] = {}  # By member, for those who need an entry.
        by_section = defaultdict(list)
        for row in rows:
            member_id = members[row.id].id
            if member_id not in entries and member_id not in first:
                first[member_id] = row
                by_section[approvals[row.id].section].append(row)
        for section_id, own in by_section.items():
            snapshot = journal.snapshot(section_id)
            if not is_for_players(snapshot.section):
                raise Refusal(_("%(section)s takes no sign-ups. Choose another.") % {"section": snapshot.section.name})
            entrants = [_entrant(row, members[row.id], latest.get(members[row.id].id), snapshot) for row in own]
            entries |= {entry.member_id: entry for entry in enter(journal, snapshot.section, entrants)}
        decided = {}
        for row in rows:
            entry = entries[members[row.id].id]
            if first.get(entry.member_id) is not row:
                _rejoin(journal, entry, row)
            decided[row.id] = {"status": SignUp.Status.APPROVED.value, "entry_id": entry.id}
            journal.about(entry.id)
        journal.update_all(SignUp, decided)
    return journal.recorded
