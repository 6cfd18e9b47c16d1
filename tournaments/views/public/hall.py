"""The hall screen. The page holds whole tables, and its script splits them into screens."""

from collections.abc import Collection
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_safe

from tournaments.addresses import url_of
from tournaments.domain.courts import rounds_overlap
from tournaments.forms.hall import VIEWS
from tournaments.models import Event, Section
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
    if snapshot.structure.has_bracket and snapshot.published and not snapshot.finished:
        # Who meets whom next says more than the places so far.
        matches = bracket(snapshot, public=True)
        return matches.only("match", "bracket", "stage", "first", "result", "second")
    table = standings_table(snapshot, public=True)
    if not snapshot.published:
        return table.only("title", "name", "rating")
    figures = [column.key for column in table.columns if column.kind is ColumnKind.TIEBREAK]
    return table.only("rank", "title", "name", "points", *figures[:_TIEBREAKS_SHOWN], "state")


def _by_name(snapshot: Snapshot) -> Table:
    if rounds_overlap(snapshot) and snapshot.in_play:
        return next_matches(snapshot, public=True)
    place = "court" if snapshot.event.courts else "board"
    table = pairings_by_name(snapshot, snapshot.current, public=True)
    return table.only("name", place, "colour", "opponent")


def _tables(snapshot: Snapshot, views: Collection[str]) -> list[Table]:
    """Return the tables of the chosen views that are relevant now, or else of the first chosen."""
    if not snapshot.published:
        return [_standings(snapshot)]
    current = snapshot.current
    begun = any(board.result.final for board in snapshot.boards[current])
    is_relevant = {
        "names": bool(snapshot.in_play),
        "results": begun,
        "standings": begun or not snapshot.in_play,
    }
    builders = {
        "names": lambda: _by_name(snapshot),
        "results": lambda: as_results(pairings_table(snapshot, current, public=True)),
        "standings": lambda: _standings(snapshot),
    }
    chosen = [view for view in builders if view in views]
    shown = [view for view in chosen if is_relevant[view]]
    if not shown:
        shown = chosen[:1]
    return [builders[view]() for view in shown]


def _slides(snapshot: Snapshot, views: Collection[str]) -> list[dict[str, Any]]:
    current = snapshot.current
    moved = set()
    seating = ""
    if snapshot.in_play:
        moved = {change.entry for change in rounds.seat_changes(snapshot, current)}
        seating = f"{current}-{snapshot.rounds[current].revision}"
    slides = []
    for table in _tables(snapshot, views):
        if not table.rows:
            continue
        changed = () if table.key == "standings" else moved
        slide = {
            "section": snapshot.section,
            "table": table,
            "html": as_html(table, changed=changed),
            "seating": seating,
            "next_round": rounds.next_round(snapshot),
        }
        slides.append(slide)
    return slides


def _query_values(request: HttpRequest, name: str) -> frozenset[str]:
    """Return a parameter's values, given as `name=a&name=b` or as `name=a,b`."""
    values = []
    for value in request.GET.getlist(name):
        values.extend(value.split(","))
    return frozenset(values)


def _qr_address(event: Event, sections: list[Section]) -> str:
    """Return the address for the screen's QR code. A private event has none."""
    if is_private(event):
        return ""
    if len(sections) == 1:
        return qr.live_address(url_of("public_section", sections[0]))
    return qr.live_address(url_of("public_event", event))


@require_safe
def hall(request: HttpRequest, club: str, event: str) -> HttpResponseBase:
    shown = public_event(request, club, event)
    slugs = _query_values(request, "sections")
    views = _query_values(request, "show").intersection(VIEWS)
    if not views:
        views = frozenset(VIEWS)

    def page() -> BuiltPage:
        # The event is fetched again, so that all sections are at the revision that is read now.
        all_sections = list(shown.sections.select_related("event__club"))
        sections = [section for section in all_sections if section.slug in slugs]
        if not sections:
            sections = all_sections
        slides = []
        for section in sections:
            slides.extend(_slides(load_public(section), views))
        address = _qr_address(shown, sections)
        context = {
            "event": shown,
            "several": len(all_sections) > 1,
            "slides": slides,
            "address": address.partition("://")[2],
            "code": qr.data_uri(address) if address else "",
        }
        return BuiltPage("public/hall.html", context)

    return serve_event(request, shown, (slugs, views), page)
