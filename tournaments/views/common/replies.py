"""The redirects and messages that follow a change, a repeated form or a refusal."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render, resolve_url
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from crosstable import Refusal
from tournaments.actions.undo import UndoBlocked
from tournaments.addresses import url_of
from tournaments.history import describe_changes
from tournaments.history.definition import shared_details
from tournaments.models import Change, Staff


def redirect_or_back(request: HttpRequest, to: str = "") -> HttpResponse:
    """Redirect to a URL, or without one back to the page that the request came from."""
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect(to) if to else HttpResponseClientRefresh()
    if to:
        return HttpResponseRedirect(to)
    referer = request.headers.get("Referer", "")
    if url_has_allowed_host_and_scheme(referer, {request.get_host()}):
        return HttpResponseRedirect(referer)
    return HttpResponseRedirect(resolve_url("events"))


def announce(request: HttpRequest, change: Change | None) -> None:
    """Add a success message with an Undo button for the change, and a message for each warning."""
    if change is None:
        return
    [described] = describe_changes([change])
    messages.success(request, described.sentence, extra_tags=str(change.id))
    for warning in described.warnings[:5]:
        messages.warning(request, warning)
    if doubts := shared_details(change).get("doubts"):
        text = ngettext(
            "%(count)s newcomer may be known to the club. Say who they are under Members, when you have time.",
            "%(count)s newcomers may be known to the club. Say who they are under Members, when you have time.",
            doubts,
        )
        messages.warning(request, text % {"count": doubts})


def success(request: HttpRequest, change: Change | None, to: str = "") -> HttpResponse:
    """Add the change's messages, and redirect to a URL or back."""
    announce(request, change)
    return redirect_or_back(request, to)


def repeated(request: HttpRequest, change: Change) -> HttpResponse:
    """Redirect a form that was sent twice to where it led the first time."""
    event = change.event
    if event and event.changes.order_by("id").first() == change:  # It created the event.
        section = event.sections.first()
        if section:
            return redirect_or_back(request, url_of("players", section))
    return redirect_or_back(request)


def _may_read(request: HttpRequest, change: Change) -> bool:
    """Helpers may not read the history, since a change may describe a draft."""
    staff = Staff.objects.filter(club=change.club_id, account=request.user.pk)
    return not staff.filter(role=Staff.Role.HELPER).exists()


def refused(request: HttpRequest, refusal: Refusal, to: str = "") -> HttpResponse:
    """Show a refusal: as an error page after a plain GET, otherwise as a message."""
    if request.method != "POST" and "HX-Request" not in request.headers:
        context = {"heading": _("That cannot be done"), "explanation": refusal}
        return render(request, "error.html", context, status=422)
    if isinstance(refusal, UndoBlocked) and refusal.later and _may_read(request, refusal.later):
        [later] = describe_changes([refusal.later])
        text = _("This cannot be undone while a later change stands: “%(change)s”")
        text %= {"change": later.sentence}
        messages.error(request, text, extra_tags=str(refusal.later.id))
    else:
        messages.error(request, str(refusal))
    return redirect_or_back(request, to)
