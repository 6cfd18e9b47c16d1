"""The director's Sign-ups tab, and a player's private link."""

from collections.abc import Iterator
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.access.private_links import link_path
from tournaments.actions import sign_ups as actions
from tournaments.actions.events import edit_event
from tournaments.actions.private_links import renew_link
from tournaments.addresses import url_of
from tournaments.domain.checks import eligibility
from tournaments.domain.sign_ups.matching import repeated, who_signed_up
from tournaments.domain.sign_ups.places import Places, entries_in, is_for_players, pending, why_closed
from tournaments.forms.sign_ups import SignUpSettingsForm
from tournaments.history import tell
from tournaments.models import Entry, Event, Member, Section, SignUp
from tournaments.people.descriptions import describe
from tournaments.sheets import qr
from tournaments.snapshot import load_snapshot
from tournaments.text.vocabulary import vocabulary_of
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.frames import posted, section_page, submitted
from tournaments.views.public.access import is_private
from tournaments.views.public.live import origin

_DECIDED_SHOWN = 200


class Waiting(NamedTuple):
    row: SignUp
    member: Member | None  # Who it is, where the matcher is sure.
    unsure: bool
    candidates: list[tuple[Member, str]]  # Each with what is known of them.
    position: int | None  # On the waiting list.
    doubts: list[str]


def _waiting(event: Event, sections: list[Section], places: Places) -> Iterator[Waiting]:
    rows, positions, by_id = pending(event), places.waiting, {section.id: section for section in sections}
    entered = dict(entries_in(event).values_list("member", "section__name"))
    answers, again = who_signed_up(event, rows), repeated(event, rows)
    known = Member.objects.in_bulk({id_ for answer in answers for id_ in answer.alike})
    about = describe(known.values(), in_full=True)
    for row, answer in zip(rows, answers, strict=True):
        member, doubts = known.get(answer.key), []
        if answer.key in entered:
            text = _("Already entered in %(section)s. Approving gives this sign-up's link control of that entry.")
            doubts.append(text % {"section": entered[answer.key]})
        elif answer.doubts:
            doubts.append(_("This may be a member. Choose who it is."))
        if row.id in again:
            doubts.append(_("An earlier sign-up may be from the same person."))
        if section := by_id.get(row.section_id):
            birth = (member and member.birth) or row.birth
            as_entered = Entry(rating=row.rating, grade=row.grade, member=Member(birth=birth))
            doubts += [finding.text({as_entered.id: row.name}) for finding in eligibility(event, section, as_entered)]
        else:
            doubts.append(_("The section that they chose no longer exists."))
        candidates = [(known[id_], about[id_]) for id_ in answer.alike if id_ in known]
        yield Waiting(row, member, bool(answer.doubts), candidates, positions.get(row.id), doubts)


@directs("GET", "POST")
def sign_ups(request: DirectorRequest, section: Section) -> HttpResponse:
    event = section.event
    form = SignUpSettingsForm(posted(request), initial=dict(vars(event)), since=event.revision)
    form.fields["capacity"].label = vocabulary_of(section)("capacity")

    def act(valid: SignUpSettingsForm) -> HttpResponse:
        return replies.done(request, edit_event(event, author(request), valid.edits), request.path)

    if response := submitted(request, form, act):
        return response
    sections, places = list(filter(is_for_players, event.sections.all())), Places.of(event)
    decided = event.sign_ups.exclude(status=SignUp.Status.PENDING).select_related("entry").order_by("-at", "id")
    context = {
        "form": form,
        "places": places,
        "waiting": list(_waiting(event, sections, places)),
        "decided": list(decided[:_DECIDED_SHOWN]),
        "all_sections": sections,
        "closed": event.sign_up and why_closed(event),
        "erasable": event.sign_ups.filter(status__in=SignUp.CLOSED).exists(),
        **_to_share(request, event, url_of("sign_up", event)),
    }
    return section_page(
        request, load_snapshot(section), "sign_ups", "sign_ups/manage.html", context, 422 if form.errors else 200
    )


def _to_share(request: DirectorRequest, event: Event, path: str) -> dict[str, object]:
    address = qr.live_address(path)
    return {"link": origin(request) + path, "code": address and qr.data_uri(address), "private": is_private(event)}


@directs("POST")
def decide(request: DirectorRequest, section: Section) -> HttpResponse:
    data, by = request.POST, author(request)
    if "erase" in data:
        if erased := actions.erase_closed(section.event, by):
            messages.success(request, tell([erased])[0].sentence)
        return replies.go(request, url_of("sign_ups", section))
    ids = {data["decline_one"]} if "decline_one" in data else set(data.getlist("sign_up"))
    if not ids:
        raise Refusal(_("Tick at least one sign-up."))
    if "approve" in data:
        chosen = {id_: actions.Approval(data.get(f"section-{id_}", ""), data.get(f"member-{id_}", "")) for id_ in ids}
        if not all(value.isalnum() for each in chosen.values() for value in (each.section, each.member or "new")):
            raise Refusal(_("Choose a section for each sign-up."))
        change = actions.approve(section.event, by, chosen)
    else:
        change = actions.close(section.event, by, ids, SignUp.Status.DECLINED)
    return replies.done(request, change, url_of("sign_ups", section))


@directs("GET", "POST")
def player_link(request: DirectorRequest, entry: Entry) -> HttpResponse:
    """A POST replaces the link, and shows the new one."""
    renewed = request.method == "POST" and renew_link(entry, author(request))
    entry.refresh_from_db(fields=["link_salt"])
    event = entry.section.event
    context = {"event": event, "entry": entry, "renewed": renewed, **_to_share(request, event, link_path(entry))}
    return render(request, "private_links/dialog.html", context)
