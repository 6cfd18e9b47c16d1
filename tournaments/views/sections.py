"""Adding, splitting, merging and removing sections."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.actions import sections
from tournaments.addresses import url_of
from tournaments.forms.sections import MergeSectionsForm, NameForm, SplitSectionForm
from tournaments.models import Section
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.rendering import form_dialog, post_data


@directs("GET", "POST")
def add(request: DirectorRequest, section: Section) -> HttpResponse:
    def act(form: NameForm) -> HttpResponse:
        added = sections.add_section(section.event, author(request), form.values["name"], like=section)
        return replies.success(request, added.changes.first(), url_of("players", added))

    explanation = _("It starts with the settings of %(section)s.") % {"section": section.name}
    return form_dialog(
        request,
        NameForm(post_data(request)),
        act,
        heading=_("Add a section"),
        explanation=explanation,
        verb=_("Add the section"),
    )


@directs("GET", "POST")
def split(request: DirectorRequest, section: Section) -> HttpResponse:
    def act(form: SplitSectionForm) -> HttpResponse:
        return replies.success(request, sections.split_by_rating(section, author(request), form.values["limits"]))

    return form_dialog(
        request, SplitSectionForm(post_data(request)), act, heading=_("Split by rating"), verb=_("Split")
    )


@directs("GET", "POST")
def merge(request: DirectorRequest, section: Section) -> HttpResponse:
    def act(form: MergeSectionsForm) -> HttpResponse:
        into = form.sections[form.values["into"]]
        return replies.success(
            request, sections.merge_sections(section, author(request), into), url_of("players", into)
        )

    return form_dialog(
        request,
        MergeSectionsForm(post_data(request), sections=list(section.event.sections.exclude(pk=section.id))),
        act,
        heading=_("Merge %(section)s") % {"section": section.name},
        explanation=_("Its players join the other section with their games and points. Drafts of both are discarded."),
        verb=_("Merge"),
    )


@directs("POST")
def remove(request: DirectorRequest, section: Section) -> HttpResponse:
    return replies.success(request, sections.remove_section(section, author(request)), url_of("event", section.event))
