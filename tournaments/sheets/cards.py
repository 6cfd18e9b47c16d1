"""Sheets that are cut up: result slips, scoresheets and place cards."""

from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from tournaments.rules.result_formats import PLAIN, ResultFormat
from tournaments.sheets import qr
from tournaments.sheets.grid import on_pages
from tournaments.sheets.page import DocumentPart, Page, Paper, Styles, ruling
from tournaments.tables.table import Cell

_INSET = 10  # From the cutting line to what is printed.
_CODE = 62  # The room for a slip's QR code.
_BOX = 32  # And for each box that takes a score.
_MOVE_COLUMNS, _MOVE_ROWS = 3, 20
_ABOVE_MOVES, _BELOW_MOVES = 96, 34


def in_cards(
    part: DocumentPart,
    paper: Paper,
    styles: Styles,
    template: str,
    cards: Sequence[object],
    shape: tuple[int, int],
    **more: Any,
) -> list[Page]:
    if not cards:
        return on_pages(part, paper, styles)
    across, down = shape
    width, height = paper.across / across, paper.down / down
    places = [
        styles.of(left=width * column, top=height * row, width=width, height=height)
        for row in range(down)
        for column in range(across)
    ]
    return [
        Page(paper, render_to_string(template, {"cards": list(zip(places, cards[first:], strict=False)), **more}))
        for first in range(0, len(cards), len(places))
    ]


def _board(part: DocumentPart, cell: Cell) -> str:
    """A board with a name of its own needs no word in front."""
    if not isinstance(cell.value, int):
        return cell.text
    return part.words("numbered", board=cell.value)


def _occasion(part: DocumentPart) -> str:
    return " · ".join(filter(None, [part.event, part.section, part.stamp]))


def _sides(part: DocumentPart, record: dict[str, Cell], styles: Styles, room: float) -> list[dict[str, str]]:
    colours = (_("White"), _("Black")) if part.colours else ("", "")
    return [
        {"colour": colour, "name": styles.boxed(record[key].text, room, 17, 13, bold=True)}
        for key, colour in zip(("white", "black"), colours, strict=True)
    ]


def _hint(form: ResultFormat) -> str:
    if form.two_games:
        return _("Write 1, ½ or 0 for each game. Colours are reversed in the second.")
    if form.to_win > 1:
        return _("Write the games won in the boxes.") + (" " + _("Drawn games: ____") if form.draws else "")
    return _("Circle the result") if form.quick else _("Write the points in the boxes.")


def slips(part: DocumentPart, paper: Paper, styles: Styles) -> list[Page]:
    room = paper.across / 2 - 2 * _INSET
    occasion = styles.boxed(_occasion(part), room, 10, 8)
    form, cards = part.format, []
    boxes = 2 if form.two_games else int(bool(form.code) and form.to_win != 1)
    for row, record in zip(part.table.rows, part.table.records(), strict=True):
        address = part.reports.get(row.game or "")
        cards.append(
            {
                "board": styles.boxed(_board(part, record["board"]), room - 135, 24, 17, bold=True),
                "sides": _sides(
                    part, record, styles, room - (_CODE if address else 0) - 30 * part.colours - _BOX * boxes
                ),
                "handicap": record["handicap"].text if "handicap" in record else "",
                "code": address and qr.data_uri(address, border=0),
            }
        )
    shared = {
        "occasion": occasion,
        "boxes": range(boxes),
        "choices": [] if boxes else [result.label for result in form.quick],
        "hint": _("Write the IMPs in the boxes.") if part.counts_imps else _hint(form),
        "leaving": part.words("i_withdraw"),
    }
    return in_cards(part, paper, styles, "sheets/slips.html", cards, (2, 4), **shared)


def _move_lines(width: float, height: float) -> str:
    """The lines for the moves as one drawing, which is many times quicker than a table of empty cells."""
    column, number = width / _MOVE_COLUMNS, 15
    across = (f"M0 {height * row / _MOVE_ROWS + 0.2:.1f}H{width:.1f}" for row in range(_MOVE_ROWS + 1))
    edges = [column * each + x for each in range(_MOVE_COLUMNS) for x in (0, number, (column + number) / 2)]
    down = (f"M{x:.1f} 0V{height:.1f}" for x in (0.2, *edges[1:], width - 0.2))
    return ruling(width, height, [*across, *down])


def scoresheets(part: DocumentPart, paper: Paper, styles: Styles) -> list[Page]:
    """A page for each board, to be cut into a scoresheet for each player."""
    turned = paper.turned
    room, height = turned.across / 2 - 2 * _INSET, turned.down - _ABOVE_MOVES - _BELOW_MOVES
    boards = [
        {
            "board": styles.boxed(_board(part, record["board"]), room - 135, 24, 17, bold=True),
            "sides": _sides(part, record, styles, room - 30 * part.colours),
        }
        for record in part.table.records()
    ]
    numbers = [
        (
            styles.of(left=room * each / _MOVE_COLUMNS, line_height=height / _MOVE_ROWS),
            "\n".join(str(each * _MOVE_ROWS + row + 1) for row in range(_MOVE_ROWS)),
        )
        for each in range(_MOVE_COLUMNS)
    ]
    shared = {
        "occasion": styles.boxed(f"{_occasion(part)} · {part.date}", room, 10, 8),
        "ruling": _move_lines(room, height),
        "area": styles.of(width=room, height=height + 1),
        "numbers": numbers,
        "choices": [result.label for result in PLAIN.quick],
    }
    twice = [board for board in boards for _player in range(2)]
    return in_cards(part, turned, styles, "sheets/scoresheets.html", twice, (2, 1), **shared)


def place_cards(part: DocumentPart, paper: Paper, styles: Styles) -> list[Page]:
    """Folded along the middle, a card stands up and reads from both sides."""
    room = paper.across - 4 * _INSET

    def card(record: dict[str, Cell]) -> dict[str, str]:
        name = " ".join(record[key].text for key in ("title", "name") if key in record).strip()
        facts = [_board(part, record["board"]), *(record[key].text for key in ("rating", "club") if key in record)]
        return {
            "name": styles.boxed(name, room, 52, 40, bold=True),
            "facts": styles.boxed(" · ".join(filter(None, facts)), room, 22, 16),
        }

    return in_cards(part, paper, styles, "sheets/place_cards.html", list(map(card, part.table.records())), (1, 3))
