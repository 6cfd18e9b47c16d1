"""Load a rating list."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from crosstable import Refusal
from crosstable.trf.console import add_encoding_option
from tournaments.actions.exchange import rating_lists
from tournaments.actions.exchange.clubs import chosen_club
from tournaments.management import base
from tournaments.models import RatingList

_BAR = 40


class Command(base.Command):
    help = "Load FIDE's rating list (zip, TXT or XML) or a national list (CSV or a workbook), replacing the last one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--club", metavar="SLUG", help="the club's address; it is made if it does not exist")
        add_encoding_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        begun = rating_lists.begin(chosen_club(options["club"]), options["file"].name)
        try:
            rating_lists.load(begun.id, options["file"], _show_progress, encoding=options["encoding"])
        finally:  # Also when interrupted.
            loaded = RatingList.objects.filter(pk=begun.id).first()
            if loaded and loaded.state != RatingList.State.READY:
                rating_lists.forget(loaded)
            _on_terminal(" " * (_BAR + 8))
        if loaded is None or loaded.state != RatingList.State.READY:
            raise Refusal(loaded.message if loaded else _("Loading was cancelled."))
        if loaded.message:
            self.stderr.write(_("Warning: %(text)s") % {"text": loaded.message}, style_func=str)
        facts = {"kind": loaded.get_kind_display(), "count": loaded.players}
        self.stdout.write(_("%(kind)s loaded. Players: %(count)s.") % facts)


def _show_progress(percent: int) -> None:
    _on_terminal(f"[{'#' * (percent * _BAR // 100):{_BAR}}] {percent}%")


def _on_terminal(line: str) -> None:
    if sys.stderr.isatty():
        print(line, end="\r", file=sys.stderr, flush=True)
