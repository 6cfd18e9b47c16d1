"""The hall screen. The page holds every table whole, and its script deals the rows into screenfuls."""

from collections.abc import Collection
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_safe

from tournaments.addresses import url_of
from tournaments.domain.courts import rounds_overlap
from tournaments.forms.hall import VIEWS
from tournaments.sheets import qr
from tournaments.snapshot import Snapshot
from tournaments.snapshot.public import load_public
from tournaments.tables.courts import next_matches
from tournaments.tables.hall import as_results
from tournaments.tables.knockout import bracket
from tournaments.tables.pairings import pairings_by_name, pairings_table
from tournaments.tables.standings import standings_table
from tournaments.tables.table import ColumnKind, Table
from tournaments.views.public import rounds
from tournaments.views.public.access import is_private, public_event
from tournaments.views.public.live import BuiltPage, serve_event
from tournaments.views.public.markup import as_html

_TIEBREAKS_SHOWN = 2


def _standings(snapshot: Snapshot) -> Table:
    if (
        snapshot.structure.has_bracket and snapshot.published and not snapshot.finished
    ):  # Who meets whom next says more than the places so far.
        return bracket(snapshot, public=True).only("match", "bracket", "stage", "first", "result", "second")
    table = standings_table(snapshot, public=True)
    if not snapshot.published:
        return table.only("title", "name", "rating")
    figures = [column.key for column in table.columns if column.kind is ColumnKind.TIEBREAK][:_TIEBREAKS_SHOWN]
    return table.only("rank", "title", "name", "points", *figures, "state")


def _by_name(snapshot: Snapshot) -> Table:
    if rounds_overlap(snapshot) and snapshot.in_play:
        return next_matches(snapshot, public=True)
    place = "court" if snapshot.event.courts else "board"
    return pairings_by_name(snapshot, snapshot.current, public=True).only("name", place, "colour", "opponent")


def _tables(snapshot: Snapshot, views: Collection[str]) -> list[Table]:
    """Of the chosen views, those that have something to say now; or else the first that was chosen."""
    if not snapshot.published:
        return [_standings(snapshot)]
    current = snapshot.current
    begun = any(board.result.final for board in snapshot.boards[current])
    timely = {"names": bool(snapshot.in_play), "results": begun, "standings": begun or not snapshot.in_play}
    builders = {
        "names": lambda: _by_name(snapshot),
        "results": lambda: as_results(pairings_table(snapshot, current, public=True)),
        "standings": lambda: _standings(snapshot),
    }
    chosen = [view for view in builders if view in views]
    return [builders[view]() for view in [view for view in chosen if timely[view]] or chosen[:1]]


def _slides(snapshot: Snapshot, views: Collection[str]) -> list[dict[str, Any]]:
    current = snapshot.current
    changed = {move.entry for move in rounds.moves(snapshot, current)} if snapshot.in_play else set()
    seating = f"{current}-{snapshot.rounds[current].revision}" if snapshot.in_play else ""
    return [
        {
            "section": snapshot.section,
            "table": table,
            "html": as_html(table, changed=changed if table.key != "standings" else ()),
            "seating": seating,
            "next_round": rounds.next_round(snapshot),
        }
        for table in _tables(snapshot, views)
        if table.rows
    ]


def _choice(request: HttpRequest, name: str) -> frozenset[str]:
    """Given as `name=a&name=b`, or as `name=a,b`."""
    return frozenset(part for value in request.GET.getlist(name) for part in value.split(","))


@require_safe
def hall(request: HttpRequest, club: str, event: str) -> HttpResponseBase:
    shown = public_event(request, club, event)
    slugs, views = _choice(request, "sections"), (_choice(request, "show") & VIEWS.keys()) or VIEWS.keys()

    def page() -> BuiltPage:
        everything = list(shown.sections.select_related("event__club"))  # All at the revision that is read now.
        sections = [section for section in everything if section.slug in slugs] or everything
        path = url_of("public_section", sections[0]) if len(sections) == 1 else url_of("public_event", shown)
        address = "" if is_private(shown) else qr.live_address(path)
        context = {
            "event": shown,
            "several": len(everything) > 1,
            "slides": [slide for section in sections for slide in _slides(load_public(section), views)],
            "address": address.partition("://")[2],
            "code": address and qr.data_uri(address),
        }
        return BuiltPage("public/hall.html", context)

    return serve_event(request, shown, (slugs, frozenset(views)), page)
