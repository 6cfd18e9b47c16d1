"""An entry's facts as cells, and the columns that they go in."""

from django.utils.translation import gettext as _

from crosstable.go import short_grade
from tournaments.snapshot import Snapshot
from tournaments.tables.table import Cell, Column, Kind, Term, column, number, text
from tournaments.text import spoken
from tournaments.words import Words


class People:
    def __init__(self, now: Snapshot) -> None:
        self.now = now
        self.names = now.names

    def name(self, entry_id: str) -> Cell:
        return Cell(self.names[entry_id], self.names[entry_id], entry_id)

    def spoken(self, entry_id: str) -> str:
        """For the middle of a sentence."""
        return spoken(self.names[entry_id])

    def title(self, entry_id: str) -> Cell:
        return text(self.now.by_id[entry_id].title)

    def rating(self, entry_id: str) -> Cell:
        """In Go, the grade."""
        entry = self.now.by_id[entry_id]
        return text(short_grade(entry.grade)) if self.now.system.grades else number(entry.rating or None)

    def club(self, entry_id: str) -> Cell:
        return text(self.now.by_id[entry_id].club)


def withdrawn_term(words: Words) -> Term:
    return Term(words("withdrawn_short"), words("withdrawn_mark"))


def name_column() -> Column:
    return column("name", _("Name"), Kind.NAME)


def title_column(key: str = "title") -> Column:
    return column(key, _("Title"), Kind.LABEL, "")


def rating_column(key: str = "rating") -> Column:
    return column(key, _("Rating"), Kind.NUMBER, _("Rtg"))


def club_column() -> Column:
    return column("club", _("Club"), Kind.TEXT)


def points_column(key: str = "points") -> Column:
    return column(key, _("Points"), Kind.POINTS, _("Pts"))


def section_column() -> Column:
    return column("section", _("Section"), Kind.TEXT)
