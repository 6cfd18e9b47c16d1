"""A section's public pages: pairings, standings and crosstable, and the event's page over them."""

from typing import Any

from django.http import HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_safe

from tournaments import tables
from tournaments.addresses import url_of
from tournaments.middleware import POLICY
from tournaments.prizes.winners import shows_prizes
from tournaments.sign_up.places import is_in_time, takes_entries
from tournaments.snapshot import BYE, Snapshot
from tournaments.tables import teams
from tournaments.tables.people import People
from tournaments.tables.ranking import figure_cells, places
from tournaments.text import spoken
from tournaments.views.public import rounds
from tournaments.views.public.access import is_private, public_section
from tournaments.views.public.live import Page, about_section, event_and_sections, serve_event
from tournaments.views.public.markup import ENTRY, Links, as_html
from tournaments.views.public.ranking import crosstable_context, standings_context, working_address
from tournaments.views.public.rounds import Chosen, chosen_round
from tournaments.views.public.working import chosen_k

_LEADERS = 3


def frame(now: Snapshot, tab: str = "") -> dict[str, Any]:
    """What public/section.html needs. `tab` is the route of the tab to mark."""
    return {
        "event": now.event,
        "section": now.section,
        "sections": list(now.event.sections.all()),
        "tab": tab,
        "with_prizes": shows_prizes(now),
        "scheduled": now.round_robin,
        "knockout": now.knockout,
        "live": rounds.is_live(now),
        "progress": rounds.progress(now),
        "schedule": rounds.schedule(now),
        "next_round": rounds.next_round(now),
    }


def _links(now: Snapshot, chosen: Chosen) -> Links:
    return Links(
        player=url_of("public_player", now.section, ENTRY),
        working=working_address("public_working", People(now), ENTRY, chosen),
        why=url_of("public_why", now.section, ENTRY, round=chosen.number),
    )


def _preview(now: Snapshot, table: tables.Table) -> dict[str, Any]:
    """For a messenger: the files of this table, whose picture it shows."""
    key = "standings" if table.key == "ratings" else table.key
    return {"file_key": key, "picture": url_of("public_file", now.section, key, "png", round=table.round_number)}


def _pairings(now: Snapshot, chosen: Chosen, by_name: bool) -> Page:
    if not chosen.number:
        context = standings_context(People(now), chosen, _links(now, chosen))
        return Page("public/standings.html", frame(now, "public_pairings") | context | {"unpaired": True})
    table = (tables.pairings_by_name if by_name else tables.pairings)(now, chosen.number, public=True)
    moves = rounds.moves(now, chosen.number)
    boards, out = now.boards[chosen.number], now.sitting_out(chosen.number)
    context = {
        "table": table,
        "html": as_html(table, _links(now, chosen), changed={move.entry for move in moves}),
        "chosen": chosen,
        "show": "names" if by_name else "",
        "rounds": range(1, now.published + 1),
        "usual": now.current,
        "moves": moves,
        "round_revision": now.rounds[chosen.number].revision,
        "boards": len(boards),
        "matches": teams.by_match(teams.boards(now, chosen.number, public=True)) if now.teams else [],
        "open": sum(not board.result.final for board in boards),
        "byes": [(entry, spoken(now.names[entry])) for entry, why in out.items() if why == BYE],
        "postponed": rounds.postponed_before(now, chosen.number),
    }
    return Page("public/pairings.html", frame(now, "public_pairings") | context | _preview(now, table))


def _standings(now: Snapshot, chosen: Chosen, show: str = "", k: int | None = None) -> Page:
    context = standings_context(People(now), chosen, _links(now, chosen), show, k)
    return Page("public/standings.html", frame(now, "public_standings") | context | _preview(now, context["table"]))


@about_section
def pairings(request: HttpRequest, now: Snapshot) -> HttpResponseBase:
    key = chosen_round(request, now, seating=True), request.GET.get("show") == "names"
    return serve_event(request, now.event, key, lambda: _pairings(now, *key))


@about_section
def standings(request: HttpRequest, now: Snapshot) -> HttpResponseBase:
    show = request.GET.get("show", "")
    key = chosen_round(request, now), show if show in ("boards", "ratings", "schools") else "", chosen_k(request.GET)
    return serve_event(request, now.event, key, lambda: _standings(now, *key))


@about_section
def crosstable(request: HttpRequest, now: Snapshot) -> HttpResponseBase:
    chosen = chosen_round(request, now)

    def page() -> Page:
        context = crosstable_context(People(now), chosen, _links(now, chosen))
        context |= frame(now, "public_crosstable") | _preview(now, context["table"])
        return Page("public/standings.html", context)

    return serve_event(request, now.event, chosen, page)


@about_section
def section_page(request: HttpRequest, now: Snapshot) -> HttpResponseBase:
    """What matters now: the boards while a round is in play, and the standings once it is over."""
    chosen = chosen_round(request, now, seating=True)
    seating = bool(now.in_play or chosen.pinned or not now.published)
    return serve_event(
        request, now.event, chosen, lambda: _pairings(now, chosen, False) if seating else _standings(now, chosen)
    )


@about_section
def embed(request: HttpRequest, now: Snapshot) -> HttpResponseBase:
    """The only page that another site may frame. It has nothing to press that changes anything."""
    chosen = chosen_round(request, now)

    def page() -> Page:
        context = standings_context(People(now), chosen, _links(now, chosen))
        return Page("public/embed.html", {"event": now.event, "section": now.section} | context)

    response = serve_event(request, now.event, chosen, page)
    if not is_private(now.event):
        response["Content-Security-Policy"] = f"{POLICY}; frame-ancestors *"
        response.xframe_options_exempt = True  # type: ignore[attr-defined]
    return response


@require_safe
def without_slash(request: HttpRequest, club: str, event: str, section: str, route: str) -> HttpResponseBase:
    query = request.GET.urlencode()
    return HttpResponseRedirect(
        url_of(route, public_section(request, club, event, section)) + "?" * bool(query) + query
    )


def _summary(now: Snapshot) -> dict[str, Any]:
    people = People(now)
    columns = now.standings().columns
    leading = places(people, now.published)[:_LEADERS] if now.published else []
    return {
        "section": now.section,
        "progress": rounds.progress(now),
        "next_round": rounds.next_round(now),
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

    def page() -> Page:
        sections = load()
        context: dict[str, Any] = {"event": shown, "live": any(map(rounds.is_live, sections))}
        context["signing_up"] = in_time and any(map(takes_entries, sections))
        schedules = [rounds.schedule(now) for now in sections]
        if schedules and all(each == schedules[0] for each in schedules):  # Otherwise each section's page has its own.
            context["schedule"] = schedules[0]
        return Page("public/event.html", context | {"summaries": [_summary(now) for now in sections]})

    return serve_event(request, shown, in_time, page)
