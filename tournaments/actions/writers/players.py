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
    Member,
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
    if not rated:
        return None
    return (2 * sum(rated) + len(rated)) // (2 * len(rated))  # A half is rounded up.


def write_rosters(journal: EventJournal, additions: Sequence[tuple[Entry, Sequence[Entrant]]]) -> None:
    """Each team's new players go after those that it has."""
    everyone = []
    for entry, players in additions:
        everyone += [replace(player, team=entry.name) for player in players]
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


def _create_entries(
    journal: EventJournal, section: Section, entrants: Sequence[Entrant], members: Sequence[Member]
) -> list[Entry]:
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
    return entries


def _write_teams(journal: EventJournal, section: Section, entrants: Sequence[Entrant], boards: int) -> list[Entry]:
    teams = []
    for team in entrants:
        ratings = [player.rating for player in team.roster]
        teams.append(replace(team, rating=team.rating or mean_rating(ratings, boards)))
    entries = _create_entries(journal, section, teams, team_members_for(journal, teams))
    rosters = [(entry, team.roster) for entry, team in zip(entries, teams, strict=True) if team.roster]
    write_rosters(journal, rosters)
    return entries


def write_entries(journal: EventJournal, section: Section, entrants: Sequence[Entrant]) -> list[Entry]:
    """Create an entry for each entrant, with its member if that is new, and a team's roster."""
    if section.team_boards:
        return _write_teams(journal, section, entrants, section.team_boards)
    return _create_entries(journal, section, entrants, members_for(journal, entrants))
