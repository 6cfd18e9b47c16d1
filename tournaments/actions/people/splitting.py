"""Giving a member's entries in one event to another person, when the director says "This is someone else"."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions.changing import change
from tournaments.actions.club.members import current
from tournaments.actions.journal import Author, EventJournal
from tournaments.actions.writers.names import named
from tournaments.domain.erasure import changes_holding
from tournaments.history.kinds import ChangeKind
from tournaments.models import Change, Entry, Event, Member, TeamPlayer
from tournaments.people.entrant import NEW
from tournaments.people.known import taking_part


class Detail(NamedTuple):
    """One of a member's personal details, which belongs to only one of the two people."""

    value: Any
    from_here: bool  # It came with this event.
    before: Any  # What the member has without it.


def details_to_share(event: Event, member: Member) -> dict[str, Detail]:
    """Return the member's personal details by column, with what the history says of their origin."""
    values = {name: value for name in Member.PERSONAL if (value := getattr(member, name))}
    blank = {name: None if name == "expires" else "" for name in values}
    found: dict[str, Detail] = {}
    naming = changes_holding(event.club_id, [member.id]).filter(undone_by=None)
    for event_id, payload in naming.order_by("-id").values_list("event", "payload").iterator(50):
        for step in (step for step in reversed(payload) if step["table"] == "member"):
            if member.id in step.get("created", ()):
                written = blank
            else:
                written = next((row["before"] for row in step.get("updated", ()) if row["id"] == member.id), {})
            for name in written.keys() & values.keys() - found.keys():
                if event_id == event.id:
                    found[name] = Detail(values[name], from_here=True, before=written[name])
                else:
                    found[name] = Detail(values[name], from_here=False, before=blank[name])
        if len(found) == len(values):
            break
    return {name: found.get(name) or Detail(value, False, blank[name]) for name, value in values.items()}


def _someone_new(journal: EventJournal, old: Member, name: str, details: dict[str, Any]) -> Member:
    guest = journal.event.newcomers_are_guests or old.status == Member.Status.GUEST
    status = Member.Status.GUEST if guest else Member.Status.MEMBER
    new = Member(club_id=old.club_id, status=status, masked=old.masked, is_not=[old.id], **named(name), **details)
    journal.create(new)
    return new


def _someone_known(journal: EventJournal, old: Member, id_: str, details: dict[str, Any]) -> Member:
    known = current(Member(pk=id_, club_id=old.club_id))
    if known.id in taking_part(journal.event.id):
        raise Refusal(_("%(name)s is in this event already.") % {"name": known.name})
    lacking = {name: value for name, value in details.items() if not getattr(known, name)}
    if old.masked and not known.masked:
        lacking["masked"] = True
    journal.update(known, **lacking, is_not=list(dict.fromkeys([*known.is_not, old.id])))
    return known


def split(event: Event, member: Member, by: Author, to: str = NEW, details: Collection[str] = ()) -> Change | None:
    """All that the member has in this event goes to someone new, or `to` another member, with these details.

    A hidden name stays hidden for both, since nothing says which of them asked for it.
    """
    with change(event, by, ChangeKind.MEMBER_SPLIT) as journal:
        old = current(member)
        entries = list(Entry.ever.filter(member=old, section__event=event).order_by("removed", "-arrival"))
        places = list(TeamPlayer.ever.filter(member=old, entry__section__event=event).order_by("removed"))
        if all(row.removed for row in (*entries, *places)):
            raise Refusal(_("%(name)s is no longer entered.") % {"name": old.name})
        going = {name: detail for name, detail in details_to_share(event, old).items() if name in details}
        values = {name: detail.value for name, detail in going.items()}
        if to == NEW:
            new = _someone_new(journal, old, entries[0].name if entries else old.name, values)
        else:
            new = _someone_known(journal, old, to, values)
        left = {name: detail.before for name, detail in going.items()}
        journal.update(old, **left, is_not=list(dict.fromkeys([*old.is_not, new.id])))
        journal.update_all(Entry, {entry.id: {"member_id": new.id} for entry in entries})
        journal.update_all(TeamPlayer, {place.id: {"member_id": new.id} for place in places})
        about = entries[0] if entries else places[0].entry
        journal.about(about.id, section=about.section_id)
        journal.set_details({"in_team": not entries})
    return journal.recorded
