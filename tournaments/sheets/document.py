"""Sheets as HTML, each page with its header and footer. WeasyPrint and a browser are given the same."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from tournaments.sheets import qr
from tournaments.sheets.page import DocumentPart, Paper, Styles
from tournaments.text.direction import isolate_directions

_CODE = 76  # The corner of the header that is kept for the QR code.
_BATCH = 70_000  # Characters of HTML that are drawn at a time: about a second's work, and little memory.


class Document(NamedTuple):
    title: str
    css: SafeString
    pages: list[SafeString]

    def batches(self) -> list[str]:
        groups: list[list[SafeString]] = [[]]
        for page in self.pages:
            if groups[-1] and sum(map(len, groups[-1])) + len(page) > _BATCH:
                groups.append([])
            groups[-1].append(page)
        batches = [render_to_string("sheets/document.html", {"document": self, "pages": group}) for group in groups]
        return list(map(isolate_directions, batches))


def _framed(part: DocumentPart, paper: Paper, styles: Styles, time: str) -> list[SafeString]:
    pages = part.layout(part, paper, styles)
    table, across = part.table, pages[0].paper.across
    room = across - _CODE
    frame = {
        "part": part,
        "paper": styles.of_paper(pages[0].paper),
        "occasion": styles.boxed(" · ".join(filter(None, [part.event, part.section])), room, 15, 12),
        "title": styles.boxed(table.title, room, 28, 24, bold=True),
        "status": styles.boxed(table.status, room, 13, 11, bold=table.draft),
        "code": part.live and qr.data_uri(part.live, border=0),
        "stamp": styles.boxed(" · ".join(filter(None, [part.stamp, time, part.no_code])), across - 70, 16, 8),
        "count": len(pages),
    }
    return [
        render_to_string(
            "sheets/page.html", frame | {"body": SafeString(page.body), "number": number, "framed": page.framed}
        )
        for number, page in enumerate(pages, 1)
    ]


def compose(title: str, parts: Sequence[DocumentPart], paper: Paper, when: datetime) -> Document:
    """Each sheet counts its own pages, since they go to different walls."""
    styles = Styles()
    time = _("As of %(time)s") % {"time": date_format(when, "j M Y, H:i")}
    pages = [page for part in parts for page in _framed(part, paper, styles, time)]
    return Document(title, styles.css, pages)
