"""An event's public page, over its sections."""

from collections.abc import Sequence
from typing import Any

from django.http import QueryDict

from tournaments.domain.sign_ups.places import is_in_time, takes_entries
from tournaments.models import Event
from tournaments.site import rounds
from tournaments.site.page import PageContent
from tournaments.snapshot import Snapshot
from tournaments.tables.players import PlayerCells
from tournaments.tables.standings import Place, figure_cells, places

_LEADERS = 3


def _leaders(snapshot: Snapshot) -> list[tuple[Place, str, str]]:
    """Return the place, name and score of the first few players who have scored."""
    if not snapshot.published:
        return []
    players = PlayerCells(snapshot)
    columns = snapshot.standings().columns
    leaders = []
    for place in places(players, snapshot.published)[:_LEADERS]:
        if place.values[0] or 0 in place.withheld:
            score = figure_cells(columns, place)[0].text
            leaders.append((place, players.names[place.entry], score))
    return leaders


def _summary(snapshot: Snapshot) -> dict[str, Any]:
    return {
        "section": snapshot.section,
        "progress": rounds.progress(snapshot),
        "next_round": rounds.next_round(snapshot),
        "leaders": _leaders(snapshot),
    }


def event_page(event: Event, sections: Sequence[Snapshot], _query: QueryDict) -> PageContent:
    context: dict[str, Any] = {
        "event": event,
        "live": any(map(rounds.is_live, sections)),
        "signing_up": is_in_time(event) and any(map(takes_entries, sections)),
        "summaries": [_summary(snapshot) for snapshot in sections],
    }
    # Where the schedules differ, each section's page shows its own.
    schedules = [rounds.schedule(snapshot) for snapshot in sections]
    if schedules and all(each == schedules[0] for each in schedules):
        context["schedule"] = schedules[0]
    return PageContent("public/event.html", context)
