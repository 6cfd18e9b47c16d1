"""A round robin's own dialogs: groups, replacing a player, and games played out of turn."""

from itertools import groupby

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from tournaments import snapshot
from tournaments.actions import round_robins as actions
from tournaments.addresses import url_of
from tournaments.forms.base import FIRST, Form, Line, Rating
from tournaments.models import Entry, Section
from tournaments.people.entrant import Entrant
from tournaments.views import replies
from tournaments.views.access import Request, author, directs
from tournaments.views.pages import form_dialog, posted
from tournaments.words import words_of


class GroupsForm(Form):
    size = forms.IntegerField(
        min_value=3,
        max_value=30,
        initial=actions.QUAD,
        widget=forms.NumberInput(FIRST),
    )


class ReplacementForm(Form):
    name = Line(max_length=100, widget=forms.TextInput(FIRST))
    rating = Rating()
    club = Line(max_length=100, required=False)


@directs("GET", "POST")
def groups(request: Request, section: Section) -> HttpResponse:
    def act(form: GroupsForm) -> HttpResponse:
        return replies.done(request, actions.split_into_groups(section, author(request), form.values["size"]))

    explanation = _(
        "Neighbours in the seeding play a round robin. With groups of four, those left over join the last group, "
        "which plays a Swiss of three rounds so that everyone finishes together."
    )
    form = GroupsForm(posted(request))
    form.fields["size"].label = words_of(section)("in_a_group")
    return form_dialog(request, form, act, heading=_("Split into quads"), explanation=explanation, verb=_("Split"))


@directs("GET", "POST")
def replace(request: Request, entry: Entry) -> HttpResponse:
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
def open_games(request: Request, section: Section) -> HttpResponse:
    now = snapshot.load(section)
    rounds = [
        (number, [(board.id, *(now.names[entry] for entry in board.entries)) for board in boards])
        for number, boards in groupby(now.unfinished, lambda board: board.round_number)
    ]
    return render(request, "desk/open_games.html", {"event": now.event, "section": section, "rounds": rounds})
