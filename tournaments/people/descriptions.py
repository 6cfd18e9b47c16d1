"""What tells a member from a namesake, for directors' eyes."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from tournaments.models import Entry, Member, TeamPlayer
from tournaments.models.batches import chunks
from tournaments.people.names import parse


@dataclass
class _Latest:
    club: str = ""
    rating: int | None = None
    event: str = ""


def _latest(members: Collection[Member]) -> dict[str, _Latest]:
    found = {member.id: _Latest(rating=member.start_rating) for member in members}
    rows: list[tuple[date, str, str, int | None, str]] = []
    for some in chunks(list(found)):
        entries = Entry.objects.filter(member__in=some, section__event__removed=False)
        rows += entries.values_list("section__event__start", "section__event__name", "member", "rating", "club")
        places = TeamPlayer.objects.filter(member__in=some, entry__removed=False, entry__section__event__removed=False)
        event = "entry__section__event"
        rows += places.values_list(f"{event}__start", f"{event}__name", "member", "rating", "entry__name")
    for _day, event, member, rating, club in sorted(rows, key=lambda row: row[:2]):
        known = found[member]
        found[member] = _Latest(club or known.club, rating or known.rating, event)
    return found


def born_in(birth: str) -> str:
    """Such as "born 1999": the year alone, or nothing if it is not known."""
    return birth and _("born %(year)s") % {"year": birth[:4]}


def _facts(member: Member, latest: _Latest) -> list[str]:
    """The most telling first. Each may be empty."""
    return [
        latest.club,
        str(latest.rating or ""),
        born_in(member.birth),
        latest.event and _("last in %(event)s") % {"event": latest.event},
    ]


def _further_facts(member: Member) -> list[str]:
    return [member.fide_id or member.national_id, member.email, member.phone]


def describe(members: Collection[Member], *, in_full: bool = False) -> dict[str, str]:
    """By id, such as "Harbour · 1900 · born 1999 · last in Winter Open". `in_full` adds an ID and the contacts."""
    latest = _latest(members)
    descriptions = {}
    for member in members:
        facts = _facts(member, latest[member.id])
        if in_full:
            facts += _further_facts(member)
        descriptions[member.id] = " · ".join(filter(None, facts))
    return descriptions


def namesakes_among(members: Iterable[Member]) -> list[list[Member]]:
    groups = defaultdict(list)
    for member in members:
        groups[parse(member.name).stems].append(member)
    return [group for group in groups.values() if len(group) > 1]


def _numbered(group: list[Member], marks: dict[str, str]) -> dict[str, str]:
    """Those whose marks are still alike are numbered, always in the same way."""
    if len(set(marks.values())) == len(group):
        return marks
    ordered = enumerate(sorted(marks), 1)
    return {id_: " · ".join(filter(None, (marks[id_], f"#{number}"))) for number, id_ in ordered}


def namesake_marks(members: Iterable[Member], *, brief: bool = False) -> dict[str, str]:
    """By id, for those who share a name with another of these: a description that no two of them have.

    A `brief` one is for a table that may be put up on a wall. It has the club or else the rating, and never the age.
    """
    groups = namesakes_among(members)
    latest = _latest([member for group in groups for member in group])
    marks: dict[str, str] = {}
    for group in groups:
        facts = {member.id: _facts(member, latest[member.id]) + _further_facts(member) for member in group}
        for count in (1, 2) if brief else (4, 5, 6, 7):
            own = {id_: " · ".join(filter(None, known[:count])) for id_, known in facts.items()}
            if len(set(own.values())) == len(group) and all(own.values()):
                break
        marks |= _numbered(group, own)
    return marks


def marked_names(members: Collection[Member]) -> dict[str, str]:
    """By id. Namesakes have their brief mark in brackets."""
    marks = namesake_marks(members, brief=True)
    return {each.id: f"{each.name} ({marks[each.id]})" if marks.get(each.id) else each.name for each in members}
