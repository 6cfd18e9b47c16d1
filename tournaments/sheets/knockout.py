"""A bracket on paper: on one page while that is legible, and otherwise cut into branches."""

from collections.abc import Sequence

from django.utils.html import format_html
from django.utils.translation import gettext as _

from tournaments.sheets import grid
from tournaments.sheets.knockout_svg import Tree, trees
from tournaments.sheets.page import FOOTER, HEADER, MARGIN, DocumentPart, Page, Paper, Styles
from tournaments.tables.knockout import BracketTable

# Points for each pixel of the drawing, whose names are 13 pixels high.
_LARGEST, _SMALLEST = 1.3, 0.52
_PIXELS_IN_A_POINT = 4 / 3
_HEADING, _APART = 24, 8  # In pixels.
_PICTURE_LEAVES = 32
_NARROWEST_PICTURE = 420


def _height(tree: Tree) -> float:
    return tree.height + _HEADING * bool(tree.heading) + _APART


def _body(shown: Sequence[Tree], scale: float, styles: Styles) -> str:
    def drawn(tree: Tree) -> str:
        size = styles.of(height=_HEADING * scale, font_size=15 * scale)
        heading = format_html('<div class="bold {}">{}</div>', size, tree.heading) if tree.heading else ""
        svg = tree.svg(scale * _PIXELS_IN_A_POINT, "Sheet Inter, sans-serif")
        return f'<div class="{styles.of(height=_height(tree) * scale)}">{heading}{svg}</div>'

    return "".join(map(drawn, shown))


def _scale(paper: Paper, shown: Sequence[Tree]) -> float:
    return min(paper.across / max(tree.width for tree in shown), paper.down / sum(map(_height, shown)))


def _trees(part: DocumentPart) -> list[Tree]:
    return trees(part.table.boxes) if isinstance(part.table, BracketTable) else []


def on_pages(part: DocumentPart, paper: Paper, styles: Styles) -> list[Page]:
    whole = _trees(part)
    if not whole:
        return grid.on_pages(part, paper, styles)
    ways = (paper, paper.turned)
    scale, way = max((_scale(way, whole), way) for way in ways)
    if scale >= _SMALLEST:
        return [Page(way, _body(whole, min(scale, _LARGEST), styles))]
    way, pages = min(((way, _in_branches(whole, way)) for way in ways), key=lambda each: len(each[1]))
    return [Page(way, _body(some, min(_scale(way, some), _LARGEST), styles)) for some in pages]


def _in_branches(whole: Sequence[Tree], paper: Paper) -> list[list[Tree]]:
    def fits(*some: Tree) -> bool:
        return _scale(paper, some) >= _SMALLEST

    pages: list[list[Tree]] = [[]]
    for branch in (branch for tree in whole for branch in tree.pieces(fits)):
        if not fits(*pages[-1], branch):
            pages.append([])
        pages[-1].append(branch)
    return pages


def as_picture(part: DocumentPart, paper: Paper, styles: Styles) -> list[Page]:
    """One page of the drawing's own size. Of a very large bracket it has the last rounds."""
    whole = _trees(part)
    if not whole:
        return grid.as_picture(part, paper, styles)
    shown = [tree.last_rounds(_PICTURE_LEAVES) for tree in whole]
    cut = any(len(end.boxes) < len(tree.boxes) for end, tree in zip(shown, whole, strict=True))
    rest = format_html('<p class="note">{}</p>', _("These are the last rounds. The PDF has them all.")) if cut else ""
    across, down = max(_NARROWEST_PICTURE, *(tree.width for tree in shown)), sum(map(_height, shown)) + 16
    return [Page(Paper(across + 2 * MARGIN, down + 2 * MARGIN + HEADER + FOOTER), _body(shown, 1, styles) + rest)]
