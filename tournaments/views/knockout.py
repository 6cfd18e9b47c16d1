"""A knockout's bracket pages and dialogs."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from crosstable import Refusal
from pairing.knockout import KnockoutOptions
from tournaments.actions import knockout, play_offs
from tournaments.actions.follow_ups.knockout import seeds_in_bracket
from tournaments.actions.previews import effects_of
from tournaments.addresses import url_of
from tournaments.domain.play_offs import SIZES, play_off_candidates, why_no_play_off
from tournaments.forms.base import Form
from tournaments.forms.by_hand import PlayersForm, seat_choices
from tournaments.forms.system_options import field_for
from tournaments.models import Change, Section
from tournaments.site.knockout import bracket_context, knockout_or_404
from tournaments.site.rounds import progress
from tournaments.snapshot import Snapshot, load_snapshot
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.frames import form_dialog, posted, section_page
from tournaments.views.public.live import is_up_to_date, no_news

_USUAL_SIZE = 4


@directs("GET")
def directors_bracket(request: DirectorRequest, section: Section) -> HttpResponse:
    if is_up_to_date(request, section.event.revision):
        return no_news()
    snapshot = knockout_or_404(load_snapshot(section))
    context = bracket_context(snapshot, public=False)
    context["revision"] = snapshot.event.revision
    context["progress"] = progress(snapshot)
    context["switch_to"] = "desk"
    if "since" in request.GET:  # A poll must not use up the messages that wait for the next page.
        context["messages"] = ()
    return section_page(request, snapshot, "bracket", "knockout/manage.html", context)


@directs("GET", "POST")
def send_through(request: DirectorRequest, section: Section, number: int, game: str) -> HttpResponse:
    """Choose who advances from a game, or preview what that would change.

    A POST also gets the preview first if it would overturn a choice that a later round rests on.
    """
    snapshot = knockout_or_404(load_snapshot(section))
    entry = (posted(request) or request.GET).get("entry", "")

    def save() -> Change | None:
        return knockout.send_through(section, author(request), number, game, entry)

    board = snapshot.board_of(number, entry) if number in snapshot.rounds else None
    overturns = board and board.opposite(entry).advances and number < len(snapshot.rounds)
    was_previewed = "since" in request.POST
    if request.method == "POST" and (was_previewed or not overturns):
        return replies.done(request, save())
    context = {
        "effects": effects_of(snapshot, save),
        "event": snapshot.event,
        "section": section,
        "entry": entry,
        "name": snapshot.names[entry],
    }
    return render(request, "knockout/through.html", context)


@directs("GET", "POST")
def swap(request: DirectorRequest, section: Section) -> HttpResponse:
    def act(form: PlayersForm) -> HttpResponse:
        one, other = form.values["first"], form.values["second"]
        return replies.done(request, knockout.swap_seeds(section, author(request), one, other))

    snapshot = knockout_or_404(load_snapshot(section))
    if not snapshot.rounds:
        raise Refusal(_("Until round 1 is paired, change the seeding under Players."))
    form = PlayersForm(
        posted(request),
        labels={"first": snapshot.words("side"), "second": _("Changes places with")},
        choices=seat_choices(snapshot, snapshot.shown),
        initial={"first": request.GET.get("first", "")},
        since=snapshot.event.revision,
    )
    explanation = _("They exchange their places in the bracket. Neither may have a result yet.")
    return form_dialog(request, form, act, heading=snapshot.words("swap"), explanation=explanation, verb=_("Swap"))


@directs("GET", "POST")
def draw_in(request: DirectorRequest, section: Section) -> HttpResponse:
    """Give a latecomer a place in the bracket."""
    snapshot = knockout_or_404(load_snapshot(section))
    if request.method == "POST":
        change = knockout.seat_latecomer(section, author(request), request.POST.get("entry", ""))
        return replies.done(request, change)

    drawn = set(seeds_in_bracket(snapshot))
    left_out = []
    for entry in snapshot.alphabetical:
        if not (entry.id in drawn or entry.withdrawn or entry.house):
            left_out.append((entry.id, snapshot.names[entry.id]))
    context = {"event": snapshot.event, "section": section, "left_out": left_out}
    return render(request, "knockout/latecomer.html", context)


class PlayOffForm(Form):
    def __init__(self, *args: Any, players: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        sizes = [size for size in SIZES if size <= players] or [SIZES[0]]
        self.fields["size"] = forms.TypedChoiceField(
            label=_("Who plays"),
            choices=[(size, _("The top %(count)s") % {"count": size}) for size in sizes],
            coerce=int,
            initial=min(_USUAL_SIZE, sizes[-1]),
        )
        for option in KnockoutOptions.declared():
            self.fields[option.name] = field_for(option, option.default, begun=False)


@directs("GET", "POST")
def play_off(request: DirectorRequest, section: Section) -> HttpResponse:
    """Start the section's play-off, or remove the section if it is one."""
    snapshot = load_snapshot(section)
    if section.parent:
        return _remove(request, snapshot, section.parent)
    if reason := why_no_play_off(snapshot):
        raise Refusal(reason)

    def act(form: PlayOffForm) -> HttpResponse:
        options = form.values
        change = play_offs.start_play_off(section, author(request), options.pop("size"), options)
        new_section = section.event.sections.get(parent=section)
        return replies.done(request, change, url_of("bracket", new_section))

    explanation = _(
        "A knockout seeded by the final standings, without the withdrawn. It decides the first places, "
        "and leaves all points and tie-breaks as they are."
    )
    form = PlayOffForm(posted(request), players=len(play_off_candidates(snapshot)))
    return form_dialog(request, form, act, heading=_("Start a play-off"), explanation=explanation, verb=_("Start it"))


def _remove(request: DirectorRequest, snapshot: Snapshot, parent: Section) -> HttpResponse:
    def act(_form: Form) -> HttpResponse:
        change = play_offs.remove_play_off(snapshot.section, author(request))
        return replies.done(request, change, url_of("standings", parent))

    explanation = _("Its games go with it, and the places are again those of %(section)s.")
    explanation %= {"section": parent.name}
    form = Form(posted(request), since=snapshot.event.revision)
    return form_dialog(
        request, form, act, heading=_("Remove the play-off"), explanation=explanation, verb=_("Remove it")
    )
