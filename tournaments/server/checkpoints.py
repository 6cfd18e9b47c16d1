"""Moving SQLite's write-ahead log into the database file. No other code may run a checkpoint.

SQLite before 3.51.3 can lose a commit if one connection resets the log just as another begins a checkpoint: the
WAL-reset bug. A writer resets the log only when all of it has been moved already. So automatic checkpoints are off
(`installation.database`), and each one here first adds to the log, under a lock that keeps every other checkpoint out.
Nothing can then reset the log until this checkpoint has moved that addition, which is its last step.

The checkpoint of the last connection to close is safe, since it has the file to itself.
"""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event, Thread
from typing import Literal

from django.core.files import locks
from django.db import connection

from tournaments.server.installation import LOG_BYTES, SQLITE_PRAGMAS

_LOOK_EVERY = 1  # Seconds.
_AFTER_FAILURE = 60

_log = logging.getLogger(__name__)


def checkpoint(database: Path, mode: Literal["PASSIVE", "TRUNCATE"]) -> None:
    with (
        database.with_name("checkpoint-lock").open("ab") as lock,
        closing(sqlite3.connect(f"{database.as_uri()}?mode=rw", uri=True, timeout=30)) as opened,
    ):
        locks.lock(lock, locks.LOCK_EX)
        opened.executescript(SQLITE_PRAGMAS)
        opened.execute("PRAGMA user_version=0")  # It writes a page, though the value is always 0.
        opened.execute(f"PRAGMA wal_checkpoint({mode})").fetchall()


def empty_log() -> None:
    """SQLite overwrites what was erased (`secure_delete`), but the log still has the earlier pages."""
    if connection.vendor == "sqlite":
        connection.validate_no_atomic_block()  # It would wait for this thread's own transaction.
        checkpoint(Path(connection.settings_dict["NAME"]), "TRUNCATE")


def _is_long(log: Path) -> bool:
    try:
        return log.stat().st_size > LOG_BYTES
    except FileNotFoundError:
        return False


def _watch(database: Path, stop: Event) -> None:
    while not stop.wait(_LOOK_EVERY):
        try:
            if _is_long(database.with_name(database.name + "-wal")):
                checkpoint(database, "PASSIVE")
        except (OSError, sqlite3.Error):
            _log.exception("The write-ahead log could not be moved into the database.")
            stop.wait(_AFTER_FAILURE)


@contextmanager
def keeping_log_short(database: Path) -> Iterator[None]:
    """For a server, whose connections never close."""
    stop = Event()
    thread = Thread(target=_watch, args=[database, stop], name="checkpoints", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
