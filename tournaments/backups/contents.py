"""What a database or its backup holds, by which two of them are ordered without a clock.

The ids of changes only rise, so of two copies of one database the later has the higher last id. A restore begins a new
branch of the history, and notes in the database how far each branch that it passed over had come. So a backup made
after a restore is newer than what that restore gave up, and two laptops that went on separately are not ordered at all.
"""

import json
import secrets
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

_BRANCHES = "roundkeeper_branches"  # Only a restored database has this table. The row without a last change is its own.
_SCHEMA = "migrations"  # Counted like a branch, since an upgrade moves a database on without any change.


class Contents(NamedTuple):
    """How far a database has come on each branch of its history, and how many results it has."""

    reached: dict[str, int]  # The id of the last change, by branch.
    results: int

    def follows(self, other: "Contents") -> bool:
        """Whether this has all that the other has, or gave it up in a restore."""
        return all(self.reached.get(branch, -1) >= last for branch, last in other.reached.items())


def _value(database: sqlite3.Connection, query: str) -> int:
    return int(database.execute(query).fetchone()[0] or 0)


def _has_table(database: sqlite3.Connection, name: str) -> bool:
    return database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone() is not None


def read(database: sqlite3.Connection) -> Contents:
    if not _has_table(database, "tournaments_change"):  # Its first migration was cut short.
        return Contents({}, 0)
    if _has_table(database, _BRANCHES):
        branches = database.execute(f"SELECT branch, last_change FROM {_BRANCHES}").fetchall()
    else:  # The moment of its making serves as a name, and is never compared as a time.
        branches = database.execute("SELECT applied, NULL FROM django_migrations ORDER BY id LIMIT 1").fetchall()
    last_change = _value(database, "SELECT max(id) FROM tournaments_change")
    reached = {branch: last_change if last is None else last for branch, last in branches}
    reached[_SCHEMA] = max(reached.get(_SCHEMA, 0), _value(database, "SELECT count(*) FROM django_migrations"))
    return Contents(reached, _value(database, "SELECT count(*) FROM tournaments_game WHERE status = 'final'"))


def begin_branch(database: sqlite3.Connection, passed_over: Iterable[Contents]) -> None:
    reached: dict[str, int] = {}
    for contents in (read(database), *passed_over):
        for branch, last in contents.reached.items():
            reached[branch] = max(last, reached.get(branch, 0))
    with database:
        database.execute(f"CREATE TABLE IF NOT EXISTS {_BRANCHES} (branch TEXT PRIMARY KEY, last_change INTEGER)")
        database.execute(f"DELETE FROM {_BRANCHES}")
        database.executemany(f"INSERT INTO {_BRANCHES} VALUES (?, ?)", [*reached.items(), (secrets.token_hex(8), None)])


class BackupMetadata(NamedTuple):
    """Kept as the zip file's comment, so that a folder can be ordered without unpacking it."""

    number: int  # One more than that of any backup that was there when it was made.
    contents: Contents

    def encode(self) -> bytes:
        return json.dumps({"number": self.number, **self.contents._asdict()}).encode()

    @classmethod
    def decode(cls, comment: bytes) -> "BackupMetadata | None":
        try:
            found = json.loads(comment)
            reached = {branch: int(last) for branch, last in found["reached"].items()}
            return cls(int(found["number"]), Contents(reached, int(found["results"])))
        except (AttributeError, KeyError, TypeError, ValueError):
            return None
