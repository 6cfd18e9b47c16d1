"""The ids of erased members and sign-ups, one a line, in a file of the data folder.

No backup holds this file and no restore replaces it, so it knows of the erasures that a backup lacks.
"""

import logging
import os
import re
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings

FILE_NAME = "erased-ids"
_ID = re.compile("^[0-9a-f]{32}$", re.MULTILINE)

logger = logging.getLogger(__name__)


def _path() -> Path:
    return Path(settings.DATA_FOLDER) / FILE_NAME


def read() -> set[str]:
    try:
        return set(_ID.findall(_path().read_text(encoding="ascii", errors="replace")))
    except FileNotFoundError:
        return set()


def add(ids: Iterable[str]) -> None:
    """A failure must not make a finished erasure look failed. The next start adds what is missing."""
    try:
        if new := sorted(set(ids) - read()):
            with _path().open("a", encoding="ascii") as file:
                file.write("".join(f"\n{id_}" for id_ in new))  # A line that a crash cut short spoils no other.
                file.flush()
                os.fsync(file.fileno())
    except OSError as error:
        logger.error("%s could not be written, so a restore would undo an erasure: %s", _path(), error.strerror)
