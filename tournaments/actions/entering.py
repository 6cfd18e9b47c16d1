"""From entrants to rows: the member that each one is, their entries, and a team's roster."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions.journal import EventJournal
from tournaments.club.entrants import may_be_one
from tournaments.models import (
    Entry,
    Member,
    Section,
    TeamPlayer,
)
from tournaments.models.batches import chunks
from tournaments.text import fold

ENTRY_DETAILS = ("rating", "title", "club", "team", "grade")
MEMBER_DETAILS = (*Member.PERSONAL, "masked")
MAX_ROSTER = 200


@dataclass(frozen=True)
class Entrant:
    """Someone to be entered. Only the name is needed."""

    name: str
    rating: int | None = None
    club: str = ""
    title: str = ""
    team: str = ""
    grade: str = ""
    sex: str = ""
    federation: str = ""
    fide_id: str = ""
    national_id: str = ""
    birth: str = ""
    email: str = ""
    phone: str = ""
    expires: date | None = None
    masked: bool = False
    section: str = ""
    member: str = ""  # The id of the member who is meant, where one was chosen.
    byes: tuple[int, ...] = ()  # Rounds with a requested half-point bye.
    roster: tuple["Entrant", ...] = ()  # A team's players, in board order.
    extra: dict[str, Any] = field(default_factory=dict)  # Further columns of the entry, such as its seed.


def details_of(entrant: Entrant) -> dict[str, Any]:
    return {name: value for name in MEMBER_DETAILS if (value := getattr(entrant, name))}


def news_of(entrant: Entrant, member: Member) -> dict[str, Any]:
    """A year alone is no news to a full date. A later rating is none either: it would rewrite their club rating."""
    news = {name: value for name, value in details_of(entrant).items() if value != getattr(member, name)}
    if member.birth.startswith(entrant.birth):
        news.pop("birth", None)
    return news


def _members_for(journal: EventJournal, entrants: Sequence[Entrant], *, teams: bool = False) -> list[Member]:
    """The club's one member of that name where nothing speaks against it and they are not entered yet, or a new one."""
    keys = [fold(entrant.name) for entrant in entrants]
    entered = Entry.objects.filter(section__event=journal.event).values("member")
    on_rosters = TeamPlayer.objects.filter(entry__section__event=journal.event).values("member")
    others = Member.objects.filter(club=journal.event.club_id, is_team=teams).exclude(pk__in=entered)
    others = others.exclude(pk__in=on_rosters)
    known = defaultdict(list)
    for some in chunks(sorted(set(keys))):
        for member in others.filter(sort_key__in=some):
            known[member.sort_key].append(member)
    free = others.filter(erased=False)
    chosen = free.in_bulk([entrant.member for entrant in entrants if entrant.member])
    for namesakes in known.values():
        namesakes[:] = [member for member in namesakes if member.id not in chosen]
    members, new, learnt = [], [], {}
    for key, entrant in zip(keys, entrants, strict=True):
        meant = chosen.pop(entrant.member, None)
        matches = [meant] if meant else [member for member in known[key] if may_be_one(entrant, member)]
        if len(matches) == 1:
            member = matches[0]
            if not meant:
                known[key].remove(member)
            if news := news_of(entrant, member):
                learnt[member.id] = news
        else:
            details = details_of(entrant)
            member = Member(club_id=journal.event.club_id, name=entrant.name, sort_key=key, is_team=teams, **details)
            new.append(member)
        members.append(member)
    journal.create(*new)
    journal.update_all(Member, learnt)
    return members


def next_arrival(journal: EventJournal) -> int:
    last: int | None = Entry.ever.filter(section__event=journal.event).aggregate(last=Max("arrival"))["last"]
    return (last or 0) + 1


def mean_rating(roster: Sequence[int | None], boards: int) -> int | None:
    """A team's rating: that of the rated players among those whom its roster puts on the boards."""
    rated = [rating for rating in roster[:boards] if rating]
    return (2 * sum(rated) + len(rated)) // (2 * len(rated)) if rated else None


def write_rosters(journal: EventJournal, additions: Sequence[tuple[Entry, Sequence[Entrant]]]) -> None:
    """Each team's new players go after those that it has."""
    members = iter(_members_for(journal, [player for _entry, players in additions for player in players]))
    rows = []
    for entry, players in additions:
        places = list(TeamPlayer.objects.filter(entry=entry.id).values_list("position", flat=True))
        if len(places) + len(players) > MAX_ROSTER:
            text = _("%(team)s would have more than the %(limit)s players that a roster can hold.")
            raise Refusal(text % {"team": entry.name, "limit": MAX_ROSTER})
        rows += [
            TeamPlayer(entry_id=entry.id, member=next(members), position=place, rating=each.rating, title=each.title)
            for place, each in enumerate(players, max(places, default=0) + 1)
        ]
    journal.create(*rows)


def write_entries(journal: EventJournal, section: Section, entrants: Sequence[Entrant]) -> list[Entry]:
    if boards := section.team_boards:
        entrants = [
            replace(team, rating=team.rating or mean_rating([each.rating for each in team.roster], boards))
            for team in entrants
        ]
    people = zip(entrants, _members_for(journal, entrants, teams=bool(boards)), strict=True)
    entries = [
        Entry(
            section=section,
            member=member,
            name=entrant.name,
            sort_key=fold(entrant.name),
            arrival=arrival,
            **{name: getattr(entrant, name) for name in ENTRY_DETAILS},
            **entrant.extra,
        )
        for arrival, (entrant, member) in enumerate(people, next_arrival(journal))
    ]
    journal.create(*entries)
    if boards:
        write_rosters(
            journal, [(entry, team.roster) for entry, team in zip(entries, entrants, strict=True) if team.roster]
        )
    return entries
