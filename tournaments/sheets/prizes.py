"""Receipts, cut up like slips, and certificates, which have a page each with no header or footer."""

from collections.abc import Mapping

from django.template.loader import render_to_string

from tournaments.sheets.cards import INSET, in_cards
from tournaments.sheets.grid import on_pages
from tournaments.sheets.page import FOOTER, HEADER, DocumentPart, Page, Paper, Styles
from tournaments.tables.table import EMPTY, Cell

_AMOUNT = 130  # The room for a receipt's amount.
_BORDER = 50  # From a certificate's border to its words.


def receipts(part: DocumentPart, paper: Paper, styles: Styles) -> list[Page]:
    room = paper.content_width - 2 * INSET
    cards = [
        {
            "name": styles.fitted_text(record["name"].text, room - _AMOUNT, 22, 16, bold=True),
            "amount": styles.fitted_text(record["amount"].text, _AMOUNT, 22, 16, bold=True),
            "prize": styles.fitted_text(record["prize"].text, room, 24, 11),
        }
        for record in part.table.records()
    ]
    occasion = styles.fitted_text(" · ".join([part.event, part.section, part.date]), room, 10, 8)
    return in_cards(part, paper, styles, "sheets/receipts.html", cards, (1, 6), occasion=occasion)


def certificates(part: DocumentPart, paper: Paper, styles: Styles) -> list[Page]:
    if not part.table.rows:
        return on_pages(part, paper, styles)
    landscape = paper.landscape
    room = landscape.content_width - 2 * _BORDER
    shared = {
        "size": styles.class_for(width=landscape.content_width, height=landscape.content_height + HEADER + FOOTER),
        "event": styles.fitted_text(part.event, room, 40, 28, bold=True),
        "occasion": styles.fitted_text(f"{part.section} · {part.date}", room, 20, 15),
        "status": part.table.status,
    }

    def page(record: Mapping[str, Cell]) -> Page:
        also = record.get("also", EMPTY).text
        own = {
            "name": styles.fitted_text(record["name"].text, room, 60, 46, bold=True),
            "award": styles.fitted_text(record["award"].text, room, 40, 26),
            "also": styles.fitted_text(also, room, 22, 16) if also else "",
        }
        return Page(landscape, render_to_string("sheets/certificate.html", shared | own), framed=False)

    return [page(record) for record in part.table.records()]
