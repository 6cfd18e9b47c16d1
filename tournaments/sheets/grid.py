"""A table on pages: as large as it can be on as few as are legible, with its headings on each and no row split."""

from dataclasses import replace
from functools import cached_property

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from tournaments.sheets.columns import BOLD, DETAIL, PADDING, Need, bands, needs_of, share_out
from tournaments.sheets.markup import Markup, Note, in_pixels, note
from tournaments.sheets.measure import Fitted, fit, width, wrap
from tournaments.sheets.page import FOOTER, HEADER, MARGIN, DocumentPart, Page, Paper, Styles
from tournaments.tables.table import Cell, ColumnKind, LegendEntry, Row, Table

# Type sizes in points.
_LARGEST = 22
_AMPLE, _WORTH_TURNING = 14, 1.3
_USUAL = 11  # The number of pages is settled at this size.
_UPRIGHT = 9  # A table that would be smaller turns the page.
_SMALLEST = 7.5  # One that would still be smaller is spread over several pages.
_NOTES, _NOTE_LINE = 9, 12
# Heights in ems.
_ROW, _ROOMIEST, _HEAD, _LINE = 1.55, 2.5, 1.5, 1.15

_PICTURE_ROWS = 200
_PICTURE_WIDTHS = (420, 1400)


class _Grid:
    """A table in one size of type."""

    def __init__(self, table: Table, needs: list[Need], across: float, size: float) -> None:
        self.table, self.size = table, size
        self.head = in_pixels(size * _HEAD)
        self.widths = share_out(needs, across / size)
        self.tight = [index for index, need in enumerate(needs) if need.ideal > self.widths[index] + 1e-6]
        self.row_height = _ROW + (DETAIL + 0.15) * any(cell.detail for row in table.rows[:1] for cell in row.cells)
        self.notes = _notes(table, across)

    def _fitted(self, row: Row) -> dict[int, Fitted]:
        """The cells of the columns that are too narrow for some of their text."""
        columns = self.table.columns
        return {at: fit(row.cells[at].text, self.widths[at] - PADDING, columns[at].kind in BOLD) for at in self.tight}

    @cached_property
    def _text_heights(self) -> list[float]:
        return [
            max((each.scale * len(each.lines) * _LINE + 0.3 for each in self._fitted(row).values()), default=0)
            for row in self.table.rows
        ]

    def heights(self) -> list[float]:
        return [in_pixels(self.size * max(height, self.row_height)) for height in self._text_heights]

    @property
    def whole_height(self) -> float:
        return self.head + sum(self.heights()) + _NOTE_LINE * len(self.notes)

    def paginate(self, down: float) -> list[tuple[range, list[Note]]]:
        """The rows and the lines of notes on each page."""
        pages: list[tuple[range, list[Note]]] = []
        first, used = 0, self.head
        for index, height in enumerate(self.heights()):
            if used + height > down and index > first:
                pages.append((range(first, index), []))
                first, used = index, self.head
            used += height
        pages.append((range(first, len(self.table.rows)), []))
        for line in self.notes:
            if used + _NOTE_LINE > down:
                pages.append((range(0), []))
                used = 0
            pages[-1][1].append(line)
            used += _NOTE_LINE
        return pages

    def pages(self, paper: Paper, styles: Styles) -> list[Page]:
        heights = self.heights()
        widths = [room * self.size for room in self.widths]
        markup = Markup(self.table.columns, widths, self.size, self.head, styles)

        def body(rows: range, notes: list[Note]) -> str:
            lines = [(self.table.rows[at], heights[at], self._fitted(self.table.rows[at])) for at in rows]
            return (markup.table(lines) if lines else "") + "".join(map(note, notes))

        return [Page(paper, body(*page)) for page in self.paginate(paper.down)]


def _notes(table: Table, across: float) -> list[Note]:
    room = across / _NOTES
    notes = table.notes if table.rows or table.notes else (_("There is nobody on this list yet."),)
    lines = [Note("", line) for note in notes for line in wrap(note, room)]
    for term in table.legend:
        name = "" if term.name == term.short and term.sentence else f"{term.name}."
        first, *rest = wrap(f"{name} {term.sentence}", room - width(f"{term.short}  ", True))
        lines += [Note(term.short, first), *(Note("", line) for line in rest)]
    return [Note("", ""), *lines] if lines else []


def _marking_withdrawn(table: Table) -> Table:
    if not any(row.withdrawn for row in table.rows):
        return table
    marks = dict.fromkeys(table.mark(row) for row in table.rows if row.withdrawn)
    name = [column.kind for column in table.columns].index(ColumnKind.NAME)

    def marked(row: Row) -> Row:
        cell = Cell(f"{row.cells[name].text} {table.mark(row).short}")
        return row._replace(cells=(*row.cells[:name], cell, *row.cells[name + 1 :]))

    rows = tuple(marked(row) if row.withdrawn else row for row in table.rows)
    return replace(
        table, rows=rows, legend=(*table.legend, *(LegendEntry(mark.short, capfirst(mark.name)) for mark in marks))
    )


def _filling(table: Table, paper: Paper) -> _Grid:
    """The largest type, and then the tallest rows, that take no more pages than the usual type does."""
    needs = needs_of(table)
    widest = min(paper.across / sum(need.least for need in needs), _LARGEST)
    grid = _Grid(table, needs, paper.across, min(widest, _USUAL))
    count = len(grid.paginate(paper.down))
    while grid.size < widest:
        larger = _Grid(table, needs, paper.across, min(grid.size + 0.5, widest))
        if len(larger.paginate(paper.down)) > count:
            break
        grid = larger
    while grid.row_height < _ROOMIEST:
        grid.row_height += 0.05
        if len(grid.paginate(paper.down)) > count:
            grid.row_height -= 0.05
            break
    return grid


def on_pages(part: DocumentPart, paper: Paper, styles: Styles) -> list[Page]:
    """The page is turned for a table too wide to be legible upright, and for a short one that then stands out."""
    table, turned = _marking_withdrawn(part.table), paper.turned
    if paper.across / sum(need.least for need in needs_of(table)) < _UPRIGHT:
        parts = bands(table, turned.across / _SMALLEST)
        return [page for band in parts for page in _filling(band, turned).pages(turned, styles)]
    upright = _filling(table, paper)
    if upright.size < _AMPLE and upright.whole_height < paper.down:
        wide = _filling(table, turned)
        if wide.size > _WORTH_TURNING * upright.size and len(wide.paginate(turned.down)) == 1:
            return wide.pages(turned, styles)
    return upright.pages(paper, styles)


def as_picture(part: DocumentPart, paper: Paper, styles: Styles) -> list[Page]:
    """One page, as narrow as the table allows, for the screen of a phone."""
    table = part.table
    if len(table.rows) > _PICTURE_ROWS:
        counts = {"shown": _PICTURE_ROWS, "all": len(table.rows)}
        rest = _("These are the first %(shown)s of %(all)s rows. The PDF has them all.") % counts
        table = replace(table, rows=table.rows[:_PICTURE_ROWS], notes=(rest, *table.notes))
    table = _marking_withdrawn(replace(table, notes=table.notes[:40]))
    needs = needs_of(table)
    least = sum(need.least for need in needs)
    across = min(max(least * 13, _PICTURE_WIDTHS[0]), _PICTURE_WIDTHS[1])
    grid = _Grid(table, needs, across, min(across / least, 16))
    grid.row_height += 0.2
    return grid.pages(Paper(across + 2 * MARGIN, grid.whole_height + 2 * MARGIN + HEADER + FOOTER + 8), styles)
