"""Importing an event from a report or an archive."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from crosstable import Refusal, trf
from crosstable.decoding import Encoding
from tournaments.actions.exchange.archive import AlreadyHere, Choice
from tournaments.actions.exchange.events import import_contents, read_event_file
from tournaments.actions.exchange.report import Imported
from tournaments.addresses import url_of
from tournaments.exchange.archive import MAX_BYTES
from tournaments.forms.exchange.encodings import preview_field, upload_field
from tournaments.history import describe_changes
from tournaments.models import Club
from tournaments.models.base import new_id
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.held_files import HeldFile, held_file, is_accepted

_CHANGES_SHOWN = 10
_NAMES_SHOWN = 20


@directs("GET", "POST")
def import_event(request: DirectorRequest, club: Club) -> HttpResponse:
    """Import the uploaded `file`. Asks first if its encoding was guessed, or if its event is here already."""
    if request.method != "POST":
        return _upload_page(request, club)
    held = held_file(request, MAX_BYTES)
    if held is None:
        return _upload_page(request, club, _("Choose a file first."))
    choice = next((each for each in Choice if each == request.POST.get("choice")), None)
    try:
        contents = read_event_file(held.data, held.encoding)
        if isinstance(contents, trf.Report) and _must_check_encoding(request, contents):
            return _encoding_page(request, club, held, contents)
        imported = import_contents(club, author(request), contents, held.filename, choice)
    except AlreadyHere as here:
        lacking = describe_changes(here.only_here[:_CHANGES_SHOWN])
        return _page(request, club, "already_here", {"here": here, "held": held, "lacking": lacking}, 409)
    except Refusal as refusal:
        return _upload_page(request, club, str(refusal))
    return _finished(request, club, imported)


def _page(request: DirectorRequest, club: Club, name: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    return render(request, f"exchange/{name}.html", {"club": club, "once": new_id(), **context}, status=status)


def _upload_page(request: DirectorRequest, club: Club, refusal: str = "") -> HttpResponse:
    context = {"refusal": refusal, "upload_encoding": upload_field(request.POST)}
    return _page(request, club, "import_event", context, 422 if refusal else 200)


def _must_check_encoding(request: DirectorRequest, report: trf.Report) -> bool:
    comes_from_the_check = "shown_encoding" in request.POST
    if not report.guessed_encoding and not comes_from_the_check:
        return False
    return not is_accepted(request, report.guessed_encoding)


def _encoding_page(request: DirectorRequest, club: Club, held: HeldFile, report: trf.Report) -> HttpResponse:
    """Show the texts that depend on the encoding, before anything is imported."""
    texts = [report.name, report.city, report.chief_arbiter, *report.deputies]
    for player in report.table.players:
        texts += [player.name, *(member.name for member in player.roster)]
    context = {
        "held": held,
        "notes": Encoding(report.guessed_encoding, guessed=bool(report.guessed_encoding)).notes,
        "names": [text for text in texts if not text.isascii()][:_NAMES_SHOWN],
        "preview_encoding": preview_field(request.POST, held.data),
    }
    return _page(request, club, "check_encoding", context)


def _finished(request: DirectorRequest, club: Club, imported: Imported) -> HttpResponse:
    """Show the warnings, or else go on to the event."""
    event = imported.event
    if imported.warnings:
        return _page(request, club, "imported", {"event": event, "warnings": imported.warnings})
    last_change = event.changes.defer("payload").latest("id")
    if last_change.uuid == author(request).once:
        replies.announce(request, last_change)
    else:
        messages.success(request, _("Imported “%(name)s” with its history.") % {"name": event.name})
    return redirect(url_of("event", event))
