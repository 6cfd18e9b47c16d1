"""Building a table from what its rows are about (players, games, schools) and a spec for each column."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from tournaments.tables.table import EMPTY, Cell, Column, Row

Subject = TypeVar("Subject")
Whole = TypeVar("Whole")


@dataclass(frozen=True)
class ColumnSpec(Generic[Subject]):
    """A column, and the function from a row's subject to its cell in that column."""

    column: Column
    cell: Callable[[Subject], Cell]
    optional_group: str = ""

    def optional(self, group: str = "") -> "ColumnSpec[Subject]":
        """Have the column left out if all its cells are empty. Those of one `group` go or stay together."""
        return replace(self, optional_group=group or self.column.key)

    def of(self, part: Callable[[Whole], Subject | None]) -> "ColumnSpec[Whole]":
        """Return the same column for rows with a larger subject, such as White's rating for a game."""

        def cell(whole: Whole) -> Cell:
            subject = part(whole)
            return EMPTY if subject is None else self.cell(subject)

        return ColumnSpec(self.column, cell, self.optional_group)


def tabulate(
    subjects: Sequence[Subject],
    specs: Sequence[ColumnSpec[Subject]],
    row: Callable[[Subject, tuple[Cell, ...]], Row] = lambda _subject, cells: Row(cells),
) -> tuple[tuple[Column, ...], tuple[Row, ...]]:
    """Return the columns and rows for a `Table`. `row` makes a subject's row from its cells."""
    filled = [(spec, list(map(spec.cell, subjects))) for spec in specs]
    used_groups = {spec.optional_group for spec, cells in filled if any(cell.text for cell in cells)}

    columns = []
    cells_by_column = []
    for spec, cells in filled:
        if not spec.optional_group or spec.optional_group in used_groups:
            columns.append(spec.column)
            cells_by_column.append(cells)
    cells_by_row = zip(*cells_by_column, strict=True)
    return tuple(columns), tuple(map(row, subjects, cells_by_row))


def blank(_subject: object) -> Cell:
    """The cell of a column that is filled in with a pen."""
    return EMPTY
