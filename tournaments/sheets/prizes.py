"""Receipts, cut up like slips, and certificates, which have a page each and no frame of ours."""

from collections.abc import Mapping

from django.template.loader import render_to_string

from tournaments.sheets.cards import in_cards
from tournaments.sheets.grid import on_pages
from tournaments.sheets.page import FOOTER, HEADER, DocumentPart, Page, Paper, Styles
from tournaments.tables.table import EMPTY, Cell

_INSET = 10
_AMOUNT = 130  # The room for a receipt's amount.
_BORDER = 50  # From a certificate's border to its words.


def receipts(part: DocumentPart, paper: Paper, styles: Styles) -> list[Page]:
    room = paper.across - 2 * _INSET
    cards = [
        {
            "name": styles.boxed(record["name"].text, room - _AMOUNT, 22, 16, bold=True),
            "amount": styles.boxed(record["amount"].text, _AMOUNT, 22, 16, bold=True),
            "prize": styles.boxed(record["prize"].text, room, 24, 11),
        }
        for record in part.table.records()
    ]
    occasion = styles.boxed(" · ".join([part.event, part.section, part.date]), room, 10, 8)
    return in_cards(part, paper, styles, "sheets/receipts.html", cards, (1, 6), occasion=occasion)


def certificates(part: DocumentPart, paper: Paper, styles: Styles) -> list[Page]:
    if not part.table.rows:
        return on_pages(part, paper, styles)
    turned = paper.turned
    room = turned.across - 2 * _BORDER
    shared = {
        "size": styles.of(width=turned.across, height=turned.down + HEADER + FOOTER),
        "event": styles.boxed(part.event, room, 40, 28, bold=True),
        "occasion": styles.boxed(f"{part.section} · {part.date}", room, 20, 15),
        "status": part.table.status,
    }

    def page(record: Mapping[str, Cell]) -> Page:
        also = record.get("also", EMPTY).text
        own = {
            "name": styles.boxed(record["name"].text, room, 60, 46, bold=True),
            "award": styles.boxed(record["award"].text, room, 40, 26),
            "also": also and styles.boxed(also, room, 22, 16),
        }
        return Page(turned, render_to_string("sheets/certificate.html", shared | own), framed=False)

    return [page(record) for record in part.table.records()]
