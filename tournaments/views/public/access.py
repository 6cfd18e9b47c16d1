"""Who may see what without signing in, and who may keep a copy of it."""

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from tournaments.addresses import at_public_address
from tournaments.models import Event, Section
from tournaments.server import time_zones
from tournaments.server.middleware import BRIEFLY_SHARED, NEVER_STORED
from tournaments.views.common.directs import is_staff_of


def is_private(event: Event) -> bool:
    return event.visibility == Event.Visibility.PRIVATE


def admit(request: HttpRequest, event: Event) -> None:
    """A private event exists only for its club's staff. For any other the session is not read."""
    if event.removed or (is_private(event) and not is_staff_of(request, event.club)):
        raise Http404
    time_zones.activate(event.club)


def public_event(request: HttpRequest, club: str, event: str) -> Event:
    """With its club, in one query."""
    found = get_object_or_404(Event.objects.select_related("club"), at_public_address(club, event))
    admit(request, found)
    return found


def public_section(request: HttpRequest, club: str, event: str, section: str) -> Section:
    """With its event and club, in one query."""
    sections = Section.objects.select_related("event__club")
    found = get_object_or_404(sections, at_public_address(club, event, "event__"), slug=section)
    admit(request, found.event)
    return found


def restrict(response: HttpResponseBase, event: Event) -> None:
    """A proxy may share a copy for a moment, unless it is private. Only a listed event is for search engines."""
    response["Cache-Control"] = NEVER_STORED if is_private(event) else BRIEFLY_SHARED
    if event.visibility != Event.Visibility.PUBLIC:
        response["X-Robots-Tag"] = "noindex"
