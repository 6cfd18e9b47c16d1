"""Hints that forms fetch while their fields are being typed. Nothing here is stored."""

from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.exchange.entrants import entrant_of
from tournaments.exchange.lists import read_list
from tournaments.forms.time_controls import LONGEST, how_read
from tournaments.models import Club, Section
from tournaments.rules.event_kinds import KINDS
from tournaments.snapshot.seeding import advise_rounds
from tournaments.snapshot.structures import structure_of
from tournaments.views.common.directs import DirectorRequest, directs


class SuggestedRounds(NamedTuple):
    why: str
    rounds: int | None = None
    fixed: bool = False  # The director has no choice.


def _field_size(text: str) -> int:
    """Count the players in a pasted list: 0 if it is unreadable, or is for several sections."""
    try:
        rows = read_list(text).rows
    except Refusal:
        return 0
    sections = {entrant_of(row).section.casefold() for row in rows}
    return len(rows) if len(sections) == 1 else 0


def suggest_rounds(kind_key: str | None, text: str | None) -> SuggestedRounds:
    """Return the rounds that a new event gets unless the director types a number."""
    kind = KINDS.get(kind_key or "")
    if kind is None:
        return SuggestedRounds("")
    section = Section(**kind.section)
    if section.planned_rounds:
        return SuggestedRounds(_("As usual for this kind."), section.planned_rounds)
    players = 0
    if text and not kind.has_rosters:
        players = _field_size(text)
    rounds = advise_rounds(players, section).rounds if players > 1 else None
    if not structure_of(section).director_sets_rounds:
        return SuggestedRounds(_("They follow from the number who play."), rounds, fixed=True)
    if rounds is None:
        return SuggestedRounds(_("Left empty, as many as suit the field."))
    return SuggestedRounds(_("Suggested for a field of %(count)s.") % {"count": players}, rounds)


@directs("POST")
def suggested_rounds(request: DirectorRequest, club: Club) -> HttpResponse:
    suggestion = suggest_rounds(request.POST.get("kind"), request.POST.get("text"))
    return render(request, "events/new.html#suggestion", {"suggestion": suggestion})


@directs("GET")
def time_control(request: DirectorRequest, club: Club) -> HttpResponse:
    kind = KINDS.get(request.GET.get("kind", ""))
    typed = request.GET.get("time_control", "")[:LONGEST]
    reading = how_read(typed, needs_pace=kind is None or kind.chess)
    return render(request, "forms/time_control.html#reading", {"reading": reading})
