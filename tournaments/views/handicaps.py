"""Changing a board's handicap."""

from django.http import HttpResponse

from tournaments.actions.handicaps import set_handicap
from tournaments.models import Section
from tournaments.text.numbers import whole_number
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs


@directs("POST")
def handicap(request: DirectorRequest, section: Section, number: int, game: str) -> HttpResponse:
    stones = whole_number(request.POST.get("stones"))
    return replies.success(request, set_handicap(section, author(request), number, game, stones))
