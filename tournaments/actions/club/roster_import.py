"""A list of members: what accepting it would do, and doing it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils import timezone

from tournaments.actions.changing import change_club
from tournaments.actions.club.members import leave_ladders, lock_events
from tournaments.actions.journal import Author
from tournaments.actions.writers.names import named, rename_entries
from tournaments.actions.writers.people import create_members
from tournaments.history.kinds import ChangeKind
from tournaments.models import Change, Club, Member
from tournaments.people.entrant import Entrant, changed_details, new_member
from tournaments.people.known import identify, people, successors


class PlannedMember(NamedTuple):
    entrant: Entrant
    state: str  # "new", "updated", "same", or "erased", which is left out.
    member: Member | None = None
    news: dict[str, Any] = {}


def _update(entrant: Entrant, member: Member, by_key: bool) -> PlannedMember:
    """Only a row with the member's key corrects their name. Whoever is on the club's list is a member."""
    news = changed_details(entrant, member)
    as_written = f"{entrant.title} {entrant.name}"  # Reading a list takes a chess title off a name.
    if by_key and entrant.name and member.name not in (entrant.name, as_written):
        news["name"] = entrant.name
    status = entrant.status or (member.status if by_key else Member.Status.MEMBER.value)
    if status != member.status:
        news["status"] = status
    return PlannedMember(entrant, "updated" if news else "same", member, news)


def plan_import(club: Club, entrants: Sequence[Entrant]) -> list[PlannedMember]:
    today, kept = timezone.localdate(), successors(club.id)
    erased = set(Member.ever.filter(club=club, erased=True).values_list("id", flat=True))
    rows = [entrant.as_person(today) for entrant in entrants if entrant.member not in erased]
    answers = identify(club.id, rows, again=list(people(club.id).values_list("id", flat=True)))
    known = people(club.id).in_bulk([answer.key for answer in answers if answer.key])
    remaining = iter(answers)
    plan = []
    for entrant in entrants:
        if entrant.member in erased:
            plan.append(PlannedMember(entrant, "erased"))
            continue
        answer = next(remaining)
        if member := known.get(answer.key):
            by_key = kept.get(entrant.member, entrant.member) == member.id
            plan.append(_update(entrant, member, by_key))
        else:
            member = new_member(club.id, entrant.answered(answer), Member.Status.MEMBER)
            member.start_rating = entrant.rating
            plan.append(PlannedMember(entrant, "new", member))
    return plan


def import_members(club: Club, by: Author, entrants: Sequence[Entrant]) -> Change | None:
    """The plan is made again under the lock, so that a list accepted twice adds nobody twice."""
    with change_club(club, by, ChangeKind.MEMBERS_ADDED) as journal:
        lock_events(club)
        plan = plan_import(club, entrants)
        new = [line.member for line in plan if line.member and line.state == "new"]
        updated = {line.member: line.news for line in plan if line.member and line.news}
        names = {member: news["name"] for member, news in updated.items() if "name" in news}
        create_members(journal, new)
        values = {member.id: dict(news) for member, news in updated.items()}
        for member, name in names.items():
            values[member.id] |= named(name)
        journal.update_all(Member, values)
        rename_entries(journal, names)
        leave_ladders(journal, club, [member for member, news in updated.items() if news.get("status") == "former"])
        journal.set_details({"members": [member.id for member in new[:1]], "count": len(new), "updated": len(updated)})
    return journal.recorded
