"""Match sheets, for the captains to fill in and sign."""

from typing import Any

from crosstable import Colour
from tournaments.sheets.cards import in_cards
from tournaments.sheets.page import DocumentPart, Page, Paper, Styles
from tournaments.tables.table import Cell
from tournaments.tables.teams import MatchRows, by_match

_INSET = 10
_NUMBER, _BOX = 26, 38  # The widths of a board's number and of each box for a score.
_AROUND = 96  # The height of all that is not the table.
_TALLEST = 40
_ON_HALF, _ON_WHOLE = 8, 24  # The boards that fit half a page, and a whole one.


def match_sheets(part: DocumentPart, paper: Paper, styles: Styles) -> list[Page]:
    matches = by_match(part.table)
    count = min(len(matches[0].boards), _ON_WHOLE) if matches else 1
    down = 2 if count <= _ON_HALF else 1
    room = paper.across - 2 * _INSET
    named, height = (room - _NUMBER) / 2 - _BOX, min((paper.down / down - _AROUND) / (count + 1), _TALLEST)

    def line(cells: dict[str, Cell], *, head: bool = False) -> dict[str, Any]:
        colour = cells["colour"].value if "colour" in cells else None
        colours = (colour, colour.opposite) if isinstance(colour, Colour) else ("", "")
        label = cells["result"].text
        scores = label.split("–") if "–" in label and not label.endswith("…") else ("", "")
        names = (
            " ".join(filter(None, [cells[key].text, cells.get(f"{key}_rating", Cell()).text]))
            for key in ("first", "second")
        )
        sides = [
            {
                "name": styles.boxed(name, named - 28, height - 6, 14 if head else 12, bold=head),
                "colour": own,
                "points": score,
            }
            for name, own, score in zip(names, colours, scores, strict=True)
        ]
        return {"board": cells["board"].text, "sides": sides}

    def card(match: MatchRows, first: int) -> dict[str, Any]:
        return {
            "match": styles.boxed(part.words.place(match.cells["match"].text), room, 24, 17, bold=True),
            "lines": [line(match.cells, head=True), *map(line, match.boards[first : first + count])],
            "height": styles.of(height=height),
        }

    cards = [card(match, first) for match in matches for first in range(0, len(match.boards), count)]
    shared = {
        "occasion": styles.boxed(
            " · ".join(filter(None, [part.event, part.section, part.stamp, part.date])), room, 10, 8
        ),
        **{
            name: styles.of(width=width)
            for name, width in zip(("whole", "narrow", "box", "named"), (room, _NUMBER, _BOX, named), strict=True)
        },
    }
    return in_cards(part, paper, styles, "sheets/match_sheets.html", cards, (1, down), **shared)
