"""A file that holds an event, whichever kind it is."""

from pathlib import PurePath

from django.utils.translation import gettext as _

from crosstable import trf
from tournaments.actions.exchange.archive import Choice, import_archive
from tournaments.actions.exchange.report import Imported, import_report
from tournaments.actions.journal import Author
from tournaments.exchange.archive import is_archive, read_archive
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
    """`choice` and `any_size` are for an archive, and `encoding` is for a report."""
    if not is_archive(data):
        return import_report(
            club, by, trf.read(data, encoding=encoding, teams=True), PurePath(filename).stem.strip("-")
        )
    restored = import_archive(club, read_archive(data, any_size=any_size), choice)
    notes = []
    if restored.kept:
        note = _("The event as it was here has been kept as “%(name)s”, which only the club's staff can see.")
        notes.append(note % {"name": restored.kept.name})
    if any(restored.erased):
        notes.append(_("Erased here too, as on the site that made the archive: %(who)s.") % {"who": restored.erased})
    return Imported(restored.event, [*notes, *doubt_warnings(restored.event)])
