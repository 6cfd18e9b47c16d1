"""Many rows at a time: long lists of ids in pieces, and one statement for any number of inserts or updates.

Django's `bulk_create` and `bulk_update` compile SQL for every value, which takes longer than storing it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from types import NoneType
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models

from tournaments.models.base import StoredRow

T = TypeVar("T")

# Values of these types go to the database as they are.
_PLAIN_TYPES = {models.CharField: str, models.IntegerField: int, models.BooleanField: bool}


def chunks(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """Split a list into pieces that stay within any SQLite's limit on query parameters."""
    return (items[start : start + 900] for start in range(0, len(items), 900))


def _for_database(field: "models.Field[Any, Any]", values: list[Any]) -> list[Any]:
    """Return a column's values as the database driver takes them."""
    stored_as = field.target_field if isinstance(field, models.ForeignKey) else field
    types = set(map(type, values)) - {NoneType}
    for field_class, plain_type in _PLAIN_TYPES.items():
        if isinstance(stored_as, field_class) and types <= {plain_type}:
            return values
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(value, database) for value in values]


def _execute_for_each_row(statement: str, columns: list[list[Any]]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(statement, list(zip(*columns, strict=True)))


def insert_values(model: type[StoredRow], rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert rows that are given by column, each with its id. Any other column gets its default.

    Call it inside a transaction.
    """
    if not rows:
        return
    quote = connection.ops.quote_name
    names, columns = [], []
    for field in model._meta.concrete_fields:
        name, default = field.attname, field.get_default()
        names.append(quote(name))
        columns.append(_for_database(field, [row.get(name, default) for row in rows]))
    table, placeholders = quote(model._meta.db_table), ", ".join(["%s"] * len(names))
    _execute_for_each_row(f"INSERT INTO {table} ({', '.join(names)}) VALUES ({placeholders})", columns)


def insert_rows(model: type[StoredRow], rows: Sequence[StoredRow]) -> None:
    """Insert unsaved instances, as `bulk_create` does. Call it inside a transaction."""
    insert_values(model, [vars(row) for row in rows])
    for row in rows:
        row._state.adding = False
        row._state.db = DEFAULT_DB_ALIAS


def update_rows(model: type[models.Model], values: Mapping[Any, Mapping[str, Any]]) -> None:
    """Set columns by row id, with one statement for each set of columns. Call it inside a transaction."""
    quote = connection.ops.quote_name
    ids_by_columns = defaultdict(list)
    for id_, row in values.items():
        if row:
            ids_by_columns[tuple(sorted(row))].append(id_)
    fields = {field.attname: field for field in model._meta.concrete_fields}
    for names, ids in ids_by_columns.items():
        assignments = ", ".join(f"{quote(name)} = %s" for name in names)
        columns = [_for_database(fields[name], [values[id_][name] for id_ in ids]) for name in names]
        _execute_for_each_row(f"UPDATE {quote(model._meta.db_table)} SET {assignments} WHERE id = %s", [*columns, ids])
