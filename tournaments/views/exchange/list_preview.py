"""A list's plan, laid out for the eye."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.exchange.list_plan import ImportPlan, PlannedRow
from tournaments.exchange.lists import FIELDS, Reading, Row
from tournaments.models import Entry
from tournaments.people.descriptions import born_in
from tournaments.text.names import listed

PLAIN_ROWS_SHOWN = 1000  # Rows that need a look are always shown.

_SEXES = {"m": "M", "w": "F"}


class Shown(NamedTuple):
    line: PlannedRow
    values: list[str]  # One for each of `Preview.headings`.
    changes: list[str]
    candidates: list[tuple[str, str]]  # Entries as (id, description).
    rating_typed: str


class Preview(NamedTuple):
    samples: list[str]  # For each of the list's own columns, its first cells.
    headings: list[str]  # What is understood besides the name and rating.
    doubtful: list[Shown]
    plain: list[Shown]
    hidden: int


def preview_of(reading: Reading, plan: ImportPlan) -> Preview:
    others = [field for field in FIELDS if field not in ("name", "rating")]
    fields = [field for field in others if any(getattr(line.row, field, "") for line in plan.lines)]
    rated = [index for index, column in enumerate(reading.columns) if column.field == "rating"]

    def shown(line: PlannedRow) -> Shown:
        typed = next((cell for index in rated if (cell := line.row.cells[index])), str(line.row.rating or ""))
        candidates = [(entry.id, _described(entry)) for entry in line.match.candidates]
        values = [_value(line.row, field) for field in fields]
        return Shown(line, values, _changes(line), candidates, typed if line.mend.rating is None else line.mend.rating)

    doubtful = [line for line in plan.lines if _needs_a_look(line)]
    plain = [line for line in plan.lines if not _needs_a_look(line)]
    return Preview(
        [_sample(reading, index) for index in range(len(reading.columns))],
        [FIELDS[field] for field in fields],
        list(map(shown, doubtful)),
        list(map(shown, plain[:PLAIN_ROWS_SHOWN])),
        max(len(plain) - PLAIN_ROWS_SHOWN, 0),
    )


def _replaces_contacts(line: PlannedRow) -> bool:
    member = line.match.member
    return any(name in line.news and getattr(member, name) for name in ("email", "phone"))


def _needs_a_look(line: PlannedRow) -> bool:
    """A row stays among these once it is settled, so that it does not jump away from under the pointer."""
    return bool(line.errors or line.doubts or line.mendable or line.asked or _replaces_contacts(line))


def _sample(reading: Reading, index: int) -> str:
    cells = dict.fromkeys(cell for row in reading.rows[:200] if (cell := row.cells[index]))
    return " · ".join(list(cells)[:3])


def _value(row: Row, field: str) -> str:
    value = getattr(row, field)
    return ", ".join(map(str, value)) if field == "byes" else _SEXES.get(value, "") if field == "sex" else str(value)


def _described(entry: Entry) -> str:
    born = born_in(entry.member.birth)
    facts = [str(fact) for fact in (entry.rating, entry.club, entry.grade, born) if fact]
    return f"{entry.name} ({', '.join(facts)})" if facts else entry.name


def _changes(line: PlannedRow) -> list[str]:
    entry, member = line.match.entry, line.match.member
    changes = []
    for name, new in line.news.items():
        old = getattr(entry if hasattr(entry, name) else member, name)
        changes.append(f"{FIELDS[name]}: {old} → {new}" if old else f"{FIELDS[name]}: {new}")
    if entry is None:
        return changes
    if line.byes:
        changes.append(f"{FIELDS['byes']}: {listed(line.byes)}")
    if line.moves:
        changes.append(_("Moves to %(section)s") % {"section": line.section})
    return changes
