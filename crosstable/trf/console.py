"""What the commands that read a file have in common."""

import io
import sys
from argparse import ArgumentParser

from crosstable.i18n import gettext as _


def add_encoding_option(parser: ArgumentParser) -> None:
    """Add --encoding, which every command that reads a text file has."""
    text = _("of a text file, such as cp1250 (default: UTF-8 or UTF-16, or else a guess, which is announced)")
    parser.add_argument("--encoding", metavar="NAME", help=text)


def prepare_messages() -> None:
    """Messages hold names, so they are UTF-8 like the output. With nowhere to go, `print` would mix them into it."""
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    elif isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="replace")
