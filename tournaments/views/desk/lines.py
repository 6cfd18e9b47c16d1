"""A board as one line of the desk."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from crosstable.outcomes import WINS
from tournaments.domain.courts import court_name
from tournaments.domain.round_texts import board_label
from tournaments.domain.system_scores import beside_names
from tournaments.models import Entry, Event, Game, Seat, Section
from tournaments.models.prepared import prepared
from tournaments.rules.bridge import shared_out
from tournaments.rules.result_formats import ResultFormat, format_of
from tournaments.rules.results import OPEN, Result, result_named, result_of, stored_result
from tournaments.snapshot import Board, Snapshot
from tournaments.snapshot.rows import SeatRow

_BUTTON = '<button type="button" tabindex="-1" value="{}" aria-pressed="{}"{}>{}</button>'


@lru_cache(maxsize=1024)
def _buttons(form: ResultFormat, result: Result, _language: str) -> SafeString:
    """Made once for each result rather than once for each of 500 boards."""
    if not form.quick:
        pad = '<button type="button" tabindex="-1" data-pad aria-pressed="{}">{}</button>'
        return format_html(pad, str(bool(result.score)).lower(), result.label if result.score else _("Enter score"))
    held = (result.games or (result, result)) if form.two_games else (result,)
    marks = [format_html(' data-game-index="{}"', index) for index in (0, 1)] if form.two_games else [""]
    buttons = (
        (each.code, str(each == pressed).lower(), mark, each.label)
        for pressed, mark in zip(held, marks, strict=False)
        for each in form.quick
    )
    return format_html_join("", _BUTTON, buttons)


class ResultButtons(NamedTuple):
    """What a board's result buttons and flag show."""

    id: str
    format: ResultFormat
    result: Result
    reports: list[Result]
    for_rating: Result | None = None
    court: str = ""  # Where it has been called to, if matches queue.
    victory_points: str = ""
    impossible: str = ""  # The codes of the results that an empty board of a team match cannot have.

    @classmethod
    def of(
        cls, game: str, form: ResultFormat, status: str, reports: list[str], *seats: SeatRow | Seat
    ) -> "ResultButtons":
        for_rating = [seat.rating_outcome for seat in seats]
        otherwise = result_of(status, *for_rating) if all(for_rating) else None
        return cls(game, form, stored_result(status, *seats), [result_named(code) for code in reports], otherwise)

    @property
    def buttons(self) -> SafeString:
        return _buttons(self.format, self.result, get_language())

    @property
    def winner(self) -> str:
        return "first" if self.result.first in WINS else "second" if self.result.second in WINS else ""

    @property
    def flag(self) -> str:
        """The result, where the buttons do not show it."""
        result, quick = self.result, self.format.quick
        if result.games:
            on_buttons = all(game in quick or game is OPEN for game in result.games)
            return result.written if on_buttons else result.in_full
        return result.label if result.final and result not in quick and (quick or not result.score) else ""


class BoardSide(NamedTuple):
    entry: Entry
    name: str
    points: str


class BoardLine(NamedTuple):
    board: Board
    label: str
    first: BoardSide
    second: BoardSide
    score: ResultButtons


def _court(event: Event, section: Section, game: Board | Game) -> str:
    on_court = game.court and event.courts and game.status == Game.Status.OPEN
    return court_name(event, section, game.court or 0) if on_court else ""


def lines_of(snapshot: Snapshot, round_number: int, boards: list[Board]) -> list[BoardLine]:
    scores = beside_names(snapshot, round_number - 1)

    def line(board: Board) -> BoardLine:
        form = format_of(snapshot.section, side_game=board.first.round_id is None)
        first, second = (
            BoardSide(snapshot.by_id[e], snapshot.names[e], scores[e].text if e in scores else "")
            for e in board.entries
        )
        score = ResultButtons.of(board.id, form, board.status, board.reports, board.first, board.second)
        if snapshot.system.by_margin:
            score = score._replace(victory_points=shared_out(snapshot.section, score.result))
        score = score._replace(court=_court(snapshot.event, snapshot.section, board)) if board.court else score
        return BoardLine(board, board_label(snapshot.event, board.number), first, second, score)

    return [line(board) for board in boards]


def _seats(event: str, wanted: Q) -> QuerySet[Seat]:
    return Seat.objects.filter(wanted, game__section__event=event).select_related("game").order_by("side")


@prepared
def _seats_of(event: str, games: list[str]) -> QuerySet[Seat]:
    return _seats(event, Q(game__in=games))


def read_scores(section: Section, games: list[str], round_number: int | None) -> list[ResultButtons]:
    """These boards' results, without reading their section. Where matches queue, a result may call any open one."""
    event, sides = section.event, defaultdict(list)
    still_open = Q(round__section=section.id, round__number=round_number, game__status=Game.Status.OPEN)
    for seat in _seats(event.id, Q(game__in=games) | still_open) if event.courts else _seats_of(event.id, games):
        sides[seat.game].append(seat)

    def score(game: Game) -> ResultButtons:
        if game.section_id == section.id:
            game.section = section
        form = format_of(game.section, side_game=not game.round_id)
        plain = ResultButtons.of(game.id, form, game.status, game.reports, *sides[game])
        return plain._replace(
            court=_court(event, game.section, game), victory_points=shared_out(game.section, plain.result)
        )

    return [score(game) for game in sides if game]
