"""Backups of a laptop, through its commands and its server."""

import random
import signal
import sqlite3
import stat
import subprocess
import sys
import time
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from benchmarks.real.desk import Desk, fetch, stored_results
from benchmarks.real.installation import CHECKOUT, Installation
from crosstable import Refusal
from tournaments.backups import copies, drafts, keeper, restoring


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def reasons(folder):
    return [copy.reason for copy in reversed(copies.found_in(folder))]


def execute(database, sql):
    with closing(sqlite3.connect(database)) as opened, opened:
        return opened.execute(sql).fetchall()


@pytest.fixture
def here(laptop, settings, monkeypatch):
    """The laptop's folder as this process's own, which spares starting a command for each step."""
    settings.DATA_FOLDER = laptop.folder
    monkeypatch.setattr(copies, "database_file", lambda: laptop.folder / "roundkeeper.sqlite3")
    return laptop


def test_the_event_carries_on_from_the_stick_on_another_laptop(laptop, here, tmp_path):
    stick, spare = tmp_path / "stick", Installation(tmp_path / "spare")
    stick.mkdir()
    with laptop.serving("--backup-to", stick) as server:
        desk = Desk(laptop, server.port)
        desk.next_round()
        until(lambda: reasons(stick) == ["recent", "round"])
        for game in desk.open_games():
            desk.enter(game, 1, "0-1")
        desk.next_round()
        until(lambda: reasons(stick) == ["recent", "round", "round"])
        pairings = fetch(server.port, desk.path + "pairings.csv").text
        with pytest.raises(Refusal, match="Roundkeeper is running"):
            restoring.restore(stick)

    assert spare.run("restore", stick).stdout == f"Restored {copies.found_in(stick)[0].path}\n"
    spare.session = laptop.session  # It is signed with the key, as the codes on the printed slips are.
    with spare.serving() as server:
        desk = Desk(spare, server.port)
        assert fetch(server.port, desk.path + "pairings.csv").text == pairings
        assert desk.enter(desk.open_games()[0], 2, "h-h").status == 200
        assert (server.stop(), server.log) == (0, "")
    assert sorted(stored_results(spare).values()) == ["0-1"] * 8 + ["h-h"]
    assert reasons(spare.folder / "backups") == ["recent"]  # Made on stopping.


def test_a_backup_by_hand_prints_its_private_file(db, here, tmp_path, capsys):
    call_command("backup", tmp_path)
    made = Path(capsys.readouterr().out.strip())
    assert (made.parent, stat.S_IMODE(made.stat().st_mode)) == (tmp_path, 0o600)
    assert ZipFile(made).namelist() == ["roundkeeper.sqlite3", "secret-key"]
    assert not (here.folder / "backups").exists()


def test_an_upgrade_is_backed_up_first(laptop):
    execute(laptop.folder / "roundkeeper.sqlite3", "DROP TABLE django_session")
    execute(laptop.folder / "roundkeeper.sqlite3", "DELETE FROM django_migrations WHERE app = 'sessions'")
    assert laptop.run("backup").returncode == 0
    after, before = (ZipFile(copy.path) for copy in copies.found_in(laptop.folder / "backups"))
    assert reasons(laptop.folder / "backups") == ["upgrade", "manual"]
    tables = "SELECT count(*) FROM sqlite_master WHERE name = 'django_session'"
    found = [execute(copy.extract("roundkeeper.sqlite3", laptop.folder / "seen"), tables) for copy in (before, after)]
    assert found == [[(0,)], [(1,)]]


def test_a_newer_database_is_neither_migrated_nor_restored(here):
    database = here.folder / "roundkeeper.sqlite3"
    execute(database, "INSERT INTO django_migrations (app, name, applied) VALUES ('tournaments', '9999_next', '')")
    before = database.read_bytes()
    done = here.run("migrate")
    assert (done.returncode, done.stderr.count("\n"), database.read_bytes()) == (1, 1, before)
    with pytest.raises(Refusal, match="newer Roundkeeper"):
        restoring.restore(copies.make("manual"))


def test_a_restore_can_itself_be_taken_back(here):
    names = "SELECT name FROM tournaments_club"
    copies.make("manual")
    execute(here.folder / "roundkeeper.sqlite3", "UPDATE tournaments_club SET name = 'Renamed'")
    first = restoring.restore(here.folder)
    assert restoring.restore(here.folder).source == first.source  # Twice is no toggle.
    assert here.query(names) == [("Benchmark Club",)]
    restoring.restore(first.replaced)
    assert here.query(names) == [("Renamed",)]


@pytest.mark.parametrize("start", [0, 20_000])
def test_a_damaged_database_is_not_backed_up_and_is_set_aside_by_a_restore(here, start):
    copies.make("manual")
    with (here.folder / "roundkeeper.sqlite3").open("r+b") as file:
        file.seek(start)
        file.write(b"?" * 100_000)
    with pytest.raises(Refusal, match="No backup could be written"):
        copies.make("round")
    done = restoring.restore(here.folder)
    assert b"?" * 100_000 in (done.replaced / "roundkeeper.sqlite3").read_bytes()
    assert here.query("SELECT count(*) FROM tournaments_entry") == [(16,)]


def test_a_bad_backup_changes_nothing(here, tmp_path):
    good, chance = copies.make("manual").read_bytes(), random.Random(1)
    flipped = [good[:at] + chance.randbytes(16) + good[at + 16 :] for at in chance.sample(range(200, 9000), 8)]
    with ZipFile(tmp_path / "other.zip", "w") as other:
        other.writestr("roundkeeper.sqlite3", "")
        other.writestr("secret-key", "key")
    before = {path: path.read_bytes() for path in here.folder.rglob("*") if path.is_file()}
    for content in (b"", b"Ann, 1500", good[: len(good) // 2], (tmp_path / "other.zip").read_bytes(), *flipped):
        (tmp_path / "bad.zip").write_bytes(content)
        with pytest.raises(Refusal, match="is damaged, or is not a backup"):
            restoring.restore(tmp_path / "bad.zip")
    for source, words in ((tmp_path / "missing.zip", "No such file"), (tmp_path, "There is no backup in")):
        with pytest.raises(Refusal, match=words):
            restoring.restore(source)
    (here.folder / "in-use").unlink()
    assert {path: path.read_bytes() for path in here.folder.rglob("*") if path.is_file()} == before


def test_thinning_out_spares_other_files_and_the_copy_just_made(here, tmp_path):
    for name in ("notes.zip", *(f"roundkeeper-2999-01-01-12000{n}.000-recent.zip" for n in range(7))):
        (tmp_path / name).touch()
    made = copies.pass_on(copies.make("recent"), tmp_path)
    assert made.exists() and (tmp_path / "notes.zip").exists() and len(copies.found_in(tmp_path)) == 5


def test_the_keeper_copies_rounds_at_once_and_results_every_two_minutes(here, make):
    day, clock, own = make(4), [0], here.folder / "backups"
    watcher = keeper.BackupScheduler(clock=lambda: clock[0])

    def after(seconds):
        clock[0] += seconds
        watcher.look()
        return reasons(own)

    day.draft()
    assert after(1) == []
    day.pair()
    assert after(1) == after(500) == ["round"]
    day.result("Ann", "1-0")
    assert after(1) == ["round", "recent"]
    day.result("Ben", "1-0")
    assert after(119) == ["round", "recent"]
    assert after(1) == ["round", "recent", "recent"]


def test_a_stick_pulled_out_is_told_once_and_caught_up_with(here, make, signed_in, client, tmp_path):
    day, clock, stick = make(4), [0], tmp_path / "stick"
    watcher = keeper.BackupScheduler(stick, lambda: clock[0])
    day.pair()
    watcher.look()
    assert reasons(here.folder / "backups") == ["round"] and not stick.exists()
    assert "A backup failed" in signed_in.get(day.url("desk")).text
    assert "A backup failed" not in signed_in.get(day.url("desk")).text
    stick.mkdir()
    clock[0] += keeper.RECENT_EVERY
    watcher.look()
    assert reasons(stick) == ["recent"]


def test_a_clock_set_back_does_not_stop_the_round_backups(here, make, monkeypatch):
    day, watcher = make(4), keeper.BackupScheduler()
    day.pair()
    watcher.look()
    earlier = timezone.now() - timedelta(hours=2)
    monkeypatch.setattr(timezone, "now", lambda: earlier)
    day.result("Ann", "1-0")
    day.result("Ben", "1-0")
    day.pair()
    watcher.look()
    assert reasons(here.folder / "backups") == ["round", "round"]


def test_the_stick_gets_its_backup_when_the_data_folder_cannot_take_one(here, make, tmp_path, monkeypatch):
    monkeypatch.setattr(keeper, "_pending_warnings", [])
    (here.folder / "backups").touch()
    day, watcher = make(4), keeper.BackupScheduler(tmp_path)
    day.pair()
    watcher.look()
    call_command("backup", tmp_path)
    assert reasons(tmp_path) == ["round", "manual"] and keeper._pending_warnings


def test_closing_the_terminal_makes_the_last_backup(laptop):
    with laptop.serving() as server:
        desk = Desk(laptop, server.port)
        desk.next_round()
        until(lambda: reasons(laptop.folder / "backups") == ["round"])
        desk.enter(desk.open_games()[0], 1, "0-1")
        server.process.stdout.close()
        while not list((laptop.folder / "backups").glob("*-recent.zip")) and server.process.poll() is None:
            server.process.send_signal(signal.SIGHUP)  # The shell sends one, and the system another.
            time.sleep(0.002)
    assert copies.contents_of(copies.found_in(laptop.folder / "backups")[0].path).results == 1


def test_the_next_command_removes_the_copy_that_a_killed_restore_left(here):
    backup = copies.make("manual")
    killed = (
        "import os, signal, sqlite3; from tournaments.cli import main; connect = sqlite3.connect; "
        "sqlite3.connect = lambda file, **more: "
        "os.kill(os.getpid(), signal.SIGKILL) if 'unfinished' in str(file) else connect(file, **more); main()"
    )
    done = subprocess.run([sys.executable, "-c", killed, "restore", backup], env=here.environment, cwd=CHECKOUT)
    assert done.returncode == -signal.SIGKILL and len(list(here.folder.rglob("*.sqlite3"))) == 2
    with drafts.drafting(here.folder / "backups" / "being-written") as draft:
        assert here.run("reset_password", "nobody").returncode == 1
        assert draft.exists()
    assert list(here.folder.rglob("*.sqlite3")) == [here.folder / "roundkeeper.sqlite3"]
    assert here.query("SELECT count(*) FROM tournaments_entry") == [(16,)]


def test_postgres_is_left_to_its_own_tools(monkeypatch):
    monkeypatch.setattr(connection, "vendor", "postgresql")
    with pytest.raises(Refusal, match="pg_dump"):
        copies.make("manual")
