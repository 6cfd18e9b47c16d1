"""A restore takes the backup that holds the latest work, whatever the clocks said."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.management import call_command

from crosstable import Refusal
from tournaments.backups import choosing, copies, restoring

RELEASED = gzip.decompress((Path(__file__).parents[2] / "released" / "demo-1.sqlite3.gz").read_bytes())

pytestmark = pytest.mark.django_db


class Laptop:
    """A data folder, which each step makes this process's own."""

    def __init__(self, folder, settings):
        folder.mkdir()
        self.folder, self.settings, self.database = folder, settings, folder / "roundkeeper.sqlite3"

    def use(self):
        self.settings.DATA_FOLDER = self.folder

    def execute(self, script):
        with closing(sqlite3.connect(self.database)) as database:
            database.executescript(script)

    def enter(self, results):
        """Each with a change in the history."""
        columns = "uuid, club_id, entries, author, at, kind, details, version, payload"
        one = f"""UPDATE tournaments_game SET status = 'final'
                WHERE id = (SELECT min(id) FROM tournaments_game WHERE status != 'final');
            INSERT INTO tournaments_change ({columns}) SELECT {columns} FROM tournaments_change LIMIT 1;"""
        self.execute(f"BEGIN; {one * results} COMMIT")

    def back_up(self, stick, clock, reason="recent"):
        self.use()
        return copies.make(reason, stick).rename(stick / f"roundkeeper-2027-01-02-{clock}00.000-{reason}.zip")

    def back_up_as_first_release(self, stick, clock):
        with ZipFile(stick / f"roundkeeper-2027-01-02-{clock}00.000-recent.zip", "w") as archive:
            archive.write(self.database, self.database.name)
            archive.writestr("secret-key", "k" * 64)

    def restore(self, source):
        self.use()
        return restoring.restore(source)


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


@pytest.fixture
def spare(tmp_path, settings, monkeypatch):
    monkeypatch.setattr(copies, "database_file", lambda: settings.DATA_FOLDER / "roundkeeper.sqlite3")
    monkeypatch.setattr(restoring.connection, "close", lambda: None)  # The tests' own, which is to another database.
    return Laptop(tmp_path / "spare", settings)


@pytest.fixture
def first(tmp_path, settings, spare):
    made = Laptop(tmp_path / "first", settings)
    made.database.write_bytes(RELEASED)
    made.execute("UPDATE tournaments_game SET status = 'open'")
    made.enter(4)
    return made


@pytest.mark.parametrize("back_up", [Laptop.back_up, Laptop.back_up_as_first_release])
def test_a_clock_correction_does_not_hide_the_later_results(first, spare, stick, back_up):
    back_up(first, stick, "2000")
    first.enter(12)
    back_up(first, stick, "1900")
    assert spare.restore(stick).results == 16


def test_the_work_of_a_spare_laptop_in_another_zone_is_the_newest(first, spare, stick):
    first.back_up_as_first_release(stick, "2000")
    spare.restore(stick)
    spare.enter(12)
    spare.back_up(stick, "1400")
    assert first.restore(stick).results == 16


def test_of_backups_with_the_same_history_the_last_made_is_taken(first, spare, stick):
    first.back_up(stick, "2000")
    first.execute("UPDATE tournaments_account SET password = 'another'")
    later = first.back_up(stick, "1900")
    assert spare.restore(stick).source == later


def test_what_a_restore_gave_up_does_not_come_back(first, spare, stick, capsys):
    good = first.back_up(stick, "1900")
    first.enter(12)
    first.back_up(stick, "2000")
    call_command("restore", good)
    assert "fewer results than were here before: 4 in place of 16" in capsys.readouterr().out
    first.enter(1)
    first.back_up(stick, "1800")
    assert spare.restore(stick).results == 5


def test_two_laptops_that_both_went_on_are_not_chosen_between(first, spare, stick):
    first.back_up(stick, "1800")
    spare.restore(stick)
    spare.enter(1)
    spare.back_up(stick, "2000")
    first.enter(12)
    first.back_up(stick, "1900", "manual")
    before = first.database.read_bytes()
    with pytest.raises(Refusal, match=r"separately.*manual.zip with 16 results; .*recent.zip with 5 results"):
        first.restore(stick)
    assert first.database.read_bytes() == before


def test_a_damaged_backup_is_passed_over_aloud(first, spare, stick, capsys):
    cut = first.back_up(stick, "2000")
    cut.write_bytes(cut.read_bytes()[:5000])
    with pytest.raises(Refusal, match="are damaged"):
        spare.restore(stick)
    first.back_up(stick, "1900")
    call_command("restore", stick)
    assert f"{cut} is damaged, and was passed over." in capsys.readouterr().out


def test_a_backup_that_is_damaged_in_its_middle_is_passed_over_too(first, spare, stick):
    sound = first.back_up(stick, "1900")
    first.enter(2)
    spoilt = first.back_up(stick, "2000")
    with spoilt.open("r+b") as file:
        file.seek(5000)
        file.write(bytes(512))
    done = spare.restore(stick)
    assert (done.source, done.results, done.damaged) == (sound, 4, [spoilt])
    choosing.refuse_foreign_backups(stick)


def test_a_laptop_may_write_to_the_stick_only_after_restoring_the_others_work(first, spare, stick):
    older = first.back_up(stick, "2000")
    spare.restore(stick)
    spare.enter(1)
    spare.back_up(stick, "1400")
    choosing.refuse_foreign_backups(stick)
    first.use()
    with pytest.raises(Refusal, match="backup from another computer"):
        choosing.refuse_foreign_backups(stick)
    first.restore(older)  # Choosing an older one is the director's right.
    choosing.refuse_foreign_backups(stick)
