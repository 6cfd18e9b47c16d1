"""One page of a table as HTML, through sheets/table.jinja.

WeasyPrint's time goes by the cell. So the rules are one drawing laid over the table, and a row's rounds are one cell
with tab stops. Together these more than halve the time that a crosstable takes.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from django.utils.safestring import SafeString

from tournaments.sheets.columns import DETAIL_SCALE, HEADING_SCALE
from tournaments.sheets.measure import FittedText, width
from tournaments.sheets.page import Styles, join_lines, ruling_uri
from tournaments.tables.jinja import render_jinja
from tournaments.tables.table import Column, ColumnKind, Row

_PIXEL = 0.75


class SizedRow(NamedTuple):
    row: Row
    height: float
    fitted: dict[int, FittedText]  # By column index: the cells that had to be shrunk or wrapped.


class NoteLine(NamedTuple):
    """A line of the notes or the legend."""

    term: str  # In bold, in front.
    text: str


class _HtmlCell(NamedTuple):
    classes: str
    text: str
    colspan: int = 0
    second_line: str = ""


def in_pixels(length: float) -> float:
    """Round down to whole pixels, as browsers do a row's height and WeasyPrint a tab stop. Else the rules drift."""
    return length // _PIXEL * _PIXEL


class TableMarkup:
    """Writes the pages of a table whose sizes are settled. All lengths are in points."""

    def __init__(
        self, columns: Sequence[Column], widths: Sequence[float], size: float, heading_height: float, styles: Styles
    ) -> None:
        self.columns = columns
        self.size = size
        self.heading_height = heading_height
        self.styles = styles
        self.round_indexes = [index for index, column in enumerate(columns) if column.kind is ColumnKind.GAME]
        self.widths = list(widths)
        for index in self.round_indexes:
            self.widths[index] = in_pixels(widths[index])

    def _centred_on_tabs(self, texts: list[str], scale: float) -> str:
        room = self.widths[self.round_indexes[0]] / self.size / scale
        space = width(" ")
        return "\t".join(" " * int((room - width(text)) / 2 / space) + text for text in texts)

    def _rounds_cell(self, row: Row) -> _HtmlCell:
        cells = [row.cells[index] for index in self.round_indexes]
        games = self._centred_on_tabs([cell.text for cell in cells], 1)
        details = ""
        if any(cell.detail for cell in cells):
            details = self._centred_on_tabs([cell.detail for cell in cells], DETAIL_SCALE)
        tab_stops = self.styles.class_for(tab_size=self.widths[self.round_indexes[0]] + 0.01)
        return _HtmlCell(f"games {tab_stops}", games, len(cells), details)

    def _cell(self, column: Column, text: FittedText) -> _HtmlCell:
        classes = column.kind.value
        if text.scale < 1:
            classes += " " + self.styles.class_for(font_size=self.size * text.scale)
        return _HtmlCell(classes, join_lines(text.lines))

    def _row(self, sized: SizedRow) -> tuple[str, bool, list[_HtmlCell]]:
        cells = []
        for index, column in enumerate(self.columns):
            if column.kind is not ColumnKind.GAME:
                text = sized.fitted.get(index) or FittedText(1, [sized.row.cells[index].text])
                cells.append(self._cell(column, text))
            elif index == self.round_indexes[0]:
                cells.append(self._rounds_cell(sized.row))
        return self.styles.class_for(height=sized.height), sized.row.heading, cells

    def _headings(self) -> list[tuple[str, str]]:
        headings = []
        for column, column_width in zip(self.columns, self.widths, strict=True):
            size_class = self.styles.class_for(width=column_width, font_size=HEADING_SCALE * self.size)
            headings.append((f"{column.kind} {size_class}", column.short))
        return headings

    def _ruling(self, rows: Sequence[SizedRow]) -> dict[str, str]:
        """A line under each row, and down the sides of what is written in. A bye or a total has no box."""
        edges = [0, *accumulate(self.widths)]
        bottoms = list(accumulate((sized.height for sized in rows), initial=self.heading_height))
        top, right, bottom = self.heading_height, edges[-1], bottoms[-1]

        bottom_of_boxes = top
        for sized, row_bottom in zip(rows, bottoms[1:], strict=True):
            if sized.row.game or not sized.row.secondary:
                bottom_of_boxes = row_bottom
        ruled_down_to = {
            ColumnKind.RESULT: bottom_of_boxes,
            ColumnKind.BOX: bottom_of_boxes,
            ColumnKind.GAME: bottom,
            ColumnKind.LINE: bottom,
        }

        lines = [f"M0 {y:.2f}H{right:.2f}" for y in bottoms[1:]]
        for index, column in enumerate(self.columns):
            if column.kind in ruled_down_to:
                lines += [f"M{x:.2f} {top}V{ruled_down_to[column.kind]}" for x in edges[index : index + 2]]
        return {
            "ruling": ruling_uri(right, bottom, dict.fromkeys(lines), heavy=f"M0 {top}H{right:.2f}"),
            "ruling_class": self.styles.class_for(width=right, height=bottom + 1),
        }

    def page(self, rows: Sequence[SizedRow], notes: Sequence[NoteLine]) -> SafeString:
        return render_jinja(
            "sheets/table.jinja",
            table_class=self.styles.class_for(font_size=self.size, width=sum(self.widths)),
            headings_class=self.styles.class_for(height=self.heading_height),
            headings=self._headings(),
            rows=[self._row(sized) for sized in rows],
            notes=notes,
            **self._ruling(rows),
        )
