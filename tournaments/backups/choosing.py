"""Which backup in a folder is the newest, judged by what they hold."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from crosstable import Refusal
from tournaments.backups import copies
from tournaments.backups.contents import Contents
from tournaments.backups.retention import Copy

Survey = dict[Copy, Contents | None]  # The last made first. A damaged backup has no contents.


def survey(folder: Path) -> Survey:
    return {copy: copies.contents_of(copy.path) for copy in copies.found_in(folder)}


def newest_whole(backups: Survey, folder: Path) -> tuple[Path, list[Path]]:
    """With the damaged ones that were passed over."""
    while not copies.is_whole(chosen := _newest(backups, folder)):
        backups = backups | {copy: None for copy in backups if copy.path == chosen}
    return chosen, [copy.path for copy, held in backups.items() if held is None]


def _newest(backups: Survey, folder: Path) -> Path:
    """A backup made by a restore is never chosen: it holds what somebody wanted to be rid of."""
    latest: dict[Path, Contents] = {}
    for copy, held in backups.items():
        if held and copy.reason != "restore" and not any(other.follows(held) for other in latest.values()):
            latest = {path: other for path, other in latest.items() if not held.follows(other)}
            latest[copy.path] = held
    if len(latest) > 1:
        text = _("These backups hold work that went on separately. Restore one of them by its name: %(files)s.")
        raise Refusal(text % {"files": "; ".join(_described(path, held) for path, held in latest.items())})
    if latest:
        return next(iter(latest))
    if None in backups.values():
        raise Refusal(_("The backups in %(folder)s are damaged. Nothing was changed.") % {"folder": folder})
    raise Refusal(_("There is no backup in %(folder)s.") % {"folder": folder})


def _described(path: Path, held: Contents) -> str:
    text = ngettext("%(file)s with %(count)s result", "%(file)s with %(count)s results", held.results)
    return text % {"file": path, "count": held.results}


def _made_here_without_label() -> list[str]:
    """The first release listed the names of its backups, which spares unpacking them."""
    with suppress(FileNotFoundError):
        return str((settings.DATA_FOLDER / "known-backups").read_text(errors="replace")).split()
    return []


def refuse_to_bury(folder: Path) -> None:
    """A spare laptop that was started without a restore would push the stick's backups out with its stale ones."""
    here, known = copies.present_contents(copies.database_file()), _made_here_without_label()
    for copy in copies.found_in(folder):
        if copy.reason == "manual" or copy.path.name in known:
            continue
        held = copies.contents_of(copy.path)
        if held and not here.follows(held):
            text = _("%(folder)s has a backup from another computer. Restore it first, or choose another folder.")
            raise Refusal(text % {"folder": folder})
