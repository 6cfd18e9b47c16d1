"""Reading a change's payload: which rows and columns it wrote."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.apps import apps

from tournaments.models import StoredRow

Step = dict[str, Any]
Touched = dict[str, set[str]]  # Columns by row id.

WHOLE_ROW = "*"


def table_name(model: type[StoredRow]) -> str:
    return model.__name__.lower()


def model_of(step: Step) -> type[StoredRow]:
    model: type[StoredRow] = apps.get_model("tournaments", step["table"])
    return model


def updated_rows(steps: Iterable[Step], table: str) -> Iterator[dict[str, Any]]:
    """Yield each update to a table, with its "id", "before" and "after"."""
    for step in steps:
        if step["table"] == table:
            yield from step.get("updated", ())


def touched(steps: Iterable[Step]) -> Touched:
    """Return the columns that the steps wrote, by row. A row that was created or deleted counts whole."""
    columns: Touched = {}
    for step in steps:
        for id_ in step.get("created", ()):
            columns[id_] = {WHOLE_ROW}
        for row in step.get("deleted", ()):
            columns[row["id"]] = {WHOLE_ROW}
        for row in step.get("updated", ()):
            columns.setdefault(row["id"], set()).update(row["after"])
    return columns


def overlap(one: Touched, other: Touched) -> bool:
    """Return whether both wrote the same column of the same row."""
    for id_ in one.keys() & other.keys():
        ours, theirs = one[id_], other[id_]
        if WHOLE_ROW in ours or WHOLE_ROW in theirs or ours & theirs:
            return True
    return False
