"""How wide a table's columns are."""

from typing import NamedTuple

from tournaments.sheets.measure import width
from tournaments.tables.table import Cell, Column, ColumnKind, Table

PADDING = 0.7  # Both sides of a cell together. Every length here is in ems of the table's type.
HEADING = 0.72
DETAIL = 0.8
BOLD = (ColumnKind.PLACE, ColumnKind.POINTS, ColumnKind.RESULT)
_MOST = {
    ColumnKind.NAME: 14.0,
    ColumnKind.TEXT: 9.5,
    ColumnKind.PLACE: 6.0,
    ColumnKind.RESULT: 3.8,
}  # Longer text is made to fit.
_LEAST = {
    ColumnKind.NAME: 5.0,
    ColumnKind.RESULT: 3.2,
    ColumnKind.BOX: 1.8,
    ColumnKind.GAME: 1.2,
    ColumnKind.LINE: 11.0,
}
_STRETCH = {ColumnKind.NAME: 3, ColumnKind.TEXT: 2, ColumnKind.LINE: 3}
_UNUSUAL = 1.4  # A name this much longer than most does not get to make the whole sheet smaller.


class Need(NamedTuple):
    least: float
    ideal: float
    stretch: float


def _need(column: Column, cells: list[Cell]) -> Need:
    kind, bold = column.kind, column.kind in BOLD
    widths = sorted(max(width(cell.text, bold), DETAIL * width(cell.detail)) for cell in cells if cell.text) or [0]
    usual = widths[-1]
    if kind in (ColumnKind.NAME, ColumnKind.TEXT):
        usual = max(each for each in widths if each <= _UNUSUAL * widths[(len(widths) - 1) * 3 // 4])
    least = max(min(usual, _MOST.get(kind, usual)), _LEAST.get(kind, 0), HEADING * width(column.short, True))
    return Need(least + PADDING, max(least, widths[-1]) + PADDING, _STRETCH.get(kind, 0.25))


def needs_of(table: Table) -> list[Need]:
    """The rounds of a crosstable are all as wide as each other."""
    needs = [_need(column, [row.cells[index] for row in table.rows]) for index, column in enumerate(table.columns)]
    games = [need for need, column in zip(needs, table.columns, strict=True) if column.kind is ColumnKind.GAME]
    return [
        max(games) if column.kind is ColumnKind.GAME else need
        for need, column in zip(needs, table.columns, strict=True)
    ]


def share_out(needs: list[Need], room: float) -> list[float]:
    """What is spare goes first to the columns whose longest text would not fit, and then mostly to names."""
    spare = max(room - sum(need.least for need in needs), 0)
    wanted = sum(need.ideal - need.least for need in needs)
    granted = min(spare / wanted, 1) if wanted else 0
    each = (spare - granted * wanted) / sum(need.stretch for need in needs)
    return [need.least + granted * (need.ideal - need.least) + each * need.stretch for need in needs]


def bands(table: Table, room: float) -> list[Table]:
    """A table with more rounds or tie-breaks than the room holds, as several that each repeat who is who."""
    needs = dict(zip(table.columns, needs_of(table), strict=True))
    many = [column for column in table.columns if column.kind in (ColumnKind.GAME, ColumnKind.TIEBREAK)]
    left = room - sum(need.least for column, need in needs.items() if column not in many)
    groups: list[list[Column]] = [[]]
    for column in many:
        if groups[-1] and sum(needs[each].least for each in (*groups[-1], column)) > left:
            groups.append([])
        groups[-1].append(column)
    return [table.without(*(column.key for column in many if column not in group)) for group in groups]
