"""Read transactions: several queries that must see the database in one state."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

# Not `atomic`, which on SQLite takes the write lock, and on Postgres lets each query see newer rows.
_BEGIN = {"sqlite": "BEGIN DEFERRED", "postgresql": "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"}


@contextmanager
def consistent_read() -> Iterator[None]:
    """Every query in the block sees the database as the first one did. No writer waits for it.

    Inside another such block, or inside a change, it does nothing.
    """
    if not transaction.get_autocommit():
        yield
        return
    transaction.set_autocommit(False)
    try:
        with connection.cursor() as cursor:
            cursor.execute(_BEGIN[connection.vendor])
        yield
    finally:
        end_consistent_read()


def end_consistent_read() -> None:
    """End the read transaction early: before a write, which needs the latest state, or a long wait."""
    if not (connection.in_atomic_block or transaction.get_autocommit()):
        transaction.commit()
        transaction.set_autocommit(True)
