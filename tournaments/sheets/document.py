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
from tournaments.tables.table import join_parts
from tournaments.text.direction import isolate_directions

_QR_CODE_WIDTH = 76  # The corner of the header that is kept for it.
_PAGE_NUMBER_WIDTH = 70
_BATCH = 70_000  # Characters of HTML that are drawn at a time: about a second's work, and little memory.


class Document(NamedTuple):
    title: str
    css: SafeString
    pages: list[SafeString]

    def batches(self) -> list[str]:
        """Return the pages as several whole HTML documents, to be drawn one after the other."""
        groups: list[list[SafeString]] = [[]]
        for page in self.pages:
            if groups[-1] and sum(map(len, groups[-1])) + len(page) > _BATCH:
                groups.append([])
            groups[-1].append(page)
        batches = [render_to_string("sheets/document.html", {"document": self, "pages": group}) for group in groups]
        return list(map(isolate_directions, batches))


def _pages_of(part: DocumentPart, paper: Paper, styles: Styles, time: str) -> list[SafeString]:
    """Lay one sheet out, and give each page its header and footer."""
    pages = part.layout(part, paper, styles)
    paper = pages[0].paper  # The layout may have turned it.
    table = part.table
    header_width = paper.content_width - _QR_CODE_WIDTH
    footer_width = paper.content_width - _PAGE_NUMBER_WIDTH
    frame = {
        "part": part,
        "paper": styles.class_for_paper(paper),
        "occasion": styles.fitted_text(join_parts(part.event, part.section), header_width, 15, 12),
        "title": styles.fitted_text(table.title, header_width, 28, 24, bold=True),
        "status": styles.fitted_text(table.status, header_width, 13, 11, bold=table.draft),
        "code": qr.data_uri(part.qr_address, border=0) if part.qr_address else "",
        "stamp": styles.fitted_text(join_parts(part.stamp, time, part.no_qr_reason), footer_width, 16, 8),
        "count": len(pages),
    }
    return [
        render_to_string("sheets/page.html", frame | {"body": page.body, "number": number, "framed": page.framed})
        for number, page in enumerate(pages, 1)
    ]


def compose(title: str, parts: Sequence[DocumentPart], paper: Paper, when: datetime) -> Document:
    """Join sheets into one document. Each counts its own pages, since they go to different walls."""
    styles = Styles()
    time = _("As of %(time)s") % {"time": date_format(when, "j M Y, H:i")}
    pages = []
    for part in parts:
        pages += _pages_of(part, paper, styles, time)
    return Document(title, styles.css, pages)
