"""Where a director says who is who: the doubts, two namesakes, an entry that is someone else, a new name."""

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
from tournaments.models import Club, Entry, Event, Member
from tournaments.models.base import new_id
from tournaments.people.descriptions import describe
from tournaments.people.doubts import Doubt, open_doubts
from tournaments.people.entrant import Entrant
from tournaments.people.known import identify, people, taking_part
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.frames import form_dialog, posted

_DOUBTS_A_PAGE = 200


class Candidate(NamedTuple):
    member: Member
    about: str
    beside: bool  # They are in one section with the member in doubt.


class Question(NamedTuple):
    member: Member
    about: str
    candidates: list[Candidate]


def _questions(asked: list[Doubt]) -> list[Question]:
    everyone = {member for doubt in asked for member in (doubt.member, *doubt.candidates)}
    about = describe(everyone, in_full=True)
    sections: dict[str, set[str]] = {member.id: set() for member in everyone}
    for member_id, section_id in Entry.objects.filter(member__in=everyone).values_list("member", "section"):
        sections[member_id].add(section_id)

    def question(member: Member, candidates: list[Member]) -> Question:
        own = sections[member.id]
        choices = [Candidate(each, about[each.id], bool(own & sections[each.id])) for each in candidates]
        return Question(member, about[member.id], choices)

    return [question(*doubt) for doubt in asked]


@directs("GET", "POST")
def who_is_who(request: DirectorRequest, club: Club) -> HttpResponse:
    """Each `who-ID` holds the id of the member who that is, or "new". One that is left out stays open."""
    if request.method == "POST":
        said = (name for name in request.POST if name.startswith("who-") and request.POST[name])
        answers = {name.removeprefix("who-"): str(request.POST[name]) for name in said}
        if not answers:
            raise Refusal(_("Choose an answer for at least one of them."))
        return replies.done(request, doubts.answer_doubts(club, author(request), answers), request.path)
    asked = open_doubts(club.id)
    context = {
        "club": club,
        "nav": "members",
        "title": _("Who is who?"),
        "once": new_id(),
        "questions": _questions(asked[:_DOUBTS_A_PAGE]),
        "more": len(asked[_DOUBTS_A_PAGE:]),
    }
    return render(request, "people/doubts.html", context)


@directs("POST")
def keep_apart(request: DirectorRequest, club: Club, member: str) -> HttpResponse:
    one, other = (get_object_or_404(people(club.id), pk=id_) for id_ in (member, request.POST.get("other", "")))
    return replies.done(request, doubts.keep_apart(one, other, author(request)), url_of("members", club))


def _in_event(event: Event, member_id: str) -> Member:
    if member_id not in taking_part(event.id):
        raise Http404
    return get_object_or_404(people(event.club_id), pk=member_id)


def _name_in(event: Event, member: Member) -> str:
    """That of their latest entry. A place in a team has none of its own."""
    entry = member.entries.filter(section__event=event).order_by("arrival").last()
    return entry.name if entry else member.name


def _others_like(event: Event, name: str) -> dict[str, str]:
    """The club's people of that name or a similar one who are not in the event, each described."""
    [answer] = identify(event.club_id, [Entrant(name).as_person(event.start)])
    others = list(people(event.club_id).filter(pk__in=set(answer.alike) - taking_part(event.id)))
    about = describe(others, in_full=True)
    return {other.id: " · ".join(filter(None, (other.name, about[other.id]))) for other in others}


@directs("GET", "POST")
def split(request: DirectorRequest, event: Event, member: str) -> HttpResponse:
    found = _in_event(event, member)

    def act(form: SplitMemberForm) -> HttpResponse:
        change = splitting.split(event, found, author(request), form.values["to"], form.values.get("details", ()))
        return replies.done(request, change, "" if request.htmx else url_of("event", event))

    name = _name_in(event, found)
    form = SplitMemberForm(
        posted(request), others=_others_like(event, name), details=splitting.details_to_share(event, found)
    )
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
    found = _in_event(event, member)
    names = {"old": found.name, "new": _name_in(event, found)}

    def act(form: Form) -> HttpResponse:
        change = members.edit_member(found, author(request), {"name": names["new"]})
        return replies.done(request, change, "" if request.htmx else url_of("event", event))

    context: dict[str, Any] = {
        "heading": _("Use this name everywhere"),
        "explanation": _("%(old)s becomes %(new)s on the roster and in their other events.") % names,
        "verb": _("Rename"),
        "event": event,
    }
    return form_dialog(request, Form(posted(request)), act, **context)
