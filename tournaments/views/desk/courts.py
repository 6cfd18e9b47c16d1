"""The desk's card of who is on which court, and calling a match by hand."""

from typing import Any, NamedTuple

from django.http import HttpResponse

from tournaments.actions.courts import call_to
from tournaments.addresses import url_of
from tournaments.domain.courts import court_name, rounds_overlap, unplayed
from tournaments.models import Section
from tournaments.snapshot import Snapshot
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs, whole_number
from tournaments.views.desk.lines import BoardLine, lines_of
from tournaments.views.desk.teams import MatchLine, match_lines

NEXT_SHOWN = 3


class CalledRound(NamedTuple):
    number: int
    base: str  # Of the addresses of its boards.
    lines: list[BoardLine]
    matches: list[MatchLine]  # In place of the lines, between teams.


def called_from_later_rounds(snapshot: Snapshot, round_number: int) -> list[CalledRound]:
    """For the desk of the round in play. A match stays listed after its result, so that no line moves."""
    if not (rounds_overlap(snapshot) and round_number == snapshot.current):
        return []
    rounds = []
    for number in range(round_number + 1, snapshot.published + 1):
        if called := [board for board in snapshot.boards[number] if board.court]:
            base = url_of("why", snapshot.section, number).removesuffix("why")
            matches = [match for match in match_lines(snapshot, number) if match.line.board.court]
            rounds.append(CalledRound(number, base, lines_of(snapshot, number, called), matches))
    return rounds


def overview(section: Section) -> dict[str, Any]:
    event = section.event
    matches = unplayed(event)
    playing = {match.court: match for match in matches}
    waiting = [match for match in matches if match.court is None]
    places = range(1, (event.courts or 0) + 1) if matches else ()
    return {
        "places": [(court_name(event, section, court), playing.get(court)) for court in places],
        "next": waiting[:NEXT_SHOWN],
        "more": len(waiting[NEXT_SHOWN:]),
    }


@directs("POST")
def call(request: DirectorRequest, section: Section, number: int, game: str) -> HttpResponse:
    court = whole_number(request.POST.get("court")) or 0
    return replies.done(request, call_to(section.event, author(request), game, court))
