"""Starting and removing a section's play-off."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions import play_offs
from tournaments.addresses import url_of
from tournaments.domain.play_offs import play_off_candidates, why_no_play_off
from tournaments.forms.base import Form
from tournaments.forms.play_offs import PlayOffForm
from tournaments.models import Section
from tournaments.snapshot import Snapshot, load_snapshot
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.rendering import form_dialog, post_data


@directs("GET", "POST")
def play_off(request: DirectorRequest, section: Section) -> HttpResponse:
    """Start the section's play-off, or remove the section if it is one."""
    snapshot = load_snapshot(section)
    if section.parent:
        return _remove_play_off(request, snapshot, section.parent)
    if reason := why_no_play_off(snapshot):
        raise Refusal(reason)

    def act(form: PlayOffForm) -> HttpResponse:
        options = form.values
        change = play_offs.start_play_off(section, author(request), options.pop("size"), options)
        new_section = section.event.sections.get(parent=section)
        return replies.success(request, change, url_of("bracket", new_section))

    explanation = _(
        "A knockout seeded by the final standings, without the withdrawn. It decides the first places, "
        "and leaves all points and tie-breaks as they are."
    )
    form = PlayOffForm(post_data(request), players=len(play_off_candidates(snapshot)))
    return form_dialog(request, form, act, heading=_("Start a play-off"), explanation=explanation, verb=_("Start it"))


def _remove_play_off(request: DirectorRequest, snapshot: Snapshot, parent: Section) -> HttpResponse:
    def act(_form: Form) -> HttpResponse:
        change = play_offs.remove_play_off(snapshot.section, author(request))
        return replies.success(request, change, url_of("standings", parent))

    explanation = _("Its games go with it, and the places are again those of %(section)s.")
    explanation %= {"section": parent.name}
    form = Form(post_data(request), since=snapshot.event.revision)
    return form_dialog(
        request, form, act, heading=_("Remove the play-off"), explanation=explanation, verb=_("Remove it")
    )
