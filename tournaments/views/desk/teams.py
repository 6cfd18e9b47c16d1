"""A match between teams on the desk: a line for the match and one for each of its boards."""

from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tournaments.actions import teams as rosters
from tournaments.actions.results import Gone, StoredGame
from tournaments.domain.teams.empty_boards import empty_sides, impossible_codes
from tournaments.models import Section
from tournaments.rules.result_formats import PLAIN
from tournaments.rules.results import Result, with_game_points
from tournaments.snapshot import Board, Snapshot, load_snapshot
from tournaments.snapshot.competitors import MatchBoard, TeamMatch
from tournaments.snapshot.teams import Teams, board_key, split_key
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.desk.lines import BoardLine, ResultButtons, lines_of, read_scores


class MatchTotal(ResultButtons):
    """It has no buttons, since it follows from the boards."""

    @property
    def buttons(self) -> SafeString:
        return format_html("<b>{}</b>", self.result.label if self.result.game_points else "–")

    @property
    def flag(self) -> str:
        return ""


class MatchLine(NamedTuple):
    line: BoardLine
    boards: list[tuple[MatchBoard, ResultButtons]]


def _board_scores(teams: Teams, match: TeamMatch) -> list[tuple[MatchBoard, ResultButtons]]:
    scores = []
    for board in teams.boards(match):
        empty = empty_sides(teams, match.entries, board)
        impossible = " ".join(impossible_codes(empty)) if empty else ""
        scores.append((board, ResultButtons(board.key, PLAIN, board.result, [], impossible=impossible)))
    return scores


def match_lines(snapshot: Snapshot, round_number: int) -> list[MatchLine]:
    if (teams := snapshot.teams) is None:
        return []
    return [
        MatchLine(
            line._replace(score=MatchTotal(*line.score._replace(result=line.board.result))),
            _board_scores(teams, line.board.match),
        )
        for line in lines_of(snapshot, round_number, snapshot.boards[round_number])
    ]


def stored_scores(section: Section, keys: list[str], round_number: int | None) -> list[ResultButtons]:
    """These boards' results, without reading the section. One board of a match brings the match and all its others."""
    if not section.team_boards:
        return read_scores(section, keys, round_number)
    scores: list[ResultButtons] = []
    for game in dict.fromkeys(split_key(key)[0] for key in keys):
        try:
            sitting = StoredGame(section.event, game)
        except Gone:
            continue
        if sitting.game.section_id == section.id:
            match = sitting.match
            teams = Teams(section, match.entries, match.round_number)
            result = with_game_points(match.result, points) if (points := teams.score(match)) else match.result
            scores.append(MatchTotal(game, PLAIN, result, []))
            scores += [score for _board, score in _board_scores(teams, match)]
    return scores


def board_and_names(snapshot: Snapshot, round_number: int, key: str) -> tuple[Board, Result, list[str]]:
    """The game that a key names, with the result and the players of the board that it means."""
    game, number = split_key(key)
    found = next((board for board in snapshot.boards.get(round_number, ()) if board.id == game), None)
    if found is None or (number is not None and not (snapshot.teams and 1 <= number <= snapshot.teams.rules.boards)):
        raise Gone
    names = [snapshot.names[entry] for entry in found.entries]
    if not (snapshot.teams and number):
        return found, found.result, names
    board = snapshot.teams.boards(found.match)[number - 1]
    return (
        found,
        board.result,
        [each.marked_name if each else team for each, team in zip(board.players, names, strict=True)],
    )


@directs("GET", "POST")
def match_board(request: DirectorRequest, section: Section, number: int, game: str, board: int) -> HttpResponse:
    """One board's rarer results, and how it was played."""
    snapshot = load_snapshot(section)
    match, _result, names = board_and_names(snapshot, number, board_key(game, board))
    if request.method == "POST":
        mark = "colours_swapped" if "colours" in request.POST else "rated"
        return replies.done(request, rosters.mark_board(section, author(request), number, game, board, mark))
    context = {
        "event": snapshot.event,
        "round": snapshot.rounds[number],
        "board": rosters.teams_of(snapshot).boards(match.match)[board - 1],
        "names": names,
        "sides": [(entry, snapshot.names[entry]) for entry in match.entries],
        "others": PLAIN.others,
    }
    return render(request, "teams/board.html", context)
