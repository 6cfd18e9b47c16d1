"""The home page, and a club's page of live, coming and past events."""

from collections import defaultdict
from datetime import date, timedelta

from django.db.models import OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments.addresses import url_of
from tournaments.domain.club.ledger import with_revisions
from tournaments.domain.club.season import listed_in_public
from tournaments.domain.event_status import Phase, event_status
from tournaments.domain.progress import SectionProgress, progress_of
from tournaments.models import Account, Change, Club, Event, Section
from tournaments.server import time_zones
from tournaments.site.page import PageContent
from tournaments.views.public.calendar import calendar_context
from tournaments.views.public.live import serve

DORMANT_AFTER = timedelta(days=30)  # An unfinished event that nobody touches for this long is over.


@require_safe
def home(request: HttpRequest) -> HttpResponseBase:
    clubs = list(Club.objects.order_by("name", "slug"))
    set_up = Account.objects.exists()
    if set_up and len(clubs) == 1:
        return redirect(url_of("public_club", clubs[0]))
    context = {"clubs": clubs, "set_up": set_up, "still": True}
    return serve(request, 0, None, lambda: PageContent("public/home.html", context))


def _progress_by_event(events: QuerySet[Event]) -> dict[str, list[SectionProgress]]:
    by_event = defaultdict(list)
    for progress in progress_of(Section.objects.filter(event__in=events).select_related("event")):
        by_event[progress.section.event_id].append(progress)
    return by_event


def _group(event: Event, phase: Phase, last_changed: date, today: date) -> str:
    dormant = (event.end or event.start) < today and today - last_changed > DORMANT_AFTER
    if phase is Phase.FINISHED or dormant:
        return "past"
    return "live" if phase is Phase.UNDER_WAY else "coming"


def _club_page(club: Club, today: date) -> PageContent:
    events = Event.objects.filter(club=club, visibility=Event.Visibility.PUBLIC)
    events = events.select_related("club")
    progress = _progress_by_event(events)
    changed_at = Subquery(Change.objects.filter(pk=OuterRef("revision")).values("at"))
    listed = defaultdict(list)
    for event in events.annotate(changed_at=changed_at).order_by("-start", "name", "slug"):
        status = event_status(progress[event.id], drafts=False)
        last_changed = event.start
        if event.changed_at:
            last_changed = timezone.localdate(event.changed_at)
        group = _group(event, status.phase, last_changed, today)
        listed[group].append({"event": event, "status": status.label})
    listed["coming"].reverse()
    headings = {"live": _("Live"), "coming": _("Coming"), "past": _("Past")}
    context = {
        **calendar_context(club, today),
        "club": club,
        "standing": listed_in_public(club),
        "groups": [(key, heading, listed[key]) for key, heading in headings.items() if listed[key]],
    }
    return PageContent("public/club.html", context)


@require_safe
def club_page(request: HttpRequest, club: str) -> HttpResponseBase:
    found = next(with_revisions(Club.objects.filter(slug=club)), None)
    if found is None:
        raise Http404
    shown, revision = found
    time_zones.activate(shown)
    today = timezone.localdate()
    cache_key = (shown.id, shown.name)
    return serve(request, f"{revision}-{today}", cache_key, lambda: _club_page(shown, today))
