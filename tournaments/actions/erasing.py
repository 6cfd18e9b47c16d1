"""Erasing a member. This is the one write that alters the history, since the history too holds their details."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db import connection, transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from pairing import SYSTEMS
from tournaments.actions.changing import change_club
from tournaments.actions.journal import Author
from tournaments.actions.members import current, hold_events
from tournaments.actions.payload import Step
from tournaments.actions.seasons import leave_all
from tournaments.models import Adjustment, Award, Change, Entry, Event, Member, Row, Section, SignUp, TeamPlayer
from tournaments.models.batches import chunks
from tournaments.snapshot.seeding import in_seed_order
from tournaments.text import fold

Blanks = dict[str, dict[str, Any]]  # By row id, the value that each of its personal columns is given.

_NO_NAME = "~"  # No name folds to this, so nobody who enters is taken for an erased member.
_OF_AN_ENTRY = ("title", "note")
_UNLESS_NEEDED = ("club", "team", "grade")
_FREE_TEXT = {"adjustment": ("reason",), "award": ("prize", "trophy")}  # What a director wrote about an entry.
_STRUCK = "–"


def _blank(model: type[Row], columns: Collection[str]) -> dict[str, Any]:
    return {field.name: None if field.null else "" for field in model._meta.concrete_fields if field.name in columns}


def identities(member: Member) -> list[Member]:
    """The member, and every duplicate that was merged into them."""
    found = [member]
    for each in found:
        found += Member.ever.filter(merged_into=each, removed=True).exclude(pk__in=[known.id for known in found])
    return found


def _name_keys(members: Iterable[Member], entries: Iterable[Entry]) -> set[str]:
    return {member.sort_key for member in members} | {entry.sort_key for entry in entries}


def sign_ups_of(members: list[Member]) -> list[SignUp]:
    """Those that became their entries, and those that never became anyone's but bear their name or email."""
    entries = Entry.ever.filter(member__in=members)
    names = _name_keys(members, entries)
    emails = {member.email.casefold() for member in members if member.email}
    rows = SignUp.ever.filter(Q(entry=None) | Q(entry__in=entries), event__club=members[0].club_id)

    def is_theirs(row: SignUp) -> bool:
        """A family shares an address, and namesakes a name, so neither may contradict."""
        same_email = not row.email or not emails or row.email.casefold() in emails
        return bool(row.entry_id) or (fold(row.name) in names and same_email)

    return list(filter(is_theirs, rows.select_related("event")))


def _keep_numbers(entries: Collection[Entry], blank: dict[str, Any]) -> None:
    """Names and titles break ties in the seeding, and the pairing numbers of a section that has begun must not move."""
    own = {entry.id for entry in entries}
    for section in Section.ever.filter(pk__in={entry.section_id for entry in entries}).exclude(rounds=None):
        before = in_seed_order(section, Entry.objects.filter(section=section))
        for entry in (entry for entry in before if entry.id in own):
            vars(entry).update(blank)
        if in_seed_order(section, before) != before:
            for number, entry in enumerate(before, 1):
                entry.seed = number
            Entry.objects.bulk_update(before, ["seed"], batch_size=400)


def _scrub(steps: list[Step], blanks: Blanks) -> bool:
    """Whether anything was found. Undoing such a step afterwards writes a blank over a blank."""
    found = False
    for step in steps:
        copies = [(row["id"], row) for row in step.get("deleted", ())]
        copies += [(row["id"], row[when]) for row in step.get("updated", ()) for when in ("before", "after")]
        for id_, values in copies:
            if id_ in blanks and (
                known := {c: blank for c, blank in blanks[id_].items() if values.get(c, blank) != blank}
            ):
                values.update(known)
                found = True
    return found


def _scrub_history(club_id: str, blanks: Blanks, names: set[str]) -> None:
    """Newest first, so that a row's deletion, which says whose it was, is met before its edits."""
    changes = Change.objects.filter(club=club_id).order_by("-id")
    mended = {}
    for id_, entries, account, author, details, payload in changes.values_list(
        "id", "entries", "account", "author", "details", "payload"
    ).iterator(500):
        for step in (step for step in payload if step["table"] in _FREE_TEXT):
            gone = (row["id"] for row in step.get("deleted", ()) if row["entry_id"] in blanks)
            blanks |= dict.fromkeys(gone, dict.fromkeys(_FREE_TEXT[step["table"]], _STRUCK))
        values: dict[str, Any] = {"payload": payload} if _scrub(payload, blanks) else {}
        if any(entry in blanks for entry in entries.split()):
            if "reason" in details and "points" in details:
                values["details"] = details | {"reason": _STRUCK}
            if account is None and fold(author) in names:
                values["author"] = ""
        if values:
            mended[id_] = values
    for id_, values in mended.items():
        Change.objects.filter(pk=id_).update(**values)


def _drop_carried_ids(entries: Collection[Entry]) -> None:
    """An imported report's national records are carried by entry."""
    events = Event.ever.filter(sections__in={entry.section_id for entry in entries})
    for event_id, details in dict(events.values_list("id", "report_details")).items():
        national = details.get("carried", {}).get("national", {})
        if [national.pop(entry.id) for entry in entries if entry.id in national]:
            Event.ever.filter(pk=event_id).update(report_details=details)


def _scores_rest_on(entry: Entry, column: str) -> bool:
    """A McMahon score starts from the grade, and a school's total needs to know whose school it was."""
    return SYSTEMS[entry.section.system].grades if column == "grade" else entry.section.school_scores == column


def _blank_everywhere(member: Member) -> None:
    """Ratings as entered stay with the results, because the opponents' tie-breaks and ratings rest on them."""
    members = identities(member)
    entries = list(Entry.ever.filter(member__in=members).select_related("section"))
    name = _("Former member")
    of_entry = _blank(Entry, _OF_AN_ENTRY) | {"name": name, "sort_key": fold(name)}
    of_member = _blank(Member, Member.PERSONAL) | {"name": name, "sort_key": _NO_NAME, "masked": True}
    _keep_numbers(entries, of_entry)
    _drop_carried_ids(entries)
    awards = Award.objects.filter(entry__member__in=members)
    rows: list[tuple[type[Row], Iterable[Row], dict[str, Any]]] = [
        (Member, members, of_member | {"erased": True}),
        (Entry, entries, of_entry),
        *((Entry, [e for e in entries if not _scores_rest_on(e, column)], {column: ""}) for column in _UNLESS_NEEDED),
        (TeamPlayer, TeamPlayer.ever.filter(member__in=members), {"title": ""}),
        (SignUp, sign_ups_of(members), _blank(SignUp, SignUp.PERSONAL) | {"name": name, "masked": True}),
        (Adjustment, Adjustment.objects.filter(entry__member__in=members), {"reason": _STRUCK}),
        (Award, awards, {"prize": "", "trophy": ""}),
        (Award, list(awards.exclude(trophy="")), {"trophy": _("Trophy")}),
    ]
    blanks: Blanks = {}
    for model, found, blank in rows:
        for some in chunks([row.id for row in found]):
            model._base_manager.filter(pk__in=some).update(**blank)
            blanks |= {id_: blanks.get(id_, {}) | blank for id_ in some}
    _scrub_history(member.club_id, blanks, _name_keys(members, entries))


def empty_the_log() -> None:
    """SQLite overwrites what was erased (`secure_delete`), but its write-ahead log still has the earlier pages."""
    if connection.vendor == "sqlite":
        transaction.on_commit(
            lambda: connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)").close(), robust=True
        )


def erase_member(member: Member, by: Author) -> Change | None:
    with change_club(member.club, by, "member erased") as journal:
        hold_events(member.club)
        member = current(member)
        journal.update(member, erased=True)
        leave_all(journal, member)
        _blank_everywhere(member)
        journal.about(members=[member.id])
        empty_the_log()
    return journal.recorded


def erase_again(event: Event) -> None:
    """An archive from before an erasure must not bring the details back."""
    played = Q(entries__section__event=event) | Q(team_places__entry__section__event=event)
    for member in Member.ever.filter(played, club=event.club_id, erased=True).distinct():
        _blank_everywhere(member)
