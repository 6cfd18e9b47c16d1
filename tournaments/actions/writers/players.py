"""From entrants to rows: their entries, and a team's roster."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Max
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions.journal import EventJournal
from tournaments.actions.writers.people import members_for, team_members_for
from tournaments.models import (
    Entry,
    Section,
    TeamPlayer,
)
from tournaments.people.entrant import ENTRY_DETAILS, Entrant
from tournaments.people.names import sort_key

MAX_ROSTER = 200


def next_arrival(journal: EventJournal) -> int:
    last: int | None = Entry.ever.filter(section__event=journal.event).aggregate(last=Max("arrival"))["last"]
    return (last or 0) + 1


def mean_rating(roster: Sequence[int | None], boards: int) -> int | None:
    """A team's rating: that of the rated players among those whom its roster puts on the boards."""
    rated = [rating for rating in roster[:boards] if rating]
    return (2 * sum(rated) + len(rated)) // (2 * len(rated)) if rated else None


def write_rosters(journal: EventJournal, additions: Sequence[tuple[Entry, Sequence[Entrant]]]) -> None:
    """Each team's new players go after those that it has."""
    everyone = [replace(player, team=entry.name) for entry, players in additions for player in players]
    members = iter(members_for(journal, everyone))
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
    members = team_members_for(journal, entrants) if boards else members_for(journal, entrants)
    people = zip(entrants, members, strict=True)
    entries = [
        Entry(
            section=section,
            member=member,
            name=entrant.name,
            sort_key=sort_key(entrant.name),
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
