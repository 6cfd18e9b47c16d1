"""The frames that the director's pages share: a section's tabs, and the dialog."""

from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions.journal import Stale
from tournaments.domain.prizes.winners import has_prizes
from tournaments.domain.progress import progress_of
from tournaments.domain.sign_ups.places import tab_label
from tournaments.forms.stale import show_what_changed
from tournaments.snapshot import Snapshot
from tournaments.views.common.directs import DirectorRequest

F = TypeVar("F", bound=forms.BaseForm)


def section_page(
    request: HttpRequest, snapshot: Snapshot, tab: str, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """`template` extends manage/section.html. `tab` is the route of the tab to mark, if any."""
    tabs = {
        "players": snapshot.words("entered", count=len(snapshot.entries)),
        "sign_ups": tab_label(snapshot) or (tab == "sign_ups" and _("Sign-ups")),
        "check_in": _("Check-in"),
        "desk": _("Rounds"),
        "bracket": snapshot.structure.has_bracket and _("Bracket"),
        "standings": _("Standings"),
        "prizes": (tab == "prizes" or has_prizes(snapshot)) and _("Prizes"),
        "history": _("History"),
        "settings": _("Settings"),
    }
    if (
        snapshot.section.parent_id or (snapshot.published and not snapshot.structure.takes_latecomers)
    ) and tab != "check_in":
        del tabs["check_in"]  # Who plays is settled.
    if getattr(request, "helping", False):
        tabs = {key: label for key, label in tabs.items() if key in ("check_in", "desk")}
    frame = {
        "snapshot": snapshot,
        "event": snapshot.event,
        "section": snapshot.section,
        "stages": progress_of(snapshot.event.sections.all()),
        "tabs": [(key, label) for key, label in tabs.items() if label],
        "tab": tab,
        "switch_to": tab if tab in tabs else "desk",
    }
    return render(request, template, frame | context, status=status)


def submitted(request: HttpRequest, form: F, act: Callable[[F], HttpResponse | None]) -> HttpResponse | None:
    """Carry out a valid form. Otherwise return nothing, with the form holding what was typed and what is wrong."""
    if request.method != "POST" or not form.is_valid():
        return None
    try:
        return act(form)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        if isinstance(refusal, Stale):
            show_what_changed(form, request.POST, refusal)
    return None


def form_dialog(
    request: DirectorRequest,
    form: F,
    act: Callable[[F], HttpResponse | None],
    template: str = "manage/dialog.html",
    **context: Any,
) -> HttpResponse:
    """A dialog around one form. The plain template shows `heading`, `explanation`, the fields and `verb`."""
    status = 422 if form.is_bound else 200
    return submitted(request, form, act) or render(request, template, {"form": form, **context}, status=status)


def posted(request: HttpRequest) -> Any:
    """The data to bind a form to. Unlike `request.POST or None`, an empty submission counts."""
    return request.POST if request.method == "POST" else None
