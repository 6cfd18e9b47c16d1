from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from tournaments.backups import copies
from tournaments.backups.restoring import restore
from tournaments.management import base, stopping
from tournaments.server import erased_ids, installation


class Command(base.Command):
    help = "Replace all of a laptop's data with a backup. What was there is backed up first."
    needs_database = False  # It may be missing or damaged.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "source", nargs="?", type=Path, help="a backup, or a folder for its newest (default: the data folder)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        with stopping.on_signals(status=1):
            done = restore(options["source"] or copies.own_folder().parent)
        self.stdout.write(_("Restored %(file)s") % {"file": done.source})
        for path in done.damaged:
            self.stdout.write(_("%(file)s is damaged, and was passed over.") % {"file": path})
        if done.results < done.results_before:
            text = _("The backup has fewer results than were here before: %(now)s in place of %(before)s.")
            self.stdout.write(text % {"now": done.results, "before": done.results_before})
        if done.replaced:
            self.stdout.write(_("What was here before is kept in %(file)s") % {"file": done.replaced})
        if erased_ids.read():
            # An older version's database is backed up before its upgrade, and that backup needs the restored key.
            settings.SECRET_KEY = installation.secret_key(settings.DATA_FOLDER)
            base.prepare_database()
