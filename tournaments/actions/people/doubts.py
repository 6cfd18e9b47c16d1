"""The director's answers to "is this someone whom the club knows?"."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions import teams
from tournaments.actions.changing import change_club
from tournaments.actions.club.members import current, lock_events, merge
from tournaments.actions.journal import Author, Journal
from tournaments.actions.players import entries
from tournaments.actions.structures import actions_of
from tournaments.history.kinds import ChangeKind
from tournaments.models import Change, Club, Entry, Member, TeamPlayer
from tournaments.people.entrant import NEW
from tournaments.people.known import in_doubt, successors
from tournaments.snapshot import read_snapshot


def _is_someone_else(journal: Journal, member: Member) -> None:
    values: dict[str, Any] = {"may_be": [], "is_not": list(dict.fromkeys(member.is_not + member.may_be))}
    if member.masked_for_doubt:
        values |= {"masked": False, "masked_for_doubt": False}
    journal.update(member, **values)


def _came_with_the_roster(member: Member) -> bool:
    """Whoever is on the club's own list is a member. To be entered in an event does not make a guest one."""
    entered = any(model.ever.filter(member=member).exists() for model in (Entry, TeamPlayer))
    return member.status == Member.Status.MEMBER and not entered


def _drop_second_entries(by: Author, known: Member, new: Member) -> None:
    """Someone who turns out to be in a section twice keeps the place that they had first, unless both have played.

    Each removal is a change of its event.
    """
    by = by._replace(once="", since=None)
    own_sections = Entry.objects.filter(member=known).values("section")
    for entry in Entry.objects.filter(member=new, section__in=own_sections).select_related("section__event"):
        snapshot = read_snapshot(entry.section_id)
        if actions_of(snapshot.section).is_removable(snapshot, entry.id):
            entries.remove_entry(entry, by)
    own_teams = TeamPlayer.objects.filter(member=known).values("entry")
    for place in TeamPlayer.objects.filter(member=new, entry__in=own_teams).select_related("entry__section__event"):
        teams.remove_player(place.entry, by, place.id)


def answer_doubts(club: Club, by: Author, answers: Mapping[str, str]) -> Change | None:
    """Save answers. They map the id of each member in doubt to that of the one who they are, or NEW.

    A doubt that has been answered meanwhile is passed over.
    """
    with change_club(club, by, ChangeKind.DOUBTS_ANSWERED) as journal:
        lock_events(club)
        joined, apart = [], []
        for id_, answer in answers.items():
            member = in_doubt(club.id).filter(pk=id_).first()
            if member is None:
                continue
            if answer == NEW:
                _is_someone_else(journal, member)
                apart.append(member.id)
                continue
            known_id = answer if answer in member.may_be else successors(club.id).get(answer)
            if known_id not in member.may_be:
                raise Refusal(_("Who %(name)s may be has changed meanwhile. Look again.") % {"name": member.name})
            known = current(Member(pk=known_id, club=club))
            if _came_with_the_roster(member):
                journal.update(known, status=member.status)
            _drop_second_entries(by, known, member)
            merge(journal, known, member)
            joined.append(known.id)
        journal.set_details({"members": (joined + apart)[:1], "joined": len(joined), "apart": len(apart)})
    return journal.recorded


def keep_apart(one: Member, other: Member, by: Author) -> Change | None:
    """Record that two members who look like duplicates are two people."""
    with change_club(one.club, by, ChangeKind.MEMBERS_TOLD_APART) as journal:
        one, other = current(one), current(other)
        journal.update(one, is_not=list(dict.fromkeys([*one.is_not, other.id])))
        journal.set_details({"members": [one.id, other.id]})
    return journal.recorded
