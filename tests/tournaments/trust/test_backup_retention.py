"""Which backups are deleted as new ones are made."""

from datetime import date, timedelta
from pathlib import Path

from tournaments.backups.retention import BackupFile, outdated

FIRST = date(2026, 1, 1)


class Folder:
    def __init__(self):
        self.copies, self.made = [], 0

    def add(self, days, reason):
        self.made += 1
        self.copies.append(BackupFile(self.made, Path(str(self.made)), FIRST + timedelta(days), reason))
        gone = outdated(self.copies, FIRST + timedelta(days))
        self.copies = [copy for copy in self.copies if copy not in gone]

    def evening(self, days):
        for reason in ("round", "recent", "recent", "recent"):
            self.add(days, reason)

    @property
    def days(self):
        return sorted({(copy.day - FIRST).days for copy in self.copies})


def test_a_weekly_clubs_backups_expire_after_sixty_days_unless_made_by_hand():
    folder = Folder()
    for reason in ("manual", "upgrade", "restore"):
        folder.add(0, reason)
    for week in range(1, 31):
        folder.evening(7 * week)
    assert folder.days == [0, *range(154, 211, 7)]
    assert [copy.reason for copy in folder.copies if copy.day == FIRST] == ["manual"]


def test_a_backup_stays_on_its_sixtieth_day():
    folder = Folder()
    folder.add(0, "round")
    folder.evening(60)
    folder.evening(60)
    assert folder.days == [0, 60]
    folder.add(61, "round")
    assert folder.days == [60, 61]


def test_a_clock_far_ahead_costs_one_backup_for_each_new_one():
    folder = Folder()
    for day in range(20):
        folder.add(day, "round")
    folder.add(5000, "round")
    assert folder.days == [*range(1, 20), 5000]


def test_the_newest_five_stay_however_old():
    folder = Folder()
    for year in range(8):
        folder.add(365 * year, "round")
    assert [copy.number for copy in folder.copies] == [4, 5, 6, 7, 8]


def test_a_backup_dated_in_the_future_expires_with_the_next_one_made():
    folder = Folder()
    folder.evening(5000)
    for week in range(9):
        folder.evening(7 * week)
    assert 5000 in folder.days
    folder.evening(63)
    folder.evening(70)
    assert 5000 not in folder.days


def test_a_clock_set_back_keeps_the_backups_made_last():
    folder = Folder()
    for day in [100] * 9 + [99] * 9:
        folder.add(day, "recent")
    assert [copy.number for copy in folder.copies] == [9, 14, 15, 16, 17, 18]


def test_daily_backups_thin_out_to_one_a_day():
    folder = Folder()
    for day in range(40):
        for reason in ["round"] * 5 + ["recent"] * 9:
            folder.add(day, reason)
    rounds = [14 * day + number for day in range(34, 40) for number in range(1, 6)]
    last_of_day = range(14 * 11, 561, 14)
    assert {copy.number for copy in folder.copies} == {*rounds, *last_of_day, *range(556, 561)}
