"""A knockout's own pages and dialogs."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions import knockout
from tournaments.actions.follow_ups.knockout import seeds_in_bracket
from tournaments.actions.previews import effects_of
from tournaments.forms.by_hand import PlayersForm, seat_choices
from tournaments.models import Change, Section
from tournaments.site.knockout import bracket_context, knockout_or_404
from tournaments.site.rounds import progress
from tournaments.snapshot import load_snapshot
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.rendering import form_dialog, post_data, section_page
from tournaments.views.public.live import is_up_to_date, no_news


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
    entry = (post_data(request) or request.GET).get("entry", "")

    def save() -> Change | None:
        return knockout.send_through(section, author(request), number, game, entry)

    board = snapshot.board_of(number, entry) if number in snapshot.rounds else None
    overturns = board and board.opposite(entry).advances and number < len(snapshot.rounds)
    was_previewed = "since" in request.POST
    if request.method == "POST" and (was_previewed or not overturns):
        return replies.success(request, save())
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
        return replies.success(request, knockout.swap_seeds(section, author(request), one, other))

    snapshot = knockout_or_404(load_snapshot(section))
    if not snapshot.rounds:
        raise Refusal(_("Until round 1 is paired, change the seeding under Players."))
    form = PlayersForm(
        post_data(request),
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
        return replies.success(request, change)

    drawn = set(seeds_in_bracket(snapshot))
    left_out = []
    for entry in snapshot.alphabetical:
        if not (entry.id in drawn or entry.withdrawn or entry.house):
            left_out.append((entry.id, snapshot.names[entry.id]))
    context = {"event": snapshot.event, "section": section, "left_out": left_out}
    return render(request, "knockout/latecomer.html", context)
