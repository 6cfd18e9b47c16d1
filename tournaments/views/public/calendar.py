"""A club's calendar, on its page and as a feed."""

from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.http import require_safe

from tournaments.domain.calendar import as_icalendar, calendar_entries
from tournaments.models import Club
from tournaments.server import time_zones
from tournaments.server.middleware import BRIEFLY_SHARED
from tournaments.views.public.live import origin

_SHOWN = 8
_KEPT_IN_FEED = timedelta(days=365)  # What leaves a feed vanishes from its subscribers' calendars.


def calendar_context(club: Club, today: date) -> dict[str, Any]:
    """Return the next dates for the club's page."""
    upcoming = calendar_entries(club, today)
    dates = []
    # Without round times, the dates would only repeat the list of coming events.
    if any(fixture.what for fixture in upcoming):
        dates = upcoming[:_SHOWN]
    return {"dates": dates, "has_dates": bool(upcoming)}


@require_safe
def feed(request: HttpRequest, club: str) -> HttpResponse:
    shown = get_object_or_404(Club, slug=club)
    time_zones.activate(shown)
    dates = calendar_entries(shown, timezone.localdate() - _KEPT_IN_FEED)
    headers = {
        "Cache-Control": BRIEFLY_SHARED,
        "Content-Disposition": f'inline; filename="{shown.slug}.ics"',
    }
    calendar = as_icalendar(shown, dates, origin(request))
    return HttpResponse(calendar, "text/calendar; charset=utf-8", headers=headers)
