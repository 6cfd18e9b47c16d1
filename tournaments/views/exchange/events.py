"""Importing an event from a report or an archive."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions.exchange.archive import AlreadyHere, Choice
from tournaments.actions.exchange.events import import_file
from tournaments.addresses import url_of
from tournaments.exchange.archive import MAX_BYTES
from tournaments.history import tell
from tournaments.models import Club
from tournaments.models.base import new_id
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.held_files import held_file

_CHANGES_SHOWN = 10


@directs("GET", "POST")
def import_event(request: DirectorRequest, club: Club) -> HttpResponse:
    def page(template: str, status: int = 200, **context: Any) -> HttpResponse:
        return render(request, f"exchange/{template}.html", {"club": club, "once": new_id(), **context}, status=status)

    if request.method != "POST":
        return page("import_event")
    held = held_file(request, MAX_BYTES)
    if held is None:
        return page("import_event", 422, refusal=_("Choose a file first."))
    choice = next((each for each in Choice if each == request.POST.get("choice")), None)
    try:
        event, warnings = import_file(club, author(request), held.data, held.filename, choice)
    except AlreadyHere as here:
        return page("already_here", 409, here=here, held=held, lacking=tell(here.only_here[:_CHANGES_SHOWN]))
    except Refusal as refusal:
        return page("import_event", 422, refusal=refusal)
    if warnings:
        return page("imported", event=event, warnings=warnings)
    last = event.changes.defer("payload").latest("id")
    if last.uuid == author(request).once:
        replies.announce(request, last)
    else:
        messages.success(request, _("Imported “%(name)s” with its history.") % {"name": event.name})
    return redirect(url_of("event", event))
