"""The desk's panel of courts, and calling a match to a court by hand."""

from typing import Any, NamedTuple

from django.http import HttpResponse

from tournaments.actions.courts import call_to
from tournaments.domain.courts import court_name, queued_matches, rounds_overlap
from tournaments.models import Section
from tournaments.snapshot import Snapshot
from tournaments.tables.desk import BoardLine, MatchLine, board_lines, round_url
from tournaments.text.numbers import whole_number
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.desk.teams import match_lines

NEXT_SHOWN = 3


class LaterRound(NamedTuple):
    """The matches of a later round that have been called to a court ahead of their turn."""

    number: int
    base: str  # The URL prefix of its boards.
    lines: list[BoardLine]
    matches: list[MatchLine]  # Shown in place of the lines in a team section.


def later_rounds_on_court(snapshot: Snapshot, round_number: int) -> list[LaterRound]:
    """Return what the current round's desk shows of later rounds.

    A match stays listed after its result, so that no line moves on the page.
    """
    if not rounds_overlap(snapshot) or round_number != snapshot.current:
        return []
    rounds = []
    for number in range(round_number + 1, snapshot.published + 1):
        called = [board for board in snapshot.boards[number] if board.court]
        if not called:
            continue
        lines = board_lines(snapshot, number, called)
        matches = [match for match in match_lines(snapshot, number) if match.line.board.court]
        rounds.append(LaterRound(number, round_url(snapshot.section, number), lines, matches))
    return rounds


def courts_panel(section: Section) -> dict[str, Any]:
    """Return the match on each court, and the next ones that are waiting."""
    event = section.event
    matches = queued_matches(event)
    playing = {match.court: match for match in matches}
    waiting = [match for match in matches if match.court is None]
    places = []
    if matches and event.courts:
        for court in range(1, event.courts + 1):
            places.append((court_name(event, section, court), playing.get(court)))
    return {"places": places, "next": waiting[:NEXT_SHOWN], "more": len(waiting[NEXT_SHOWN:])}


@directs("POST")
def call(request: DirectorRequest, section: Section, number: int, game: str) -> HttpResponse:
    court = whole_number(request.POST.get("court")) or 0
    return replies.success(request, call_to(section.event, author(request), game, court))
