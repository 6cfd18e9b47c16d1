"""A page of a table as HTML.

WeasyPrint's time goes by the cell. So the rules are one drawing laid over the table, and a row's rounds are one cell
with tab stops. Together these more than halve the time that a crosstable takes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import accumulate
from typing import NamedTuple

from tournaments.sheets.columns import DETAIL, HEADING
from tournaments.sheets.measure import Fitted, width
from tournaments.sheets.page import Styles, as_lines, ruling
from tournaments.tables.table import Column, ColumnKind, Row

_PIXEL = 0.75
_BOXED = (ColumnKind.RESULT, ColumnKind.BOX)

Line = tuple[Row, float, dict[int, Fitted]]  # With its height, and the cells that had to be made to fit.


class Note(NamedTuple):
    """A line of the notes or the legend."""

    lead: str
    rest: str


def in_pixels(length: float) -> float:
    """Browsers round the height of a row to pixels, and WeasyPrint a tab stop. Unrounded, the rules would drift."""
    return length // _PIXEL * _PIXEL


def note(line: Note) -> str:
    return f'<p class="note">{f"<b>{escape(line.lead)}</b> " if line.lead else ""}{escape(line.rest)}</p>'


@dataclass(frozen=True)
class Markup:
    columns: Sequence[Column]
    rooms: Sequence[float]
    size: float
    head: float  # The height of the headings.
    styles: Styles

    @cached_property
    def _games(self) -> list[int]:
        return [at for at, column in enumerate(self.columns) if column.kind is ColumnKind.GAME]

    @cached_property
    def _widths(self) -> list[float]:
        return [in_pixels(room) if at in self._games else room for at, room in enumerate(self.rooms)]

    def _centred(self, texts: list[str], scale: float) -> str:
        room = self._widths[self._games[0]] / self.size / scale
        return "\t".join(" " * int((room - width(text)) / 2 / width(" ")) + escape(text) for text in texts)

    def _rounds(self, row: Row) -> str:
        cells = [row.cells[at] for at in self._games]
        html = self._centred([cell.text for cell in cells], 1)
        if any(cell.detail for cell in cells):
            html += f"<small>{self._centred([cell.detail for cell in cells], DETAIL)}</small>"
        stops = self.styles.of(tab_size=self._widths[self._games[0]] + 0.01)
        return f'<td class="games {stops}" colspan="{len(cells)}">{html}</td>'

    def _row(self, row: Row, height: float, fitted: dict[int, Fitted]) -> str:
        html = [f'<tr class="{self.styles.of(height=height)}{" heading" * row.heading}">']
        for at, (column, cell) in enumerate(zip(self.columns, row.cells, strict=True)):
            if column.kind is not ColumnKind.GAME:
                scale, lines = fitted.get(at, (1, [cell.text]))
                smaller = f" {self.styles.of(font_size=self.size * scale)}" if scale < 1 else ""
                html.append(f'<td class="{column.kind}{smaller}">{as_lines(lines)}</td>')
            elif at == self._games[0]:
                html.append(self._rounds(row))
        return "".join(html) + "</tr>"

    def _headings(self) -> str:
        html = [f'<tr class="{self.styles.of(height=self.head)}">']
        for column, room in zip(self.columns, self._widths, strict=True):
            sized = self.styles.of(width=room, font_size=HEADING * self.size)
            tag = "th" if column.short else "td"
            html.append(f'<{tag} class="{column.kind} {sized}">{escape(column.short)}</{tag}>')
        return "".join(html) + "</tr>"

    def _rules(self, lines: list[Line]) -> str:
        """A line under each row, and down the sides of what is written in. A bye or a total has no box."""
        across = [0, *accumulate(self._widths)]
        down = list(accumulate((height for _row, height, _fitted in lines), initial=self.head))
        rules = [f"M0 {y:.2f}H{across[-1]:.2f}" for y in down[1:]]
        last_boxed = max((at for at, (row, *_rest) in enumerate(lines, 1) if row.game or not row.aside), default=0)
        for at, column in enumerate(self.columns):
            if column.kind in _BOXED:
                rules += [f"M{x:.2f} {self.head}V{down[last_boxed]}" for x in across[at : at + 2]]
            elif column.kind in (ColumnKind.GAME, ColumnKind.LINE):
                rules += [f"M{x:.2f} {self.head}V{down[-1]}" for x in across[at : at + 2]]
        drawing = ruling(across[-1], down[-1], dict.fromkeys(rules), heavy=f"M0 {self.head}H{across[-1]:.2f}")
        return f'<img class="rules {self.styles.of(width=across[-1], height=down[-1] + 1)}" src="{drawing}" alt="">'

    def table(self, lines: list[Line]) -> str:
        sized = self.styles.of(font_size=self.size, width=sum(self._widths))
        rows = "".join(self._row(*line) for line in lines)
        return (
            f'<table class="{sized}"><thead>{self._headings()}</thead><tbody>{rows}</tbody></table>{self._rules(lines)}'
        )
