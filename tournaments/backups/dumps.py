"""A hosted site's backup before an upgrade, made by Postgres's own pg_dump."""

import os
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.db import connection
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.backups import copies, retention
from tournaments.backups.drafts import drafting


def _dump_to(draft: Path) -> None:
    psql, environment = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    command = ["pg_dump", "--no-password", "--format=custom", "--exclude-table=rating_list_*", f"--file={draft}"]
    try:
        done = subprocess.run(
            [*command, *psql[1:]], env=os.environ | (environment or {}), capture_output=True, check=False
        )
    except FileNotFoundError:
        raise OSError(_("pg_dump is not installed")) from None
    if done.returncode:
        raise OSError(" ".join(done.stderr.decode(errors="replace").split()).rstrip("."))


def before_upgrade(applied: Iterable[tuple[str, str]]) -> Path:
    """Dump the database, and return the file.

    It is named for its last migration, so that retrying a failing upgrade keeps the first dump.
    """
    last = max((name for app, name in applied if app == "tournaments"), default="0000")
    target = copies.own_folder() / f"upgrade-from-{last}.dump"
    try:
        with copies.writing_to(target.parent):
            target.parent.mkdir(mode=0o700, exist_ok=True)
            with drafting(target) as draft:
                _dump_to(draft)
    except Refusal as refusal:
        advice = _("Nothing was upgraded. Put that right, or make a backup and run “roundkeeper migrate --no-backup”.")
        raise Refusal(f"{refusal} {advice}") from None
    with suppress(OSError):
        others = sorted(set(target.parent.glob("upgrade-from-*.dump")) - {target}, reverse=True)
        for old in others[retention.KEPT["upgrade"] - 1 :]:
            old.unlink()
    return target
