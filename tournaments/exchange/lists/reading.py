"""What was understood of a list."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from crosstable.i18n import gettext, gettext_noop

_LABELS = {
    "name": gettext_noop("Name"),
    "last_name": gettext_noop("Surname"),
    "first_name": gettext_noop("First name"),
    "rating": gettext_noop("Rating"),
    "club": gettext_noop("Club"),
    "title": gettext_noop("Title"),
    "sex": gettext_noop("Sex"),
    "federation": gettext_noop("Federation"),
    "fide_id": gettext_noop("FIDE ID"),
    "national_id": gettext_noop("National ID"),
    "birth": gettext_noop("Date of birth"),
    "grade": gettext_noop("Grade"),
    "section": gettext_noop("Section"),
    "team": gettext_noop("Team"),
    "email": gettext_noop("Email"),
    "phone": gettext_noop("Phone"),
    "expires": gettext_noop("Membership expires"),
    "byes": gettext_noop("Byes requested"),
    "state": gettext_noop("State"),
}
NAME_FIELDS = frozenset({"name", "last_name", "first_name"})


class _Labels(Mapping[str, str]):
    """Translated at each look-up, so that every request sees its own language."""

    def __getitem__(self, field: str) -> str:
        return gettext(_LABELS[field])

    def __iter__(self) -> Iterator[str]:
        return iter(_LABELS)

    def __len__(self) -> int:
        return len(_LABELS)


FIELDS: Mapping[str, str] = _Labels()


class Column(NamedTuple):
    heading: str
    field: str  # A key of FIELDS, or "" for a column that is ignored.


@dataclass(frozen=True, kw_only=True)
class Row:
    line: int
    cells: tuple[str, ...] = ()  # As found, one for each column.
    name: str = ""
    rating: int | None = None
    club: str = ""
    title: str = ""
    sex: str = ""  # "m", "w" or unknown.
    federation: str = ""
    fide_id: str = ""
    national_id: str = ""
    birth: str = ""  # "YYYY-MM-DD", "YYYY" or unknown.
    grade: str = ""
    section: str = ""
    team: str = ""
    email: str = ""
    phone: str = ""
    expires: str = ""  # "YYYY-MM-DD" or unknown.
    state: str = ""
    byes: tuple[int, ...] = ()
    doubts: tuple[str, ...] = ()  # The row can be stored, but should be looked at.
    errors: tuple[str, ...] = ()  # The row cannot be stored as it is.


@dataclass(frozen=True, kw_only=True)
class Reading:
    rows: tuple[Row, ...]
    columns: tuple[Column, ...] = ()
    notes: tuple[str, ...] = ()  # Lines that were skipped, and doubts about the whole list.

    @property
    def clean(self) -> bool:
        """Nothing was skipped, doubted or refused, so there is nothing to preview."""
        return not self.notes and not any(row.doubts or row.errors for row in self.rows)
