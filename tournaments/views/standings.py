"""The director's Standings tab, and the working behind a player's tie-breaks."""

from django.http import Http404, HttpResponse

from tournaments.addresses import url_of
from tournaments.models import Section
from tournaments.site.markup import ENTRY, Links
from tournaments.site.rounds import chosen_round, progress
from tournaments.site.standings import crosstable_context, standings_context, working_address
from tournaments.site.working import FigureQuery, chosen_k, working_context
from tournaments.snapshot import load_snapshot
from tournaments.tables.players import PlayerCells
from tournaments.views.common.directs import DirectorRequest, directs
from tournaments.views.common.rendering import section_page
from tournaments.views.public.live import is_up_to_date, no_news


@directs("GET")
def standings(request: DirectorRequest, section: Section) -> HttpResponse:
    if is_up_to_date(request, section.event.revision):
        return no_news()
    snapshot = load_snapshot(section)
    people = PlayerCells(snapshot)
    chosen = chosen_round(request.GET, snapshot)
    show = request.GET.get("show", "")
    order_by_hand = ""
    if chosen.number == snapshot.published:
        order_by_hand = url_of("order_by_hand", section, entry=ENTRY)
    links = Links(
        player=url_of("player", snapshot.event, ENTRY),
        working=working_address("working", people, ENTRY, chosen),
        order_by_hand=order_by_hand,
    )
    if show == "crosstable":
        context = crosstable_context(people, chosen, links)
    else:
        context = standings_context(people, chosen, links, show, chosen_k(request.GET))
    context |= {"revision": snapshot.event.revision, "path": request.path, "progress": progress(snapshot)}
    table_key = context["table"].key
    context["sheet"] = "standings" if table_key == "ratings" else table_key
    if "since" in request.GET:  # A poll must not use up the messages that wait for the next page.
        context["messages"] = ()
    return section_page(request, snapshot, "standings", "standings/manage.html", context)


@directs("GET")
def working(request: DirectorRequest, section: Section, player: str) -> HttpResponse:
    snapshot = load_snapshot(section)
    if player not in snapshot.numbers:
        raise Http404
    chosen = chosen_round(request.GET, snapshot)
    context = working_context(PlayerCells(snapshot), player, chosen.number, FigureQuery.read(request.GET))
    context |= {"chosen": chosen, "path": request.path, "messages": ()}
    return section_page(request, snapshot, "standings", "standings/working.html", context)
