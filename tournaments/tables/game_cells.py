"""The cells and columns that say where a game is played, with what handicap, and its result."""

from django.utils.translation import gettext as _

from crosstable.outcomes import FORFEITS
from tournaments.domain.courts import place_in_line
from tournaments.domain.round_texts import board_label
from tournaments.domain.system_scores import handicap_in_words
from tournaments.snapshot import Board, Snapshot
from tournaments.tables.table import EMPTY, Cell, Column, ColumnKind, column, text
from tournaments.text.vocabulary import court_vocabulary


def board_column(snapshot: Snapshot, kind: ColumnKind = ColumnKind.PLACE) -> Column:
    return column("board", snapshot.words("heading"), kind, snapshot.words("short"))


def board_cell(snapshot: Snapshot, board: Board) -> Cell:
    if is_side_game(board):
        return text(_("Extra"))
    label = board_label(snapshot.event, board.number)
    return Cell(label, board.number) if label == str(board.number) else Cell(label, label)


def court_column(snapshot: Snapshot) -> Column:
    words = court_vocabulary(snapshot.event, snapshot.section.colours)
    return column("court", words("heading"), ColumnKind.LABEL)


def court_cell(snapshot: Snapshot, board: Board) -> Cell:
    """Say where a match is being played, or its place in the queue."""
    if board.court:
        return text(board_label(snapshot.event, board.court))
    place = place_in_line(snapshot, board)
    if place is None:
        return EMPTY
    return text(_("Next")) if place == 1 else text(_("Queue %(place)s") % {"place": place})


def handicap_column() -> Column:
    return Column("handicap", _("Black's handicap"), _("Handicap"), ColumnKind.LABEL)


def handicap_cell(board: Board) -> Cell:
    return Cell(handicap_in_words(board.handicap), board.handicap) if board.handicap else EMPTY


def result_cell(board: Board) -> Cell:
    return text(board.result.label)._replace(unplayed=board.result.first in FORFEITS)


def is_side_game(board: Board) -> bool:
    return board.first.round_id is None
