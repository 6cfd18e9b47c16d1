from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from tournaments.backups import copies
from tournaments.management import base, stopping


class Command(base.Command):
    help = "Copy all of a laptop's data into one file, and print its path. The server may be running."
    needs_database = False  # Preparing it may write to its disk, which may be full.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", nargs="?", type=Path, help="where to put it (default: in the data folder)")

    def handle(self, *args: Any, **options: Any) -> None:
        folder = options["folder"]
        if not (folder and copies.database_file().exists()):
            base.prepare_database()
        with stopping.on_signals(status=1):
            self.stdout.write(str(copies.make("manual", folder and folder.resolve())))
