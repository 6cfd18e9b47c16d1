"""Atomic file writes, and the removal of what a killed process left of them."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.files import locks

_UNFINISHED = ".roundkeeper-unfinished-"
_LOCK = "lock"


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A temporary folder. It is locked while in use, and the system frees the lock when a process dies."""
    with (
        tempfile.TemporaryDirectory(prefix=_UNFINISHED, dir=folder) as scratch,
        (Path(scratch) / _LOCK).open("ab") as lock,
    ):
        with suppress(OSError):  # A network drive may have no locks.
            locks.lock(lock, locks.LOCK_EX)
        yield Path(scratch)


def remove_abandoned(folder: Path) -> None:
    """Delete unlocked scratch folders. They hold a copy of the database that no erasure would reach."""
    for scratch in folder.glob(_UNFINISHED + "*"):
        with suppress(OSError):
            if all(path.name == _LOCK for path in scratch.iterdir()):  # Its maker may be about to lock it.
                continue
            with (scratch / _LOCK).open("ab") as lock:
                abandoned = locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB)
            if abandoned:
                shutil.rmtree(scratch)


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """Yield a private temporary file, which replaces the target once all of it is on the disk."""
    remove_abandoned(target.parent)
    with scratch_in(target.parent) as scratch:
        draft = scratch / target.name
        draft.touch(mode=0o600)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    with suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
