"""The director's side of the public pages: the Standings tab, and the dialog for sharing and the hall screen."""

from django.http import Http404, HttpResponse
from django.utils import timezone
from django.utils.html import format_html

from tournaments import snapshot
from tournaments.actions.events import edit_event
from tournaments.addresses import url_of
from tournaments.forms.hall import VIEWS, HallForm
from tournaments.models import Section
from tournaments.sheets import qr
from tournaments.tables.people import People
from tournaments.views.access import Request, author, directs
from tournaments.views.pages import form_dialog, posted, section_page
from tournaments.views.public.access import is_private
from tournaments.views.public.live import is_up_to_date, no_news, origin
from tournaments.views.public.markup import ENTRY, Links
from tournaments.views.public.ranking import crosstable_context, standings_context, working_address
from tournaments.views.public.rounds import chosen_round, progress
from tournaments.views.public.working import Question, chosen_k, working_context
from tournaments.views.replies import done


@directs("GET")
def standings(request: Request, section: Section) -> HttpResponse:
    if is_up_to_date(request, section.event.revision):
        return no_news()
    now = snapshot.load(section)
    people, chosen, show = People(now), chosen_round(request, now), request.GET.get("show")
    links = Links(
        player=url_of("player", now.event, ENTRY),
        working=working_address("working", people, ENTRY, chosen),
        order_by_hand=url_of("order_by_hand", section, entry=ENTRY) if chosen.number == now.published else "",
    )
    if show == "crosstable":
        context = crosstable_context(people, chosen, links)
    else:
        context = standings_context(people, chosen, links, show or "", chosen_k(request.GET))
    context |= {"revision": now.event.revision, "path": request.path, "progress": progress(now)}
    context["sheet"] = "standings" if context["table"].key == "ratings" else context["table"].key
    if "since" in request.GET:  # A poll must not use up the messages that wait for the next page.
        context["messages"] = ()
    return section_page(request, now, "standings", "public/manage_standings.html", context)


@directs("GET")
def working(request: Request, section: Section, player: str) -> HttpResponse:
    now = snapshot.load(section)
    if player not in now.numbers:
        raise Http404
    chosen = chosen_round(request, now)
    context = working_context(People(now), player, chosen.number, Question.read(request.GET))
    context |= {"chosen": chosen, "path": request.path, "messages": ()}
    return section_page(request, now, "standings", "public/manage_working.html", context)


@directs("GET", "POST")
def share(request: Request, section: Section) -> HttpResponse:
    event, path = section.event, url_of("public_section", section)
    counting = event.countdown_to if event.countdown_to and event.countdown_to > timezone.now() else None
    form = HallForm(posted(request), initial={"announcement": event.announcement, "counting": counting})
    reachable = "" if is_private(event) else qr.live_address(path)
    embedded = origin(request) + url_of("public_embed", section)
    return form_dialog(
        request,
        form,
        lambda valid: done(request, edit_event(event, author(request), valid.changes)),
        "public/share.html",
        event=event,
        section=section,
        sections=list(event.sections.all()),
        views=VIEWS.items(),
        private=is_private(event),
        link=origin(request) + path,
        code=reachable and qr.data_uri(reachable),
        snippet=format_html('<iframe src="{}" title="{}" width="100%" height="600"></iframe>', embedded, event.name),
        counting=counting,
    )
