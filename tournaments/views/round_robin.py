"""A round robin's own dialogs: groups, replacing a player, and games played out of turn."""

from itertools import groupby

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from tournaments.actions import round_robin as actions
from tournaments.addresses import url_of
from tournaments.forms.base import FIRST, Form, LineField, RatingField
from tournaments.models import Entry, Section
from tournaments.people.entrant import Entrant
from tournaments.snapshot import load_snapshot
from tournaments.text.vocabulary import vocabulary_of
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.frames import form_dialog, posted


class GroupsForm(Form):
    size = forms.IntegerField(
        min_value=3,
        max_value=30,
        initial=actions.QUAD,
        widget=forms.NumberInput(FIRST),
    )


class ReplacementForm(Form):
    name = LineField(max_length=100, widget=forms.TextInput(FIRST))
    rating = RatingField()
    club = LineField(max_length=100, required=False)


@directs("GET", "POST")
def groups(request: DirectorRequest, section: Section) -> HttpResponse:
    def act(form: GroupsForm) -> HttpResponse:
        return replies.done(request, actions.split_into_groups(section, author(request), form.values["size"]))

    explanation = _(
        "Neighbours in the seeding play a round robin. With groups of four, those left over join the last group, "
        "which plays a Swiss of three rounds so that everyone finishes together."
    )
    form = GroupsForm(posted(request))
    form.fields["size"].label = vocabulary_of(section)("in_a_group")
    return form_dialog(request, form, act, heading=_("Split into quads"), explanation=explanation, verb=_("Split"))


@directs("GET", "POST")
def replace(request: DirectorRequest, entry: Entry) -> HttpResponse:
    def act(form: ReplacementForm) -> HttpResponse:
        change = actions.replace_entry(entry, author(request), Entrant(**form.values))
        return replies.done(request, change, url_of("players", entry.section))

    return form_dialog(
        request,
        ReplacementForm(posted(request)),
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
