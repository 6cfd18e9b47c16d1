"""Short descriptions that tell a member from a namesake. They are for directors only."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from tournaments.models import Entry, Member, TeamPlayer
from tournaments.models.batches import chunks
from tournaments.people.names import namesake_groups


@dataclass
class _LatestEntry:
    club: str = ""
    rating: int | None = None
    event: str = ""


def _latest(members: Collection[Member]) -> dict[str, _LatestEntry]:
    """Return each member's latest known club, rating and event."""
    found = {member.id: _LatestEntry(rating=member.start_rating) for member in members}
    rows: list[tuple[date, str, str, int | None, str]] = []
    for some in chunks(list(found)):
        entries = Entry.objects.filter(member__in=some, section__event__removed=False)
        rows += entries.values_list("section__event__start", "section__event__name", "member", "rating", "club")
        places = TeamPlayer.objects.filter(member__in=some, entry__removed=False, entry__section__event__removed=False)
        event = "entry__section__event"
        rows += places.values_list(f"{event}__start", f"{event}__name", "member", "rating", "entry__name")
    for _day, event, member, rating, club in sorted(rows, key=lambda row: row[:2]):
        known = found[member]
        found[member] = _LatestEntry(club or known.club, rating or known.rating, event)
    return found


def join_facts(*facts: object) -> str:
    """Join the facts that are not empty, as in "Harbour · 1900"."""
    return " · ".join(str(fact) for fact in facts if fact)


def born_in(birth: str) -> str:
    """Return a text such as "born 1999", or "" if the year is not known."""
    if not birth:
        return ""
    return _("born %(year)s") % {"year": birth[:4]}


def _facts(member: Member, latest: _LatestEntry) -> list[str]:
    """Return four facts, the most distinctive first. Each may be empty."""
    last_event = ""
    if latest.event:
        last_event = _("last in %(event)s") % {"event": latest.event}
    return [latest.club, str(latest.rating or ""), born_in(member.birth), last_event]


def _further_facts(member: Member) -> list[str]:
    return [member.fide_id or member.national_id, member.email, member.phone]


def describe(members: Collection[Member], *, in_full: bool = False) -> dict[str, str]:
    """Return descriptions by member id, such as "Harbour · 1900 · born 1999 · last in Winter Open".

    `in_full` adds an ID, the email address and the phone number.
    """
    latest = _latest(members)
    descriptions = {}
    for member in members:
        facts = _facts(member, latest[member.id])
        if in_full:
            facts += _further_facts(member)
        descriptions[member.id] = join_facts(*facts)
    return descriptions


def namesakes_among(members: Iterable[Member]) -> list[list[Member]]:
    return namesake_groups(members, lambda member: member.name)


def _numbered(group: list[Member], marks: dict[str, str]) -> dict[str, str]:
    """Number the marks, in the order of the ids, if any two are still equal."""
    if len(set(marks.values())) == len(group):
        return marks
    ordered = enumerate(sorted(marks), 1)
    return {id_: join_facts(marks[id_], f"#{number}") for number, id_ in ordered}


def namesake_marks(members: Iterable[Member], *, brief: bool = False) -> dict[str, str]:
    """Return, by id, a unique description of each member who shares a name with another.

    A `brief` one is for a table that may be put up on a wall. It has the club or else the rating,
    and never the age.
    """
    groups = namesakes_among(members)
    latest = _latest([member for group in groups for member in group])
    fact_counts = (1, 2) if brief else (4, 5, 6, 7)  # The fewest that tell a group apart are used.
    marks: dict[str, str] = {}
    for group in groups:
        facts = {member.id: _facts(member, latest[member.id]) + _further_facts(member) for member in group}
        for count in fact_counts:
            own = {id_: join_facts(*known[:count]) for id_, known in facts.items()}
            if len(set(own.values())) == len(group) and all(own.values()):
                break
        marks |= _numbered(group, own)
    return marks


def marked_names(members: Collection[Member]) -> dict[str, str]:
    """Return names by member id. Namesakes have their brief mark in brackets."""
    marks = namesake_marks(members, brief=True)
    names = {}
    for member in members:
        mark = marks.get(member.id)
        names[member.id] = f"{member.name} ({mark})" if mark else member.name
    return names
