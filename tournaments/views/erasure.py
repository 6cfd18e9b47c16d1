"""The dialog for erasing a member, with the rows that only the director can say are theirs."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.formats import date_format
from django.utils.timezone import localdate
from django.utils.translation import gettext as _

from tournaments.actions.erasure.erasing import erase_member
from tournaments.addresses import url_of
from tournaments.domain.erasure import PersonalRow, identities, personal_rows
from tournaments.forms.club.members import EraseForm
from tournaments.models import Club, Entry, Member, SignUp
from tournaments.people.descriptions import born_in, describe, join_facts
from tournaments.people.known import people
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.rendering import form_dialog, post_data


class RowSummary(NamedTuple):
    id: str
    name: str
    where: str
    facts: str


def _sign_up(row: SignUp) -> RowSummary:
    day = date_format(localdate(row.at), "j M Y")
    where = _("Signed up for %(event)s on %(day)s") % {"event": row.event.name, "day": day}
    born = born_in(row.birth)
    facts = join_facts(row.club, row.rating, born, row.fide_id or row.national_id, row.email, row.phone)
    return RowSummary(row.id, row.name, where, facts)


def _member(member: Member, about: str) -> RowSummary:
    """Summarise a member without their status: here "Former member" would mean an erased one."""
    if member.merged_into_id:
        return RowSummary(member.id, member.name, _("Merged duplicate"), about)
    if not member.removed:
        return RowSummary(member.id, member.name, _("On the roster"), about)
    entries = Entry.ever.filter(member=member).select_related("section__event")
    entry = entries.order_by("section__event__start").last()
    if entry is None:
        return RowSummary(member.id, member.name, _("Removed from the roster"), about)
    where = _("Entered in %(event)s, and taken back") % {"event": entry.section.event.name}
    return RowSummary(member.id, member.name, where, join_facts(entry.club, entry.rating, about))


def _summaries(rows: Sequence[PersonalRow]) -> list[RowSummary]:
    about = describe([row for row in rows if isinstance(row, Member)], in_full=True)
    summaries = []
    for row in rows:
        if isinstance(row, Member):
            summaries.append(_member(row, about[row.id]))
        else:
            summaries.append(_sign_up(row))
    return summaries


@directs("GET", "POST")
def erase(request: DirectorRequest, club: Club, member: str) -> HttpResponse:
    meant = get_object_or_404(people(club.id), pk=member)
    ticked = request.POST.getlist("also")

    def act(form: EraseForm) -> HttpResponse:
        erase_member(meant, author(request), ticked)
        messages.success(request, _("The member's details have been erased."))  # Without an Undo.
        return replies.redirect_or_back(request, url_of("members", club))

    found = personal_rows(identities(meant))
    duplicates = found.members[1:]
    not_entered = [row for row in found.sign_ups if not row.entry_id]
    context = {
        "heading": _("Erase %(name)s") % {"name": meant.name},
        "club": club,
        "about": describe([meant], in_full=True)[meant.id],
        "sure": _summaries([*duplicates, *not_entered]),
        "possible": _summaries(found.possible),
        "ticked": ticked,
    }
    return form_dialog(request, EraseForm(post_data(request)), act, "erasure/erase.html", **context)
