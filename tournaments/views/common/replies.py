"""What a director's page says after a change, or instead of one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render, resolve_url
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from crosstable import Refusal
from tournaments.actions.undo import Depended
from tournaments.addresses import url_of
from tournaments.history import tell
from tournaments.models import Change, Staff


def go(request: HttpRequest, to: str = "") -> HttpResponse:
    """On to that address, or back to the page that the request came from."""
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect(to) if to else HttpResponseClientRefresh()
    came_from = request.headers.get("Referer", "")
    own = url_has_allowed_host_and_scheme(came_from, {request.get_host()})
    return HttpResponseRedirect(to or (came_from if own else resolve_url("events")))


def announce(request: HttpRequest, change: Change | None) -> None:
    """Say what was done, with its Undo, and what was recorded against it."""
    if change:
        [told] = tell([change])
        messages.success(request, told.sentence, extra_tags=str(change.id))
        for warning in told.warnings[:5]:
            messages.warning(request, warning)
        if doubts := change.details.get("doubts"):
            text = ngettext(
                "%(count)s newcomer may be known to the club. Say who they are under Members, when you have time.",
                "%(count)s newcomers may be known to the club. Say who they are under Members, when you have time.",
                doubts,
            )
            messages.warning(request, text % {"count": doubts})


def done(request: HttpRequest, change: Change | None, to: str = "") -> HttpResponse:
    announce(request, change)
    return go(request, to)


def repeated(request: HttpRequest, change: Change) -> HttpResponse:
    """A form sent twice ends where it did the first time."""
    made_an_event = change.event and change.event.changes.order_by("id").first() == change
    section = change.event.sections.first() if change.event and made_an_event else None
    return go(request, url_of("players", section) if section else "")


def _may_read(request: HttpRequest, change: Change) -> bool:
    """The history is not for helpers: a change may tell of a draft."""
    return not Staff.objects.filter(club=change.club_id, account=request.user.pk, role=Staff.Role.HELPER).exists()


def refused(request: HttpRequest, refusal: Refusal, to: str = "") -> HttpResponse:
    if request.method != "POST" and "HX-Request" not in request.headers:
        return render(request, "error.html", {"heading": _("That cannot be done"), "explanation": refusal}, status=422)
    if isinstance(refusal, Depended) and refusal.later and _may_read(request, refusal.later):
        [later] = tell([refusal.later])
        text = _("This cannot be undone while a later change stands: “%(change)s”") % {"change": later.sentence}
        messages.error(request, text, extra_tags=str(refusal.later.id))
    else:
        messages.error(request, str(refusal))
    return go(request, to)
