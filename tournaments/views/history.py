"""What was done, by whom and when, and taking it back."""

from collections import Counter, defaultdict

from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.access import roles
from tournaments.actions import undo as actions
from tournaments.addresses import url_of
from tournaments.history import tell
from tournaments.models import Change, Entry, Event, Section
from tournaments.people.names import parse, sort_key
from tournaments.snapshot import load_snapshot
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs, role_in, whole_number
from tournaments.views.common.frames import section_page
from tournaments.views.results.corrections import needs_a_preview, offer_instead_of_undo

PAGE = 100


def _entries(event: Event) -> list[Entry]:
    entries = Entry.objects.filter(section__event=event).select_related("section")
    entries = entries.only("name", "member", "arrival", "club", "rating", "section__name")
    return sorted(entries, key=lambda entry: (sort_key(entry.name), entry.arrival))


def _marked(entry: Entry) -> str:
    marks = (entry.section.name, entry.club, str(entry.rating or ""))
    return f"{entry.name} ({', '.join(filter(None, marks))})"


def _choices(entries: list[Entry]) -> list[tuple[str, str]]:
    """Each entry's id and name. A name that stands more than once has its section, club and rating."""
    counts = Counter(parse(entry.name).stems for entry in entries)
    return [(entry.id, _marked(entry) if counts[parse(entry.name).stems] > 1 else entry.name) for entry in entries]


def _namesakes(entries: list[Entry]) -> dict[str, str]:
    """By entry, the marked names of those who share theirs with another person."""
    members = defaultdict(set)
    for entry in entries:
        members[parse(entry.name).stems].add(entry.member_id)
    return {entry.id: _marked(entry) for entry in entries if len(members[parse(entry.name).stems]) > 1}


@directs("GET")
def history(request: DirectorRequest, section: Section) -> HttpResponse:
    """The whole event's changes, newest first."""
    changes = section.event.changes.defer("payload").annotate(
        undone=Exists(Change.objects.filter(undoes=OuterRef("pk")))
    )
    player, number, before = (
        request.GET.get("player", ""),
        *(whole_number(request.GET.get(key)) for key in ("round", "before")),
    )
    if player:
        changes = changes.filter(entries__contains=player)
    if number:
        changes = changes.filter(round_number=min(number, 32_000))
    shown = list(
        (changes.filter(pk__lt=before) if before else changes).select_related("section").order_by("-id")[: PAGE + 1]
    )
    snapshot, entries = load_snapshot(section), _entries(section.event)
    context = {
        "changes": tell(shown[:PAGE], _namesakes(entries)),
        "older": shown[PAGE - 1].id if len(shown) > PAGE else None,
        "people": _choices(entries),
        "player": player,
        "round": number,
        "rounds": range(1, max(each.planned_rounds or 1 for each in section.event.sections.all()) + 1),
    }
    return section_page(request, snapshot, "history", "history/list.html", context)


def _still_there(change: Change) -> str:
    """Where to go if the undo has taken away the page that it was asked from, or else nothing."""
    event = Event.objects.filter(pk=change.event_id or "").select_related("club").first()
    if change.event_id and event is None:
        return reverse("events")
    took_away = any(step["table"] in ("section", "entry") and "deleted" in step for step in change.payload)
    if not (event and took_away):
        return ""
    section = event.sections.filter(pk=change.section_id or "").first() or event.sections.all()[0]
    return url_of("players", section)


@directs("POST")
def undo(request: DirectorRequest, change: int) -> HttpResponse:
    original = get_object_or_404(Change, pk=change, club__staff__account=request.user)
    if not roles.may_undo(role_in(original.club_id, request.user), original.kind, own=original.account == request.user):
        raise Refusal(_("A helper can undo only their own results and check-ins."))
    if needs_a_preview(original) and (offer := offer_instead_of_undo(request, original)):
        return offer
    try:
        made = actions.undo(original, author(request))
    except Refusal:
        if offer := offer_instead_of_undo(request, original):
            return offer
        raise
    from_history = (
        request.POST.get("from") == "history"
        and made
        and not any(s["table"] in ("event", "section") for s in made.payload)
    )
    return replies.done(request, made, _still_there(made) if made and not from_history else "")
