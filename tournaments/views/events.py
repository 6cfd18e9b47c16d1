"""The list of events, and making one."""

from itertools import groupby

from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.actions import demo
from tournaments.actions import events as actions
from tournaments.actions.club import clubs
from tournaments.actions.journal import Repeated
from tournaments.addresses import url_of
from tournaments.domain.event_status import event_status
from tournaments.domain.progress import progress_of
from tournaments.exchange.entrants import entrant_of
from tournaments.exchange.list_plan import needs_preview
from tournaments.forms.events import USUAL_KIND, ClubForm, NewEventForm
from tournaments.forms.players import line_errors
from tournaments.models import Change, Club, Event, Section, Staff
from tournaments.rules.event_kinds import KINDS, on_offer
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.frames import form_dialog, posted, submitted
from tournaments.views.hints import suggest_rounds
from tournaments.views.players.listing import preview_list


@directs("GET")
def events(request: DirectorRequest) -> HttpResponse:
    posts = Club.objects.filter(staff__account=request.user).annotate(role=F("staff__role"))
    own = sorted(posts, key=lambda club: (club.slug == demo.SLUG, club.name))
    sections = Section.objects.filter(event__club__in=own, event__removed=False).select_related("event__club")
    listed = progress_of(sections.order_by("-event__start", "-event__revision", "event", "position"))
    directed = list(Club.objects.filter(staff__in=request.user.posts.exclude(role=Staff.Role.HELPER)))
    grouped = []
    for event, group in groupby(listed, lambda stage: stage.section.event):
        own_stages = list(group)
        grouped.append((event, own_stages, event_status(own_stages, drafts=event.club in directed)))
    removals = Change.objects.filter(club__in=directed, kind="event removed", undone_by=None, event__removed=True)
    context = {
        "club": next((club for club in own if club in directed), None),
        "directed": directed,
        "clubs": [(club, [item for item in grouped if item[0].club_id == club.id]) for club in own],
        "removals": removals.select_related("event").defer("payload").order_by("-id")[:20],
    }
    return render(request, "events/list.html", context)


def _last_time_controls(club: Club) -> dict[str, str]:
    """For each kind, that of the club's latest event of that kind."""
    sections = Section.objects.filter(event__club=club, event__removed=False, parent=None)
    latest_last = sections.order_by("event__start", "event__revision", "-position")
    return dict(latest_last.values_list("event__kind", "time_control"))


@directs("GET", "POST")
def new_event(request: DirectorRequest, club: Club) -> HttpResponse:
    def act(form: NewEventForm) -> HttpResponse | None:
        reading = form.values["text"]
        teams = KINDS[form.values["kind"]].has_rosters  # Their list is read on the page for such lists.
        if errors := line_errors(reading) if reading and not teams else []:
            for error in errors:
                form.add_error("text", error)
            return None
        clean = reading is None or not (teams or needs_preview(reading, club, day=form.values["start"]))
        entrants = [entrant_of(row) for row in reading.rows] if reading and clean else []
        by = author(request)
        if not clean and by.once:  # The form goes on to the preview, where its key must still be unused.
            by = by._replace(once=by.once[::-1])
        try:
            section = actions.create_event(
                club,
                by,
                form.values["name"],
                form.values["kind"],
                entrants,
                form.values["start"],
                guests=form.values["newcomers_are_guests"],
                **form.settings,
            )
        except Repeated as repeat:
            section = Section.objects.filter(event=repeat.change.event_id)[0]
        return redirect(url_of("players", section)) if clean else preview_list(section)

    time_controls = _last_time_controls(club)
    initial = {"start": timezone.localdate(), "time_control": time_controls.get(USUAL_KIND, "")}
    form = NewEventForm(posted(request), initial=initial)
    context = {
        "club": club,
        "recent": club.events.order_by("-start", "-revision")[:3],
        "form": form,
        "time_controls": time_controls,
        "suggestion": suggest_rounds(form["kind"].value(), form["text"].value()),
        "groups": on_offer({*club.events.values_list("kind", flat=True), form["kind"].value()}),
    }
    return submitted(request, form, act) or render(
        request, "events/new.html", context, status=422 if form.errors else 200
    )


@directs("GET")
def front(request: DirectorRequest, event: Event) -> HttpResponse:
    return redirect(url_of("section", event.sections.all()[0]))


@directs("POST")
def remove(request: DirectorRequest, event: Event) -> HttpResponse:
    return replies.done(request, actions.remove_event(event, author(request)), to=reverse("events"))


@directs("GET", "POST")
def club_settings(request: DirectorRequest, club: Club) -> HttpResponse:
    form = ClubForm(posted(request), initial=vars(club))

    def act(form: ClubForm) -> HttpResponse:
        return replies.done(request, clubs.edit_club(club, author(request), form.edits))

    return form_dialog(request, form, act, heading=_("Club settings"), verb=_("Save"), club=club)
