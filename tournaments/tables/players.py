"""An entry's facts as cells, and the columns that they go in."""

from django.utils.translation import gettext as _

from crosstable.go import short_grade
from tournaments.snapshot import Snapshot
from tournaments.tables.table import Cell, Column, ColumnKind, LegendEntry, column, number, text
from tournaments.text.names import spoken
from tournaments.text.vocabulary import Vocabulary


class PlayerCells:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.names = snapshot.names

    def name(self, entry_id: str) -> Cell:
        return Cell(self.names[entry_id], self.names[entry_id], entry_id)

    def spoken(self, entry_id: str) -> str:
        """For the middle of a sentence."""
        return spoken(self.names[entry_id])

    def title(self, entry_id: str) -> Cell:
        return text(self.snapshot.by_id[entry_id].title)

    def rating(self, entry_id: str) -> Cell:
        """In Go, the grade."""
        entry = self.snapshot.by_id[entry_id]
        return text(short_grade(entry.grade)) if self.snapshot.system.grades else number(entry.rating or None)

    def club(self, entry_id: str) -> Cell:
        return text(self.snapshot.by_id[entry_id].club)


def withdrawn_term(words: Vocabulary) -> LegendEntry:
    return LegendEntry(words("withdrawn_short"), words("withdrawn_mark"))


def name_column() -> Column:
    return column("name", _("Name"), ColumnKind.NAME)


def title_column(key: str = "title") -> Column:
    return column(key, _("Title"), ColumnKind.LABEL, "")


def rating_column(key: str = "rating") -> Column:
    return column(key, _("Rating"), ColumnKind.NUMBER, _("Rtg"))


def club_column() -> Column:
    return column("club", _("Club"), ColumnKind.TEXT)


def points_column(key: str = "points") -> Column:
    return column(key, _("Points"), ColumnKind.POINTS, _("Pts"))


def section_column() -> Column:
    return column("section", _("Section"), ColumnKind.TEXT)
