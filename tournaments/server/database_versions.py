"""Whether this version may open a database, and whose turn it is to upgrade it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _

from crosstable import Refusal

_MIGRATING = 0x726B6D67  # Any number that nothing else in the database locks.


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Several web processes may start at once on one Postgres."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATING])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATING])


def refuse_newer(applied: Iterable[tuple[str, str]]) -> None:
    """`applied` are a database's migrations, each as its application and name."""
    if set(applied) - MigrationLoader(None).disk_migrations.keys():
        raise Refusal(_("This database was made by a newer Roundkeeper. It is untouched: upgrade to open it."))
