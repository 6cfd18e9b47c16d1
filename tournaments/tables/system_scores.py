"""A table in the terms of a system that has a score of its own, grades or handicaps."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _

import tiebreaks
from tournaments.domain import system_scores
from tournaments.snapshot import Snapshot
from tournaments.tables.table import EMPTY, Cell, Column, ColumnKind, LegendEntry, Row, Table

_PAIRINGS = ("pairings", "pairings-by-name")
_CHARTS = ("crosstable", "wall-chart")


def in_own_terms(snapshot: Snapshot, table: Table) -> Table:
    if snapshot.system.grades:
        table = _with_grades(table)
    if snapshot.system.figures and table.key in _PAIRINGS:
        table = _scores_in_pairings(snapshot, table)
    if snapshot.system.figures and table.key in _CHARTS and table.round_number:
        shown = system_scores.beside_names(snapshot, table.round_number)
        own = Column("figure", *system_scores.headings(snapshot), ColumnKind.POINTS)
        table = _inserted(table, "points", own, lambda row: Cell(*shown.get(row.entries[0], ())))
        table = replace(table, legend=(*table.legend, LegendEntry(own.short, own.heading)))
    if snapshot.system.figures and table.key == "standings":
        columns = (
            each._replace(kind=ColumnKind.POINTS) if each.key == snapshot.system.figures[0] else each
            for each in table.columns
        )
        table = replace(table, columns=tuple(columns))
    if snapshot.system.figures and table.key == "pairing-cards":
        table = _cards_in_own_terms(snapshot, table)
    if table.key == "standings" and (note := system_scores.bar_and_floor(snapshot)):
        table = replace(table, notes=(*table.notes, note))
    return (
        _with_handicaps(snapshot, table) if snapshot.system.handicaps and table.key in (*_PAIRINGS, "notice") else table
    )


def _inserted(table: Table, after: str, column: Column, cell: Callable[[Row], Cell]) -> Table:
    at = [each.key for each in table.columns].index(after) + 1
    rows = (row._replace(cells=(*row.cells[:at], cell(row), *row.cells[at:])) for row in table.rows)
    return replace(table, columns=(*table.columns[:at], column, *table.columns[at:]), rows=tuple(rows))


def _with_grades(table: Table) -> Table:
    """`People.rating` has put the grades in already."""

    def renamed(column: Column) -> Column:
        if not column.key.endswith("rating"):
            return column
        return column._replace(heading=column.heading.replace(_("Rating"), _("Grade")), short=_("Grade"))

    return replace(table, columns=tuple(map(renamed, table.columns))).without("grade")


def _scores_in_pairings(snapshot: Snapshot, table: Table) -> Table:
    """In place of the points, and from round 1."""
    after = (table.round_number or 1) - 1
    shown, (heading, short) = system_scores.beside_names(snapshot, after), system_scores.headings(snapshot)
    table = table.without("points", "white_points", "black_points")

    def score_of(side: int) -> Callable[[Row], Cell]:
        def cell(row: Row) -> Cell:
            entry = row.entries[side] if side < len(row.entries) else ""
            return Cell(*shown[entry]) if entry in shown else EMPTY

        return cell

    keys = [column.key for column in table.columns]
    if "opponent" in keys:
        table = _inserted(table, "opponent", Column("points", heading, short, ColumnKind.POINTS), score_of(0))
    for side, key in enumerate(key for key in ("white", "black") if key in keys):
        name = next(column.heading for column in table.columns if column.key == key)
        own = Column(f"{key}_points", f"{heading} ({name})", short, ColumnKind.POINTS)
        table = _inserted(table, f"{key}_rating" if f"{key}_rating" in keys else key, own, score_of(side))
    return replace(
        table, legend=(*table.legend, LegendEntry(short, _("%(figures)s before this round") % {"figures": heading}))
    )


def _cards_in_own_terms(snapshot: Snapshot, table: Table) -> Table:
    """The checklist has put the system's score in the place of the points."""
    figure = tiebreaks.parse(snapshot.system.figures[0])
    own = Column("points", figure.name, figure.short, ColumnKind.POINTS)
    return replace(
        table,
        columns=tuple(own if column.key == "points" else column for column in table.columns),
        legend=tuple(term._replace(short=figure.short) if term.short == _("Pts") else term for term in table.legend),
    )


def handicap_column() -> Column:
    return Column("handicap", _("Black's handicap"), _("Handicap"), ColumnKind.LABEL)


def _with_handicaps(snapshot: Snapshot, table: Table) -> Table:
    def cell(row: Row) -> Cell:
        board = None if row.aside or not row.entries else snapshot.board_of(table.round_number or 1, row.entries[0])
        return (
            Cell(system_scores.handicap_in_words(board.handicap), board.handicap) if board and board.handicap else EMPTY
        )

    keys = [column.key for column in table.columns]
    return _inserted(table, "colour" if "colour" in keys else keys[-1], handicap_column(), cell).without_unused(
        "handicap"
    )
