"""Importing an event from a file, which is either a report (TRF) or an archive."""

from pathlib import PurePath

from django.utils.translation import gettext as _

from crosstable import trf
from tournaments.actions.exchange.archive import Choice, import_archive
from tournaments.actions.exchange.report import Imported, import_report
from tournaments.actions.journal import Author
from tournaments.exchange.archive import is_archive, read_archive
from tournaments.exchange.archive.layout import Archive
from tournaments.models import Club
from tournaments.people.doubts import doubt_warnings


def import_file(
    club: Club,
    by: Author,
    data: bytes,
    filename: str,
    choice: Choice | None = None,
    encoding: str | None = None,
    *,
    any_size: bool = False,
) -> Imported:
    """Read a file and import its event, without a question in between."""
    contents = read_event_file(data, encoding, any_size=any_size)
    return import_contents(club, by, contents, filename, choice)


def read_event_file(data: bytes, encoding: str | None = None, *, any_size: bool = False) -> trf.Report | Archive:
    """Read a report or an archive. `any_size` lifts the limit on an archive's size."""
    if is_archive(data):
        return read_archive(data, encoding=encoding, any_size=any_size)
    return trf.read(data, encoding=encoding, teams=True)


def import_contents(
    club: Club, by: Author, contents: trf.Report | Archive, filename: str, choice: Choice | None = None
) -> Imported:
    """Import what `read_event_file` has read. `choice` says what to do if an archive's event is here already."""
    if isinstance(contents, trf.Report):
        return import_report(club, by, contents, PurePath(filename).stem.strip("-"))
    restored = import_archive(club, contents, choice)
    notes = []
    if restored.kept:
        note = _("The event as it was here has been kept as “%(name)s”, which only the club's staff can see.")
        notes.append(note % {"name": restored.kept.name})
    if any(restored.erased):
        notes.append(_("Erased here too, as on the site that made the archive: %(who)s.") % {"who": restored.erased})
    return Imported(restored.event, [*notes, *doubt_warnings(restored.event)])
