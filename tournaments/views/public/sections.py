"""A section's public pages: pairings, standings and crosstable, and the event's page over them."""

from typing import Any

from django.http import HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_safe

from tournaments.addresses import url_of
from tournaments.domain.prizes.winners import shows_prizes
from tournaments.domain.sign_ups.places import is_in_time, takes_entries
from tournaments.server.middleware import POLICY
from tournaments.snapshot import BYE, Snapshot
from tournaments.tables import teams
from tournaments.tables.pairings import pairings_by_name, pairings_table
from tournaments.tables.players import PlayerCells
from tournaments.tables.standings import figure_cells, places
from tournaments.tables.table import Table
from tournaments.text.names import spoken
from tournaments.views.public import rounds
from tournaments.views.public.access import is_private, public_section
from tournaments.views.public.live import BuiltPage, about_section, event_and_sections, serve_event
from tournaments.views.public.markup import ENTRY, Links, as_html
from tournaments.views.public.rounds import Chosen, chosen_round
from tournaments.views.public.standings import crosstable_context, standings_context, working_address
from tournaments.views.public.working import chosen_k

_LEADERS = 3


def frame(snapshot: Snapshot, tab: str = "") -> dict[str, Any]:
    """What public/section.html needs. `tab` is the route of the tab to mark."""
    return {
        "event": snapshot.event,
        "section": snapshot.section,
        "sections": list(snapshot.event.sections.all()),
        "tab": tab,
        "with_prizes": shows_prizes(snapshot),
        "structure": snapshot.structure,
        "live": rounds.is_live(snapshot),
        "progress": rounds.progress(snapshot),
        "schedule": rounds.schedule(snapshot),
        "next_round": rounds.next_round(snapshot),
    }


def _links(snapshot: Snapshot, chosen: Chosen) -> Links:
    return Links(
        player=url_of("public_player", snapshot.section, ENTRY),
        working=working_address("public_working", PlayerCells(snapshot), ENTRY, chosen),
        why=url_of("public_why", snapshot.section, ENTRY, round=chosen.number),
    )


def _preview(snapshot: Snapshot, table: Table) -> dict[str, Any]:
    """For a messenger: the files of this table, whose picture it shows."""
    key = "standings" if table.key == "ratings" else table.key
    return {"file_key": key, "picture": url_of("public_file", snapshot.section, key, "png", round=table.round_number)}


def _pairings(snapshot: Snapshot, chosen: Chosen, by_name: bool) -> BuiltPage:
    if not chosen.number:
        context = standings_context(PlayerCells(snapshot), chosen, _links(snapshot, chosen))
        return BuiltPage("public/standings.html", frame(snapshot, "public_pairings") | context | {"unpaired": True})
    table = (pairings_by_name if by_name else pairings_table)(snapshot, chosen.number, public=True)
    moves = rounds.moves(snapshot, chosen.number)
    boards, out = snapshot.boards[chosen.number], snapshot.sitting_out(chosen.number)
    context = {
        "table": table,
        "html": as_html(table, _links(snapshot, chosen), changed={move.entry for move in moves}),
        "chosen": chosen,
        "show": "names" if by_name else "",
        "rounds": range(1, snapshot.published + 1),
        "usual": snapshot.current,
        "moves": moves,
        "round_revision": snapshot.rounds[chosen.number].revision,
        "boards": len(boards),
        "matches": teams.by_match(teams.boards(snapshot, chosen.number, public=True)) if snapshot.teams else [],
        "open": sum(not board.result.final for board in boards),
        "byes": [(entry, spoken(snapshot.names[entry])) for entry, why in out.items() if why == BYE],
        "postponed": rounds.postponed_before(snapshot, chosen.number),
    }
    return BuiltPage("public/pairings.html", frame(snapshot, "public_pairings") | context | _preview(snapshot, table))


def _standings(snapshot: Snapshot, chosen: Chosen, show: str = "", k: int | None = None) -> BuiltPage:
    context = standings_context(PlayerCells(snapshot), chosen, _links(snapshot, chosen), show, k)
    return BuiltPage(
        "public/standings.html", frame(snapshot, "public_standings") | context | _preview(snapshot, context["table"])
    )


@about_section
def pairings(request: HttpRequest, snapshot: Snapshot) -> HttpResponseBase:
    key = chosen_round(request, snapshot, seating=True), request.GET.get("show") == "names"
    return serve_event(request, snapshot.event, key, lambda: _pairings(snapshot, *key))


@about_section
def standings(request: HttpRequest, snapshot: Snapshot) -> HttpResponseBase:
    show = request.GET.get("show", "")
    key = (
        chosen_round(request, snapshot),
        show if show in ("boards", "ratings", "schools") else "",
        chosen_k(request.GET),
    )
    return serve_event(request, snapshot.event, key, lambda: _standings(snapshot, *key))


@about_section
def crosstable(request: HttpRequest, snapshot: Snapshot) -> HttpResponseBase:
    chosen = chosen_round(request, snapshot)

    def page() -> BuiltPage:
        context = crosstable_context(PlayerCells(snapshot), chosen, _links(snapshot, chosen))
        context |= frame(snapshot, "public_crosstable") | _preview(snapshot, context["table"])
        return BuiltPage("public/standings.html", context)

    return serve_event(request, snapshot.event, chosen, page)


@about_section
def section_page(request: HttpRequest, snapshot: Snapshot) -> HttpResponseBase:
    """What matters now: the boards while a round is in play, and the standings once it is over."""
    chosen = chosen_round(request, snapshot, seating=True)
    seating = bool(snapshot.in_play or chosen.pinned or not snapshot.published)
    return serve_event(
        request,
        snapshot.event,
        chosen,
        lambda: _pairings(snapshot, chosen, False) if seating else _standings(snapshot, chosen),
    )


@about_section
def embed(request: HttpRequest, snapshot: Snapshot) -> HttpResponseBase:
    """The only page that another site may frame. It has nothing to press that changes anything."""
    chosen = chosen_round(request, snapshot)

    def page() -> BuiltPage:
        context = standings_context(PlayerCells(snapshot), chosen, _links(snapshot, chosen))
        return BuiltPage("public/embed.html", {"event": snapshot.event, "section": snapshot.section} | context)

    response = serve_event(request, snapshot.event, chosen, page)
    if not is_private(snapshot.event):
        response["Content-Security-Policy"] = f"{POLICY}; frame-ancestors *"
        response.xframe_options_exempt = True  # type: ignore[attr-defined]
    return response


@require_safe
def without_slash(request: HttpRequest, club: str, event: str, section: str, route: str) -> HttpResponseBase:
    query = request.GET.urlencode()
    return HttpResponseRedirect(
        url_of(route, public_section(request, club, event, section)) + "?" * bool(query) + query
    )


def _summary(snapshot: Snapshot) -> dict[str, Any]:
    people = PlayerCells(snapshot)
    columns = snapshot.standings().columns
    leading = places(people, snapshot.published)[:_LEADERS] if snapshot.published else []
    return {
        "section": snapshot.section,
        "progress": rounds.progress(snapshot),
        "next_round": rounds.next_round(snapshot),
        "leaders": [
            (place, people.names[place.entry], figure_cells(columns, place)[0].text)
            for place in leading
            if place.values[0] or 0 in place.withheld
        ],
    }


@require_safe
def event_page(request: HttpRequest, club: str, event: str) -> HttpResponseBase:
    shown, load = event_and_sections(request, club, event)
    in_time = is_in_time(shown)

    def page() -> BuiltPage:
        sections = load()
        context: dict[str, Any] = {"event": shown, "live": any(map(rounds.is_live, sections))}
        context["signing_up"] = in_time and any(map(takes_entries, sections))
        schedules = [rounds.schedule(snapshot) for snapshot in sections]
        if schedules and all(each == schedules[0] for each in schedules):  # Otherwise each section's page has its own.
            context["schedule"] = schedules[0]
        return BuiltPage("public/event.html", context | {"summaries": [_summary(snapshot) for snapshot in sections]})

    return serve_event(request, shown, in_time, page)
