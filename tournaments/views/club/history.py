"""The club's history page: the changes that belong to no event."""

from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from tournaments.history import describe_changes
from tournaments.models import Change, Club
from tournaments.text.numbers import whole_number
from tournaments.views.common.directs import DirectorRequest, directs
from tournaments.views.history import PAGE


@directs("GET")
def history(request: DirectorRequest, club: Club) -> HttpResponse:
    changes = club.changes.filter(event=None).defer("payload").order_by("-id")
    if before := whole_number(request.GET.get("before")):
        changes = changes.filter(pk__lt=before)
    undone = Exists(Change.objects.filter(undoes=OuterRef("pk")))
    shown = list(changes.annotate(undone=undone)[: PAGE + 1])
    older = shown[PAGE - 1].id if len(shown) > PAGE else None
    context = {
        "changes": describe_changes(shown[:PAGE]),
        "older": older,
        "club": club,
        "title": _("History of the club"),
    }
    return render(request, "club/history.html", context)
