"""Which backup in a folder is the newest, judged by what they hold."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from crosstable import Refusal
from tournaments.backups import copies
from tournaments.backups.contents import Contents
from tournaments.backups.retention import BackupFile

FolderContents = dict[BackupFile, Contents | None]  # The last made first. A damaged backup has no contents.


def survey(folder: Path) -> FolderContents:
    return {copy: copies.contents_of(copy.path) for copy in copies.found_in(folder)}


def newest_whole(backups: FolderContents, folder: Path) -> tuple[Path, list[Path]]:
    """Return the newest undamaged backup, and the damaged ones that were skipped."""
    chosen = _newest(backups, folder)
    while not copies.is_whole(chosen):
        backups = backups | {copy: None for copy in backups if copy.path == chosen}
        chosen = _newest(backups, folder)
    return chosen, [copy.path for copy, contents in backups.items() if contents is None]


def _newest(backups: FolderContents, folder: Path) -> Path:
    """Return the backup that has all the work of the others.

    One made by a restore is never chosen: it holds what somebody wanted to be rid of.
    """
    latest: dict[Path, Contents] = {}
    for copy, contents in backups.items():
        if not contents or copy.reason == "restore":
            continue
        if not any(other.follows(contents) for other in latest.values()):
            latest = {path: other for path, other in latest.items() if not contents.follows(other)}
            latest[copy.path] = contents
    if len(latest) > 1:
        text = _("These backups hold work that went on separately. Restore one of them by its name: %(files)s.")
        raise Refusal(text % {"files": "; ".join(_described(path, contents) for path, contents in latest.items())})
    if latest:
        return next(iter(latest))
    if None in backups.values():
        raise Refusal(_("The backups in %(folder)s are damaged. Nothing was changed.") % {"folder": folder})
    raise Refusal(_("There is no backup in %(folder)s.") % {"folder": folder})


def _described(path: Path, contents: Contents) -> str:
    text = ngettext("%(file)s with %(count)s result", "%(file)s with %(count)s results", contents.results)
    return text % {"file": path, "count": contents.results}


def _made_here_by_first_release() -> list[str]:
    """Return the backups that the first release listed as its own, which spares unpacking them."""
    with suppress(FileNotFoundError):
        return str((settings.DATA_FOLDER / "known-backups").read_text(errors="replace")).split()
    return []


def refuse_foreign_backups(folder: Path) -> None:
    """Refuse a backup folder that holds work which this database lacks.

    A spare laptop that was started without a restore would push those backups out with its stale ones.
    """
    here = copies.present_contents(copies.database_file())
    known = _made_here_by_first_release()
    for copy in copies.found_in(folder):
        if copy.reason == "manual" or copy.path.name in known:
            continue
        contents = copies.contents_of(copy.path)
        if contents and not here.follows(contents):
            text = _("%(folder)s has a backup from another computer. Restore it first, or choose another folder.")
            raise Refusal(text % {"folder": folder})
