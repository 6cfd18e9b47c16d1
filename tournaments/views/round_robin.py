"""A round robin's own dialogs: groups, replacing a player, and games played out of turn."""

from itertools import groupby

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from tournaments.actions import round_robin as actions
from tournaments.addresses import url_of
from tournaments.forms.round_robin import GroupsForm, ReplacementForm
from tournaments.models import Entry, Section
from tournaments.people.entrant import Entrant
from tournaments.snapshot import load_snapshot
from tournaments.text.vocabulary import vocabulary_of
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.rendering import form_dialog, post_data


@directs("GET", "POST")
def groups(request: DirectorRequest, section: Section) -> HttpResponse:
    def act(form: GroupsForm) -> HttpResponse:
        return replies.success(request, actions.split_into_groups(section, author(request), form.values["size"]))

    explanation = _(
        "Neighbours in the seeding play a round robin. With groups of four, those left over join the last group, "
        "which plays a Swiss of three rounds so that everyone finishes together."
    )
    form = GroupsForm(post_data(request))
    form.fields["size"].label = vocabulary_of(section)("in_a_group")
    return form_dialog(request, form, act, heading=_("Split into quads"), explanation=explanation, verb=_("Split"))


@directs("GET", "POST")
def replace(request: DirectorRequest, entry: Entry) -> HttpResponse:
    def act(form: ReplacementForm) -> HttpResponse:
        change = actions.replace_entry(entry, author(request), Entrant(**form.values))
        return replies.success(request, change, url_of("players", entry.section))

    return form_dialog(
        request,
        ReplacementForm(post_data(request)),
        act,
        heading=_("Replace %(name)s") % {"name": entry.name},
        explanation=_("The newcomer takes over the same place in the schedule."),
        verb=_("Replace"),
    )


@directs("GET")
def open_games(request: DirectorRequest, section: Section) -> HttpResponse:
    """List the games still to be played, by round."""
    snapshot = load_snapshot(section)
    rounds = []
    for number, boards in groupby(snapshot.unfinished, lambda board: board.round_number):
        games = []
        for board in boards:
            first, second = board.entries
            games.append((board.id, snapshot.names[first], snapshot.names[second]))
        rounds.append((number, games))
    context = {"event": snapshot.event, "section": section, "rounds": rounds}
    return render(request, "round_robin/open_games.html", context)
