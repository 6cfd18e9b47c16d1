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
from tournaments.domain.sign_ups.places import SignUpPlaces, entries_in, is_for_players, pending, why_closed
from tournaments.forms.sign_ups import SignUpSettingsForm
from tournaments.history import describe_changes
from tournaments.models import Entry, Event, Member, Section, SignUp
from tournaments.people.descriptions import describe
from tournaments.sheets import qr
from tournaments.snapshot import load_snapshot
from tournaments.text.vocabulary import vocabulary_of
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.rendering import handle_form, post_data, section_page
from tournaments.views.public.access import is_private
from tournaments.views.public.live import origin

_DECIDED_SHOWN = 200


class PendingSignUp(NamedTuple):
    row: SignUp
    member: Member | None  # Who it is, where the matcher is sure.
    unsure: bool
    candidates: list[tuple[Member, str]]  # Each with what is known of them.
    position: int | None  # On the waiting list.
    doubts: list[str]


def _eligibility_warnings(event: Event, section: Section | None, row: SignUp, member: Member | None) -> list[str]:
    """Check the sign-up against the limits of the section that it asks for."""
    if section is None:
        return [_("The section that they chose no longer exists.")]
    birth = row.birth
    if member and member.birth:
        birth = member.birth
    entry = Entry(rating=row.rating, grade=row.grade, member=Member(birth=birth))
    findings = eligibility(event, section, entry)
    return [finding.text({entry.id: row.name}) for finding in findings]


def _pending(event: Event, sections: list[Section], places: SignUpPlaces) -> Iterator[PendingSignUp]:
    """Yield each pending sign-up, with who it may be and what the director should check."""
    rows = pending(event)
    positions = places.waiting
    sections_by_id = {section.id: section for section in sections}
    entered = dict(entries_in(event).values_list("member", "section__name"))
    answers = who_signed_up(event, rows)
    repeats = repeated(event, rows)
    alike_ids: set[str] = set()
    for answer in answers:
        alike_ids.update(answer.alike)
    known = Member.objects.in_bulk(alike_ids)
    about = describe(known.values(), in_full=True)
    for row, answer in zip(rows, answers, strict=True):
        member = known.get(answer.key)
        warnings = []
        if answer.key in entered:
            text = _("Already entered in %(section)s. Approving gives this sign-up's link control of that entry.")
            warnings.append(text % {"section": entered[answer.key]})
        elif answer.doubts:
            warnings.append(_("This may be a member. Choose who it is."))
        if row.id in repeats:
            warnings.append(_("An earlier sign-up may be from the same person."))
        warnings += _eligibility_warnings(event, sections_by_id.get(row.section_id), row, member)
        yield PendingSignUp(
            row=row,
            member=member,
            unsure=bool(answer.doubts),
            candidates=[(known[id_], about[id_]) for id_ in answer.alike if id_ in known],
            position=positions.get(row.id),
            doubts=warnings,
        )


@directs("GET", "POST")
def sign_ups(request: DirectorRequest, section: Section) -> HttpResponse:
    event = section.event
    form = SignUpSettingsForm(post_data(request), initial=dict(vars(event)), since=event.revision)
    form.fields["capacity"].label = vocabulary_of(section)("capacity")

    def act(valid: SignUpSettingsForm) -> HttpResponse:
        change = edit_event(event, author(request), valid.edits)
        return replies.success(request, change, request.path)

    if response := handle_form(request, form, act):
        return response
    sections = list(filter(is_for_players, event.sections.all()))
    places = SignUpPlaces.of(event)
    decided = event.sign_ups.exclude(status=SignUp.Status.PENDING)
    decided = decided.select_related("entry").order_by("-at", "id")
    context = {
        "form": form,
        "places": places,
        "waiting": list(_pending(event, sections, places)),
        "decided": list(decided[:_DECIDED_SHOWN]),
        "all_sections": sections,
        "closed": event.sign_up and why_closed(event),
        "erasable": event.sign_ups.filter(status__in=SignUp.CLOSED).exists(),
        **_link_context(request, event, url_of("sign_up", event)),
    }
    snapshot = load_snapshot(section)
    status = 422 if form.errors else 200
    return section_page(request, snapshot, "sign_ups", "sign_ups/manage.html", context, status)


def _link_context(request: DirectorRequest, event: Event, path: str) -> dict[str, object]:
    address = qr.live_address(path)
    code = qr.data_uri(address) if address else ""
    return {"link": origin(request) + path, "code": code, "private": is_private(event)}


def _approvals(request: DirectorRequest, ids: set[str]) -> dict[str, actions.Approval]:
    """Read the section and the member that the director chose for each sign-up."""
    approvals = {}
    for id_ in ids:
        section = request.POST.get(f"section-{id_}", "")
        member = request.POST.get(f"member-{id_}", "")
        if not section.isalnum() or (member and not member.isalnum()):
            raise Refusal(_("Choose a section for each sign-up."))
        approvals[id_] = actions.Approval(section, member)
    return approvals


@directs("POST")
def decide(request: DirectorRequest, section: Section) -> HttpResponse:
    data = request.POST
    by = author(request)
    if "erase" in data:
        if erased := actions.erase_closed(section.event, by):
            messages.success(request, describe_changes([erased])[0].sentence)
        return replies.redirect_or_back(request, url_of("sign_ups", section))
    ids = {data["decline_one"]} if "decline_one" in data else set(data.getlist("sign_up"))
    if not ids:
        raise Refusal(_("Tick at least one sign-up."))
    if "approve" in data:
        change = actions.approve(section.event, by, _approvals(request, ids))
    else:
        change = actions.close(section.event, by, ids, SignUp.Status.DECLINED)
    return replies.success(request, change, url_of("sign_ups", section))


@directs("GET", "POST")
def player_link(request: DirectorRequest, entry: Entry) -> HttpResponse:
    """Show a player's private link. A POST replaces it first."""
    renewed = request.method == "POST" and renew_link(entry, author(request))
    entry.refresh_from_db(fields=["link_salt"])
    event = entry.section.event
    context = {
        "event": event,
        "entry": entry,
        "renewed": renewed,
        **_link_context(request, event, link_path(entry)),
    }
    return render(request, "private_links/dialog.html", context)
