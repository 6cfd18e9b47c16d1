"""The views of an event's public pages. They fetch and authorise; the functions in `site/` make the pages."""

from collections.abc import Callable, Sequence

from django.http import HttpRequest, HttpResponseRedirect, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from tournaments.addresses import url_of
from tournaments.models import Event, Section
from tournaments.server.middleware import POLICY
from tournaments.site import sections
from tournaments.site.page import PageContent
from tournaments.snapshot.public import PublicSnapshot, load_all_public, load_public
from tournaments.views.common.directs import View
from tournaments.views.public.access import is_private, public_event, public_section
from tournaments.views.public.live import is_up_to_date, serve_event

EventPage = Callable[[Event, Sequence[PublicSnapshot], QueryDict], PageContent]
SectionPage = Callable[[PublicSnapshot, QueryDict], PageContent]
PlayerPage = Callable[[PublicSnapshot, QueryDict, str], PageContent]


def event_view(page: EventPage) -> View:
    @require_safe
    def view(request: HttpRequest, club: str, event: str) -> HttpResponseBase:
        found = public_event(request, club, event)
        return serve_event(request, found, lambda: page(found, load_all_public(found), request.GET))

    return view


def section_view(page: SectionPage) -> View:
    @require_safe
    def view(request: HttpRequest, club: str, event: str, section: str) -> HttpResponseBase:
        found = public_section(request, club, event, section)
        return serve_event(request, found.event, lambda: page(load_public(found), request.GET))

    return view


def _to_new_section(section: Section, entry: str) -> HttpResponseBase:
    others = Section.objects.filter(event=section.event).exclude(pk=section.id).select_related("event__club")
    new_section = get_object_or_404(others, entries=entry, entries__removed=False)
    return HttpResponseRedirect(url_of("public_player", new_section, entry))


def player_view(page: PlayerPage) -> View:
    """It redirects if the player has moved to another section."""

    @require_safe
    def view(request: HttpRequest, club: str, event: str, section: str, entry: str) -> HttpResponseBase:
        found = public_section(request, club, event, section)
        if not is_up_to_date(request, found.event.revision) and entry not in load_public(found).numbers:
            return _to_new_section(found, entry)
        return serve_event(request, found.event, lambda: page(load_public(found), request.GET, entry))

    return view


@require_safe
def embed(request: HttpRequest, club: str, event: str, section: str) -> HttpResponseBase:
    """The only page that another site may put in a frame."""
    found = public_section(request, club, event, section)
    response = serve_event(request, found.event, lambda: sections.embed(load_public(found), request.GET))
    if not is_private(found.event):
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
