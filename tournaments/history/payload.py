"""Reading a change's payload: which rows and columns it wrote."""

from collections.abc import Iterable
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


def touched(steps: Iterable[Step]) -> Touched:
    columns: Touched = {}
    for step in steps:
        for id_ in (*step.get("created", ()), *(row["id"] for row in step.get("deleted", ()))):
            columns[id_] = {WHOLE_ROW}
        for row in step.get("updated", ()):
            columns.setdefault(row["id"], set()).update(row["after"])
    return columns


def overlap(one: Touched, other: Touched) -> bool:
    return any(one[id_] & other[id_] or WHOLE_ROW in one[id_] | other[id_] for id_ in one.keys() & other.keys())
