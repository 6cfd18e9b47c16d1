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
from tournaments.rules.results import RESULTS, Result, of_two_games, result_named
from tournaments.snapshot import Board, Snapshot
from tournaments.snapshot.public import load_public
from tournaments.tables.pairings import colour_name
from tournaments.views.common.directs import whole_number
from tournaments.views.public.access import admit, restrict
from tournaments.views.public.live import BuiltPage, is_up_to_date, no_news, serve_event
from tournaments.views.public.whereabouts import person, place_label


def _void(request: HttpRequest) -> HttpResponseBase:
    context = {
        "heading": _("This slip is no longer valid"),
        "explanation": _(
            "The game has been paired anew, or the address is mistyped. Please give your result to the director."
        ),
    }
    return render(request, "error.html", context, status=404)


def _board(snapshot: Snapshot, game: Game) -> Board | None:
    boards = snapshot.boards.get(game.round.number, []) if game.round else snapshot.rows.side_games
    return next((board for board in boards if board.id == game.id and board.round_number <= snapshot.published), None)


def _format(snapshot: Snapshot, board: Board) -> ResultFormat:
    return format_of(snapshot.section, side_game=board.first.round_id is None)


def _reported(request: HttpRequest, form: ResultFormat) -> Result:
    """Only what was played: a forfeit is for the director to decide."""
    if form.has_score and "first" in request.POST:
        first, second, drawn = (whole_number(request.POST.get(name)) for name in ("first", "second", "drawn"))
        if first is None or second is None:
            raise Refusal(_("Write both scores as whole numbers."))
        return form.scored(first, second, drawn or 0)
    offered = {result.code: result for result in form.quick}
    codes = [request.POST.get(name, "") for name in ("result", "second_game")[: 1 + form.two_games]]
    if not offered.keys() >= set(codes):
        raise Refusal(_("Choose who won, or a draw.") if form.draws else _("Choose who won."))
    return of_two_games(*map(RESULTS.__getitem__, codes)) if form.two_games else offered[codes[0]]


def _context(snapshot: Snapshot, board: Board) -> dict[str, Any]:
    first, second = (person(snapshot, entry) for entry in board.entries)
    words = (_("%(name)s won") % {"name": first.spoken}, _("Draw"), _("%(name)s won") % {"name": second.spoken})
    said = dict(zip((Outcome.WIN, Outcome.DRAW, Outcome.LOSS), words, strict=True))
    form = _format(snapshot, board)

    def told(result: Result) -> dict[str, str]:
        usual = result in PLAIN.quick or result.score or result.games
        words = said.get(result.first, "") if usual and result.label != said[Outcome.DRAW] else ""
        return {"code": result.code, "label": result.in_full, "words": words}

    return {
        "event": snapshot.event,
        "section": snapshot.section,
        "board": board,
        "place": place_label(snapshot.event, snapshot.section, board.number)
        if board.first.round_id
        else _("Side game"),
        "sides": [
            (first, colour_name(snapshot, board.first.colour)),
            (second, colour_name(snapshot, board.second.colour)),
        ],
        "result": told(board.result) if board.result.final else None,
        "reported": [told(result_named(code)) for code in board.reports],
        "choices": [told(result) for result in form.quick],
        "format": form,
        "closed": why_closed(snapshot, board),
    }


def _take_report(request: HttpRequest, snapshot: Snapshot, board: Board) -> HttpResponseBase:
    try:
        if closed := why_closed(snapshot, board):
            raise Refusal(closed)
        report_result(
            snapshot.event, Author(name=_("A player")), board.id, _reported(request, _format(snapshot, board))
        )
    except Refusal as refusal:
        context = _context(snapshot, board) | {"refusal": str(refusal), "path": request.path, "still": True}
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
        return _void(request)
    event = game.section.event
    admit(request, event)
    if request.method != "POST" and is_up_to_date(request, event.revision):
        return no_news()
    snapshot = load_public(game.section)
    if (board := _board(snapshot, game)) is None:
        return _void(request)
    if request.method == "POST":
        return _take_report(request, snapshot, board)
    response = serve_event(request, event, (), lambda: BuiltPage("public/report.html", _context(snapshot, board)))
    response["Cache-Control"], response["X-Robots-Tag"] = "private, no-store", "noindex"
    return response
