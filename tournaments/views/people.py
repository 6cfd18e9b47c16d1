"""The pages on which a director settles who is who: possible matches, namesakes, splits and renames."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions.club import members
from tournaments.actions.people import doubts, splitting
from tournaments.addresses import url_of
from tournaments.forms.base import Form
from tournaments.forms.people import SplitMemberForm
from tournaments.models import Change, Club, Entry, Event, Member
from tournaments.models.base import new_id
from tournaments.people.descriptions import describe, join_facts
from tournaments.people.doubts import IdentityDoubt, open_doubts
from tournaments.people.entrant import Entrant
from tournaments.people.known import identify, people, taking_part
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.rendering import form_dialog, post_data

_DOUBTS_PER_PAGE = 200


class PossibleMatch(NamedTuple):
    member: Member
    about: str
    beside: bool  # They are in one section with the member in doubt.


class IdentityQuestion(NamedTuple):
    """A member who may be someone whom the club already knows."""

    member: Member
    about: str
    candidates: list[PossibleMatch]


def _questions(asked: list[IdentityDoubt]) -> list[IdentityQuestion]:
    everyone = set()
    for doubt in asked:
        everyone.update([doubt.member, *doubt.candidates])
    about = describe(everyone, in_full=True)
    sections = defaultdict(set)
    entries = Entry.objects.filter(member__in=everyone)
    for member_id, section_id in entries.values_list("member", "section"):
        sections[member_id].add(section_id)

    questions = []
    for member, candidates in asked:
        matches = []
        for candidate in candidates:
            share_a_section = bool(sections[member.id] & sections[candidate.id])
            matches.append(PossibleMatch(candidate, about[candidate.id], share_a_section))
        questions.append(IdentityQuestion(member, about[member.id], matches))
    return questions


def _posted_answers(request: DirectorRequest) -> dict[str, str]:
    """Read the fields `who-ID`, each a member's id or "new". An empty one stays unanswered."""
    answers = {}
    for name, value in request.POST.items():
        if name.startswith("who-") and value:
            answers[name.removeprefix("who-")] = str(value)
    return answers


@directs("GET", "POST")
def who_is_who(request: DirectorRequest, club: Club) -> HttpResponse:
    if request.method == "POST":
        answers = _posted_answers(request)
        if not answers:
            raise Refusal(_("Choose an answer for at least one of them."))
        change = doubts.answer_doubts(club, author(request), answers)
        return replies.success(request, change, request.path)
    asked = open_doubts(club.id)
    context = {
        "club": club,
        "nav": "members",
        "title": _("Who is who?"),
        "once": new_id(),
        "questions": _questions(asked[:_DOUBTS_PER_PAGE]),
        "more": len(asked[_DOUBTS_PER_PAGE:]),
    }
    return render(request, "people/doubts.html", context)


@directs("POST")
def keep_apart(request: DirectorRequest, club: Club, member: str) -> HttpResponse:
    one = get_object_or_404(people(club.id), pk=member)
    other = get_object_or_404(people(club.id), pk=request.POST.get("other", ""))
    change = doubts.keep_apart(one, other, author(request))
    return replies.success(request, change, url_of("members", club))


def _member_in_event(event: Event, member_id: str) -> Member:
    if member_id not in taking_part(event.id):
        raise Http404
    return get_object_or_404(people(event.club_id), pk=member_id)


def _name_in(event: Event, member: Member) -> str:
    """Return the name on the member's latest entry. A team's player has no entry of their own."""
    entry = member.entries.filter(section__event=event).order_by("arrival").last()
    return entry.name if entry else member.name


def _others_like(event: Event, name: str) -> dict[str, str]:
    """Describe, by id, the members with this name or a similar one who are not in the event."""
    [answer] = identify(event.club_id, [Entrant(name).as_person(event.start)])
    others = list(people(event.club_id).filter(pk__in=set(answer.alike) - taking_part(event.id)))
    about = describe(others, in_full=True)
    return {other.id: join_facts(other.name, about[other.id]) for other in others}


def _done(request: DirectorRequest, event: Event, change: Change | None) -> HttpResponse:
    next_url = "" if request.htmx else url_of("event", event)
    return replies.success(request, change, next_url)


@directs("GET", "POST")
def split(request: DirectorRequest, event: Event, member: str) -> HttpResponse:
    found = _member_in_event(event, member)

    def act(form: SplitMemberForm) -> HttpResponse:
        moved_details = form.values.get("details", ())
        change = splitting.split(event, found, author(request), form.values["to"], moved_details)
        return _done(request, event, change)

    name = _name_in(event, found)
    others = _others_like(event, name)
    details = splitting.details_to_share(event, found)
    form = SplitMemberForm(post_data(request), others=others, details=details)
    explanation = _("Their games in %(event)s then leave the career and the club rating of the member %(member)s.")
    context: dict[str, Any] = {
        "heading": _("%(name)s is someone else") % {"name": name},
        "explanation": explanation % {"event": event.name, "member": found.name},
        "verb": _("Make them two people"),
        "event": event,
    }
    return form_dialog(request, form, act, **context)


@directs("GET", "POST")
def rename(request: DirectorRequest, event: Event, member: str) -> HttpResponse:
    """Give the member the name that they have in this event."""
    found = _member_in_event(event, member)
    names = {"old": found.name, "new": _name_in(event, found)}

    def act(form: Form) -> HttpResponse:
        change = members.edit_member(found, author(request), {"name": names["new"]})
        return _done(request, event, change)

    context: dict[str, Any] = {
        "heading": _("Use this name everywhere"),
        "explanation": _("%(old)s becomes %(new)s on the roster and in their other events.") % names,
        "verb": _("Rename"),
        "event": event,
    }
    return form_dialog(request, Form(post_data(request)), act, **context)
