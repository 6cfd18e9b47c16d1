"""Import a tournament report (TRF) or an archive."""

from argparse import ArgumentParser
from typing import Any

from django.db import connection, transaction
from django.utils.translation import gettext as _

from crosstable import Refusal
from crosstable.trf.console import add_encoding_option
from tournaments.actions.exchange.archive import AlreadyHere, Choice
from tournaments.actions.exchange.clubs import chosen_club
from tournaments.actions.exchange.events import import_file
from tournaments.actions.journal import Author
from tournaments.exchange.archive import MAX_BYTES, is_archive
from tournaments.exchange.paths import read_path
from tournaments.management import base
from tournaments.server import time_zones


class Command(base.Command):
    help = "Import a tournament report (TRF) or an archive, and print the public path of each section."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the file, or - for standard input")
        parser.add_argument("--club", metavar="SLUG", help="the club's address; it is made if it does not exist")
        add_encoding_option(parser)
        group = parser.add_argument_group("an archive whose event is here already").add_mutually_exclusive_group()
        for choice, text in (
            (Choice.UPDATE, "bring it up to date, unless it has changes that the archive lacks"),
            (Choice.REPLACE, "replace it; if it has such changes, keep a private copy first"),
            (Choice.COPY, "leave it alone, and import the archive as another event"),
        ):
            group.add_argument(f"--{choice}", dest="choice", action="store_const", const=choice, help=text)

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        by = Author(name=_("Command line"))
        data = read_path(path, MAX_BYTES, unless=is_archive)
        if connection.vendor == "sqlite":  # Up to 1 GB. With the usual 2 MB, a huge event writes each page many times.
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA cache_size=-1000000")
        try:
            with transaction.atomic():  # A refused file leaves no new club behind either.
                club = chosen_club(options["club"])
                with time_zones.of_club(club):
                    event, warnings = import_file(
                        club, by, data, path, options["choice"], options["encoding"], any_size=True
                    )
        except AlreadyHere as here:
            advice = _("Use --replace or --copy.") if here.only_here else _("Use --update or --copy.")
            raise Refusal(f"{here} {advice}") from None
        for warning in warnings:
            self.stderr.write(_("Warning: %(text)s") % {"text": warning}, style_func=str)
        for section in event.sections.all():
            self.stdout.write(f"/{'/'.join(section.public_address)}/")
