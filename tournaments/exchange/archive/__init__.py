"""A whole event with its history as one JSON file. docs/programming/archive.md describes the format."""

from tournaments.exchange.archive.layout import MAX_BYTES, Archive
from tournaments.exchange.archive.reader import damaged, is_archive, read_archive
from tournaments.exchange.archive.writer import archive_of, write_archive

__all__ = ["MAX_BYTES", "Archive", "archive_of", "damaged", "is_archive", "read_archive", "write_archive"]
