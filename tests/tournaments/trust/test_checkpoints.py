"""SQLite's WAL-reset bug needs a checkpoint that begins while all of the log has been moved. None does."""

import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tournaments.server import checkpoints, installation


@pytest.fixture
def database(tmp_path):
    return tmp_path / "club.sqlite3"


@pytest.fixture
def writer(database, monkeypatch):
    """A connection set up as the server's are."""
    monkeypatch.delenv("DATABASE_URL", raising=False)
    with closing(sqlite3.connect(database, isolation_level=None, check_same_thread=False)) as opened:
        opened.executescript(installation.database(database.parent)["OPTIONS"]["init_command"])
        opened.execute("CREATE TABLE notes (text)")
        yield opened


def frames_not_moved(database):
    """From the header of the log's index, as SQLite's file format describes it."""
    index = Path(f"{database}-shm").read_bytes()
    written, moved = (int.from_bytes(index[at : at + 4], sys.byteorder) for at in (16, 96))
    return written - moved


def test_no_commit_runs_a_checkpoint(database, writer):
    writer.execute("INSERT INTO notes VALUES (zeroblob(6000000))")
    assert database.stat().st_size < 100_000


def test_every_checkpoint_begins_with_something_left_to_move(database, writer, monkeypatch):
    waiting, connect = [], sqlite3.connect

    def note(statement):
        if "PRAGMA wal_checkpoint" in statement:
            time.sleep(0.002)  # Long enough for another checkpoint to finish, if one could run.
            waiting.append(frames_not_moved(database))

    def traced(*arguments, **options):
        opened = connect(*arguments, **options)
        opened.set_trace_callback(note)
        return opened

    monkeypatch.setattr(sqlite3, "connect", traced)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda mode: checkpoints.checkpoint(database, mode), ["PASSIVE", "PASSIVE", "TRUNCATE"] * 8))
    assert len(waiting) == 24 and min(waiting) > 0


def test_a_server_keeps_the_log_short(database, writer, monkeypatch):
    monkeypatch.setattr(checkpoints, "_LOOK_EVERY", 0.01)
    writer.execute("INSERT INTO notes VALUES (zeroblob(6000000))")
    deadline = time.monotonic() + 60
    with checkpoints.keeping_log_short(database):
        while Path(f"{database}-wal").stat().st_size > installation.LOG_BYTES:
            assert time.monotonic() < deadline
            time.sleep(0.01)
    assert database.stat().st_size > 6_000_000


def test_serve_runs_the_checkpoints(laptop):
    log, deadline = laptop.folder / "roundkeeper.sqlite3-wal", time.monotonic() + 60
    with laptop.serving(), closing(sqlite3.connect(laptop.folder / "roundkeeper.sqlite3")) as other:
        other.executescript(f"{installation.SQLITE_PRAGMAS}; CREATE TABLE notes AS SELECT zeroblob(6000000)")
        while log.stat().st_size > installation.LOG_BYTES:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        assert (laptop.folder / "roundkeeper.sqlite3").stat().st_size > 6_000_000


def test_no_other_code_runs_a_checkpoint():
    sources = Path(installation.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if "wal_checkpoint" in path.read_text("utf-8")] == ["checkpoints.py"]
