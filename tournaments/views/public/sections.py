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
from tournaments.tables.standings import Place, figure_cells, places
from tournaments.tables.table import Table
from tournaments.text.names import spoken
from tournaments.views.public import rounds
from tournaments.views.public.access import is_private, public_section
from tournaments.views.public.live import BuiltPage, about_section, event_and_sections, serve_event
from tournaments.views.public.markup import ENTRY, Links, as_html
from tournaments.views.public.rounds import ChosenRound, chosen_round
from tournaments.views.public.standings import crosstable_context, standings_context, working_address
from tournaments.views.public.working import chosen_k

_LEADERS = 3


def frame(snapshot: Snapshot, tab: str = "") -> dict[str, Any]:
    """Return the context of public/section.html. `tab` is the URL name of the active tab."""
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


def _links(snapshot: Snapshot, chosen: ChosenRound) -> Links:
    return Links(
        player=url_of("public_player", snapshot.section, ENTRY),
        working=working_address("public_working", PlayerCells(snapshot), ENTRY, chosen),
        why=url_of("public_why", snapshot.section, ENTRY, round=chosen.number),
    )


def _preview(snapshot: Snapshot, table: Table) -> dict[str, Any]:
    """Return the context for the table's downloads and for its picture in link previews."""
    key = "standings" if table.key == "ratings" else table.key
    picture = url_of("public_file", snapshot.section, key, "png", round=table.round_number)
    return {"file_key": key, "picture": picture}


def _pairings(snapshot: Snapshot, chosen: ChosenRound, by_name: bool) -> BuiltPage:
    context = frame(snapshot, "public_pairings")
    links = _links(snapshot, chosen)
    if not chosen.number:
        context |= standings_context(PlayerCells(snapshot), chosen, links)
        context["unpaired"] = True
        return BuiltPage("public/standings.html", context)

    if by_name:
        table = pairings_by_name(snapshot, chosen.number, public=True)
    else:
        table = pairings_table(snapshot, chosen.number, public=True)
    matches = []
    if snapshot.teams:
        matches = teams.by_match(teams.boards(snapshot, chosen.number, public=True))
    byes = []
    for entry, reason in snapshot.sitting_out(chosen.number).items():
        if reason == BYE:
            byes.append((entry, spoken(snapshot.names[entry])))
    changes = rounds.seat_changes(snapshot, chosen.number)
    boards = snapshot.boards[chosen.number]
    context |= {
        "table": table,
        "html": as_html(table, links, changed={change.entry for change in changes}),
        "chosen": chosen,
        "show": "names" if by_name else "",
        "rounds": range(1, snapshot.published + 1),
        "usual": snapshot.current,
        "moves": changes,
        "round_revision": snapshot.rounds[chosen.number].revision,
        "boards": len(boards),
        "matches": matches,
        "open": sum(not board.result.final for board in boards),
        "byes": byes,
        "postponed": rounds.postponed_before(snapshot, chosen.number),
    }
    context |= _preview(snapshot, table)
    return BuiltPage("public/pairings.html", context)


def _standings(snapshot: Snapshot, chosen: ChosenRound, show: str = "", k: int | None = None) -> BuiltPage:
    context = frame(snapshot, "public_standings")
    context |= standings_context(PlayerCells(snapshot), chosen, _links(snapshot, chosen), show, k)
    context |= _preview(snapshot, context["table"])
    return BuiltPage("public/standings.html", context)


@about_section
def pairings(request: HttpRequest, snapshot: Snapshot) -> HttpResponseBase:
    chosen = chosen_round(request, snapshot, seating=True)
    by_name = request.GET.get("show") == "names"
    key = (chosen, by_name)
    return serve_event(request, snapshot.event, key, lambda: _pairings(snapshot, *key))


@about_section
def standings(request: HttpRequest, snapshot: Snapshot) -> HttpResponseBase:
    show = request.GET.get("show", "")
    if show not in ("boards", "ratings", "schools"):
        show = ""
    key = (chosen_round(request, snapshot), show, chosen_k(request.GET))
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
    """Show the pairings while a round is in play, and the standings once it is over."""
    chosen = chosen_round(request, snapshot, seating=True)

    def page() -> BuiltPage:
        if snapshot.in_play or chosen.pinned or not snapshot.published:
            return _pairings(snapshot, chosen, by_name=False)
        return _standings(snapshot, chosen)

    return serve_event(request, snapshot.event, chosen, page)


@about_section
def embed(request: HttpRequest, snapshot: Snapshot) -> HttpResponseBase:
    """Show read-only standings. This is the only page that another site may put in a frame."""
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
    """Redirect a URL with a trailing slash to the same URL without it."""
    url = url_of(route, public_section(request, club, event, section))
    if query := request.GET.urlencode():
        url += f"?{query}"
    return HttpResponseRedirect(url)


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


@require_safe
def event_page(request: HttpRequest, club: str, event: str) -> HttpResponseBase:
    shown, load = event_and_sections(request, club, event)
    in_time = is_in_time(shown)

    def page() -> BuiltPage:
        sections = load()
        context: dict[str, Any] = {
            "event": shown,
            "live": any(map(rounds.is_live, sections)),
            "signing_up": in_time and any(map(takes_entries, sections)),
            "summaries": [_summary(snapshot) for snapshot in sections],
        }
        # Where the schedules differ, each section's page shows its own.
        schedules = [rounds.schedule(snapshot) for snapshot in sections]
        if schedules and all(each == schedules[0] for each in schedules):
            context["schedule"] = schedules[0]
        return BuiltPage("public/event.html", context)

    return serve_event(request, shown, in_time, page)
