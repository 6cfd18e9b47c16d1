"""From a paste or a file to a `Reading`."""

from collections.abc import Mapping
from datetime import date

from crosstable import Refusal
from crosstable.i18n import gettext as _
from crosstable.table import MAX_PLAYERS
from crosstable.trf.files import OLD_OFFICE, ZIP, check_file_size, decode, other_kind
from tournaments.exchange.lists.columns import assign_fields
from tournaments.exchange.lists.grid import Grid, too_many_players
from tournaments.exchange.lists.margins import drop_remarks, take_heading
from tournaments.exchange.lists.overflow import mend_overflow
from tournaments.exchange.lists.reading import Column, Reading
from tournaments.exchange.lists.rows import read_rows
from tournaments.exchange.lists.text import text_grid
from tournaments.exchange.lists.workbooks import workbook_grid
from tournaments.text.list_fields import FIELDS


def read_list(source: str | bytes, *, filename: str = "", columns: Mapping[int, str] | None = None) -> Reading:
    """`columns` reassigns columns, counted from 0, to keys of `FIELDS` or to "" for ignored.

    What a file is goes by its content; `filename` only helps to word a refusal. Raises `Refusal` for what is no list
    or has no players, and `TooLarge` past a limit.
    """
    grid = _grid(source, filename)
    typed = grid.fields is not None
    if not typed:
        take_heading(grid)
        mend_overflow(grid)
    fields = assign_fields(grid) if grid.fields is None else grid.fields
    for index, field in (columns or {}).items():
        if field and field not in FIELDS:
            raise Refusal(_("A column cannot be read as “%(field)s”.") % {"field": field})
        if 0 <= index < len(fields):
            fields[index] = field
    if not typed:
        drop_remarks(grid, fields)
    if not grid.lines:
        raise Refusal(_("No players were found. Give one player a line, such as “Ada Okafor 2104”."))
    if len(grid.lines) > MAX_PLAYERS:
        raise too_many_players()
    headings = (*grid.headings, *[""] * len(fields))
    assigned = tuple(map(Column, headings, fields))
    rows = read_rows(grid, assigned)
    if not grid.headings and not columns and _may_be_birth_years([row.rating for row in rows if row.rating]):
        grid.notes.append(_("The numbers were read as ratings, but may be years of birth."))
    return Reading(rows=rows, columns=assigned, notes=tuple(grid.notes))


def _may_be_birth_years(ratings: list[int]) -> bool:
    """Juniors are often listed with theirs."""
    return len(ratings) > 2 and all(3 <= date.today().year - rating <= 20 for rating in ratings)


def _grid(source: str | bytes, filename: str) -> Grid:
    check_file_size(source)
    if isinstance(source, str):
        return text_grid(source)
    if source.startswith((ZIP, OLD_OFFICE)):
        return workbook_grid(source, filename)
    if kind := other_kind(source):
        raise Refusal(kind + " " + _("Save the list as CSV or XLSX, or copy the players and paste them."))
    text, guessed = decode(source)
    grid = text_grid(text)
    if guessed:
        message = _("The file is not in UTF-8 and was read as %(encoding)s. Check the names that have accents.")
        grid.notes.append(message % {"encoding": guessed})
    return grid
