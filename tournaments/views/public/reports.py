"""The page behind the QR code on a board's slip."""

from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from crosstable import Outcome, Refusal
from tournaments.access.report_links import game_named_by
from tournaments.actions.journal import Author
from tournaments.actions.results import report_result
from tournaments.domain.results.slips import why_closed
from tournaments.models import Game
from tournaments.rules.result_formats import PLAIN, ResultFormat, format_of
from tournaments.rules.results import RESULTS, Result, of_two_games, parse_result_code
from tournaments.site.cards import place_label, player_card
from tournaments.site.page import PageContent
from tournaments.snapshot import Board, Snapshot
from tournaments.snapshot.public import load_public
from tournaments.tables.pairings import colour_name
from tournaments.text.numbers import whole_number
from tournaments.views.public.access import admit, restrict
from tournaments.views.public.live import is_up_to_date, no_news, serve_event


def _invalid_slip(request: HttpRequest) -> HttpResponseBase:
    context = {
        "heading": _("This slip is no longer valid"),
        "explanation": _(
            "The game has been paired anew, or the address is mistyped. Please give your result to the director."
        ),
    }
    return render(request, "error.html", context, status=404)


def _board(snapshot: Snapshot, game: Game) -> Board | None:
    """Return the game's board, if its round is published."""
    boards = snapshot.boards.get(game.round.number, []) if game.round else snapshot.rows.side_games
    for board in boards:
        if board.id == game.id and board.round_number <= snapshot.published:
            return board
    return None


def _format(snapshot: Snapshot, board: Board) -> ResultFormat:
    return format_of(snapshot.section, side_game=board.first.round_id is None)


def _posted_result(request: HttpRequest, result_format: ResultFormat) -> Result:
    """Read the result from the form. A forfeit is not accepted: that is for the director to decide."""
    if result_format.has_score and "first" in request.POST:
        first = whole_number(request.POST.get("first"))
        second = whole_number(request.POST.get("second"))
        drawn = whole_number(request.POST.get("drawn")) or 0
        if first is None or second is None:
            raise Refusal(_("Write both scores as whole numbers."))
        return result_format.scored(first, second, drawn)
    offered = {result.code: result for result in result_format.quick}
    codes = [request.POST.get("result", "")]
    if result_format.two_games:
        codes.append(request.POST.get("second_game", ""))
    if not set(codes).issubset(offered):
        if result_format.draws:
            raise Refusal(_("Choose who won, or a draw."))
        raise Refusal(_("Choose who won."))
    if result_format.two_games:
        return of_two_games(RESULTS[codes[0]], RESULTS[codes[1]])
    return offered[codes[0]]


def _context(snapshot: Snapshot, board: Board) -> dict[str, Any]:
    first, second = (player_card(snapshot, entry) for entry in board.entries)
    outcomes = {
        Outcome.WIN: _("%(name)s won") % {"name": first.spoken},
        Outcome.DRAW: _("Draw"),
        Outcome.LOSS: _("%(name)s won") % {"name": second.spoken},
    }
    result_format = _format(snapshot, board)
    place = _("Side game")
    if board.first.round_id:
        place = place_label(snapshot.event, snapshot.section, board.number)

    def describe(result: Result) -> dict[str, str]:
        usual = result in PLAIN.quick or result.score or result.games
        words = ""
        if usual and result.label != outcomes[Outcome.DRAW]:
            words = outcomes.get(result.first, "")
        return {"code": result.code, "label": result.in_full, "words": words}

    return {
        "event": snapshot.event,
        "section": snapshot.section,
        "board": board,
        "place": place,
        "sides": [
            (first, colour_name(snapshot, board.first.colour)),
            (second, colour_name(snapshot, board.second.colour)),
        ],
        "result": describe(board.result) if board.result.final else None,
        "reported": [describe(parse_result_code(code)) for code in board.reports],
        "choices": [describe(result) for result in result_format.quick],
        "format": result_format,
        "closed": why_closed(snapshot, board),
    }


def _take_report(request: HttpRequest, snapshot: Snapshot, board: Board) -> HttpResponseBase:
    try:
        if closed := why_closed(snapshot, board):
            raise Refusal(closed)
        result = _posted_result(request, _format(snapshot, board))
        report_result(snapshot.event, Author(name=_("A player")), board.id, result)
    except Refusal as refusal:
        context = _context(snapshot, board)
        context |= {"refusal": str(refusal), "path": request.path, "still": True}
        response = render(request, "public/report.html", context, status=422)
        restrict(response, snapshot.event)
        return response
    return redirect(request.path)


@csrf_exempt  # The token in the address is the only authority, and a scanner app's browser may keep no cookies.
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, token: str) -> HttpResponseBase:
    games = Game.objects.select_related("round", "section__event__club").filter(section__removed=False)
    games = games.defer("reasons", "round__bye_reasons")
    game = games.filter(pk=game_named_by(token)).first()
    if game is None:
        return _invalid_slip(request)
    event = game.section.event
    admit(request, event)
    if request.method != "POST" and is_up_to_date(request, event.revision):
        return no_news()
    snapshot = load_public(game.section)
    board = _board(snapshot, game)
    if board is None:
        return _invalid_slip(request)
    if request.method == "POST":
        return _take_report(request, snapshot, board)

    def page() -> PageContent:
        return PageContent("public/report.html", _context(snapshot, board))

    response = serve_event(request, event, page)
    response["Cache-Control"] = "private, no-store"
    response["X-Robots-Tag"] = "noindex"
    return response
