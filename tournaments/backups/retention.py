"""Which backups are deleted when a new one is made. One made by hand never is."""

from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

KEPT = {"round": 30, "recent": 5, "upgrade": 5, "restore": 5}  # How many of the newest, for each reason.
DAYS_KEPT = 30  # The last backup of a day also stays, for this many days that have one.
EXPIRE_AFTER = timedelta(days=60)  # Until then a backup still holds whoever was erased since.
ALWAYS_KEPT = 5


class BackupFile(NamedTuple):
    """A backup file. They sort in the order of their making; those of the first release have number 0."""

    number: int
    path: Path
    day: date  # By the clock of the time, which may have been wrong.
    reason: str


def _surplus(automatic: Sequence[BackupFile]) -> list[BackupFile]:
    last_of_day = {copy.day: copy for copy in reversed(automatic)}
    kept = set(sorted(last_of_day.values())[-DAYS_KEPT:])
    for reason, count in KEPT.items():
        kept.update([copy for copy in automatic if copy.reason == reason][:count])
    return [copy for copy in automatic if copy not in kept]


def _expired(automatic: Sequence[BackupFile], today: date) -> list[BackupFile]:
    """Return the backups that are too old. One dated in the future is as old as the next one made."""
    expired, day = [], today
    for copy in automatic:
        if copy.day <= today:
            day = copy.day
        if today - day > EXPIRE_AFTER:
            expired.append(copy)
    return expired


def outdated(copies: Sequence[BackupFile], today: date) -> list[BackupFile]:
    """Return the backups to delete.

    Only one expires for each new one, so that a clock that jumps ahead cannot empty the folder at once.
    """
    automatic = sorted((copy for copy in copies if copy.reason in KEPT), reverse=True)
    surplus = _surplus(automatic)
    expired = [copy for copy in _expired(automatic, today) if copy not in surplus]
    return [copy for copy in surplus + expired[-1:] if copy not in automatic[:ALWAYS_KEPT]]
