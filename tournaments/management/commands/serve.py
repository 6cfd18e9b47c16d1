import socket
import webbrowser
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from tournaments.actions import demo
from tournaments.backups import copies
from tournaments.backups.choosing import refuse_foreign_backups
from tournaments.backups.keeper import BackupScheduler
from tournaments.backups.restoring import using_data_folder
from tournaments.management import base, starting, stopping, web_server
from tournaments.server import checkpoints, network


class Command(base.Command):
    help = "Set up whatever is missing and serve Roundkeeper."
    must_write = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--port", type=int, default=8000, help="the port to listen on (default 8000; 0 for any free one)"
        )
        parser.add_argument("--lan", action="store_true", help="let phones on the local network reach it too")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
        parser.add_argument("--demo", action="store_true", help="add an invented club with an event in progress")
        parser.add_argument(
            "--backup-to", type=Path, metavar="FOLDER", help="put each backup here too, such as on a USB stick"
        )

    def open_to_network(self, port: int) -> None:
        addresses = network.own_addresses()
        settings.ALLOWED_HOSTS = [
            *settings.ALLOWED_HOSTS,
            *(address.ip for address in addresses),
            socket.gethostname(),
            f"{socket.gethostname()}.local",
        ]
        if addresses and not settings.PUBLIC_URL:
            settings.PUBLIC_URL = f"http://{addresses[0].ip}:{port}"
        if settings.PUBLIC_URL:
            self.stdout.write(_("Phones can follow at %(address)s") % {"address": settings.PUBLIC_URL + "/"})
        else:
            self.stdout.write(_("This computer is on no network, so phones cannot reach it."))
        links = {f"http://{address.ip}:{port}": address.adapter for address in addresses}
        links.pop(settings.PUBLIC_URL, None)
        if links:
            self.stdout.write(_("If they cannot, start again with ROUNDKEEPER_URL set to one of the other addresses:"))
        for link, adapter in links.items():
            self.stdout.write(f"    {link}  ({adapter})")

    @contextmanager
    def looking_after_sqlite(self, second_folder: Path | None) -> Iterator[None]:
        if connection.vendor != "sqlite" and not second_folder:
            yield
            return
        keeper = BackupScheduler(second_folder)
        if second_folder:  # A wrong folder is found out now, and not in round 4.
            refuse_foreign_backups(second_folder)
            keeper.copy("recent")
            self.stdout.write(_("Backups also go to %(folder)s") % {"folder": second_folder})
        with (
            checkpoints.keeping_log_short(copies.database_file()),
            keeper.watching() as finish,
            stopping.before_console_closes(finish),
        ):
            yield

    def handle(self, *args: Any, **options: Any) -> None:
        listener = starting.listen("0.0.0.0" if options["lan"] else "127.0.0.1", options["port"])
        port = listener.getsockname()[1]
        with stopping.on_signals(status=0), using_data_folder():
            if options["demo"]:
                demo.add()
            address, announcement = starting.first_page(port)
            with self.looking_after_sqlite(options["backup_to"]):
                web_server.load_program()
                self.stdout.write(_("Data folder: %(folder)s") % {"folder": settings.DATA_FOLDER})
                if options["lan"]:
                    self.open_to_network(port)
                self.stdout.write(f"{announcement}\n" + _("Stop it with Ctrl+C."))
                self.stdout.flush()
                if not options["no_browser"]:
                    Thread(target=webbrowser.open, args=[address], daemon=True).start()
                web_server.serve(listener)
