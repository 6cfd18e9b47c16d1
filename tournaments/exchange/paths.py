"""Files named on the command line."""

import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from django.utils.translation import gettext as _

from crosstable import Refusal


def read_path(path: str, limit: int, *, unless: Callable[[bytes], bool] | None = None) -> bytes:
    """Stops one byte past the limit, which is enough for a reader to refuse the file. "-" is standard input.

    `unless` tells from the beginning of a file that it may have any size.
    """
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            data = file.read(limit + 1)
            if len(data) > limit and unless and unless(data):
                data += file.read()
            return data
    except OSError as error:
        raise unreadable(path, error) from None


def unreadable(path: object, error: OSError) -> Refusal:
    """Return the refusal for a file that cannot be opened or read."""
    return Refusal(_("%(path)s cannot be read: %(reason)s.") % {"path": path, "reason": error.strerror})


def write_path(path: str, content: bytes) -> None:
    """A file that is there already is replaced only by a whole new one. "-" is standard output."""
    try:
        if path == "-":
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()
        elif Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(content)
        else:
            _replace(Path(path).resolve(), content)
    except BrokenPipeError:  # The reader, such as `head`, has all it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        message = _("%(path)s cannot be written: %(reason)s.")
        raise Refusal(message % {"path": path, "reason": error.strerror}) from None


def _replace(target: Path, content: bytes) -> None:
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder) / target.name
        draft.write_bytes(content)
        draft.replace(target)
