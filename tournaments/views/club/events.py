"""What the club knows, brought into an event: its settings again, its members, their ratings."""

from datetime import date, timedelta

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.actions.club import repeating
from tournaments.addresses import url_of
from tournaments.domain.club import ledger
from tournaments.domain.club.copies import counted_weights
from tournaments.domain.club.entrants import not_entered, seeding_ratings
from tournaments.forms.base import Form
from tournaments.forms.club.members import ChooseForm, RepeatForm
from tournaments.models import Event, Section
from tournaments.snapshot import load_snapshot
from tournaments.text.vocabulary import event_vocabulary
from tournaments.views.club.roster import picker
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.frames import form_dialog, posted


@directs("GET", "POST")
def repeat(request: DirectorRequest, event: Event) -> HttpResponse:
    def act(form: RepeatForm) -> HttpResponse:
        return replies.go(request, url_of("players", repeating.repeat_event(event, author(request), **form.values)))

    weeks = max(-((event.start - timezone.localdate()).days // 7), 1)  # To the same day of the week, from today on.
    sections = set(event.sections.values_list("id", flat=True))
    weights = {id_: weight for season in event.club.seasons.all() for id_, weight in season.weights.items()}
    counted = sections.intersection(weights | counted_weights(event.club_id, weights))
    initial = {
        "name": event.name,
        "start": min(event.start, date(2999, 1, 1)) + timedelta(weeks=weeks),
        "in_seasons": True,
    }
    form = RepeatForm(posted(request), initial=initial)
    form.fields["players"].label = event_vocabulary(event)("same_again")
    if not counted:
        del form.fields["in_seasons"]
    heading, explanation = _("Repeat this event"), _("A new event with the same sections, settings and prizes.")
    return form_dialog(
        request, form, act, heading=heading, explanation=explanation, verb=_("Create the event"), event=event
    )


@directs("GET", "POST")
def add_members(request: DirectorRequest, section: Section) -> HttpResponse:
    def act(form: ChooseForm) -> HttpResponse:
        change = repeating.enter_members(section, author(request), form.values["members"])
        return replies.done(request, change, url_of("players", section))

    free = list(not_entered(section.event.club, section.event_id))
    form = ChooseForm(posted(request), members=free)
    context = {"heading": _("Choose members"), "verb": _("Add those ticked"), "event": section.event}
    return form_dialog(request, form, act, "club/choose.html", **context, **picker(request, section.event.club, free))


@directs("GET", "POST")
def use_ratings(request: DirectorRequest, section: Section) -> HttpResponse:
    snapshot = load_snapshot(section)
    ratings = seeding_ratings(
        ledger.load(snapshot.event.club), section, (entry.member_id for entry in snapshot.entries)
    )

    def act(form: Form) -> HttpResponse:
        change = repeating.use_club_ratings(section, author(request), ratings)
        return replies.done(request, change, url_of("players", section))

    known = ((entry, ratings.get(entry.member_id, entry.rating)) for entry in snapshot.entries)
    news = [(snapshot.names[entry.id], entry.rating, rating) for entry, rating in known if rating != entry.rating]
    return form_dialog(request, Form(posted(request)), act, "club/use_ratings.html", news=news, event=snapshot.event)
