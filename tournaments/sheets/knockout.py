"""A bracket on paper: on one page while that is legible, and otherwise cut into branches."""

from collections.abc import Sequence

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from tournaments.sheets import grid
from tournaments.sheets.knockout_svg import GREY, LIGHT_GREY, Text, Tree, trees
from tournaments.sheets.page import DocumentPart, Page, Paper, Styles
from tournaments.tables.jinja import render_jinja
from tournaments.tables.knockout import BracketTable

# Points for each pixel of the drawing, whose names are 13 pixels high.
_LARGEST_SCALE = 1.3
_SMALLEST_SCALE = 0.52
_PIXELS_IN_A_POINT = 4 / 3

# In pixels.
_HEADING_HEIGHT = 24
_BETWEEN_TREES = 8
_NOTE_HEIGHT = 16

_PICTURE_LEAVES = 32

_BASELINE = 0.364  # In ems: how far the font's baseline lies below a line that has no height.
_COLOUR_CLASSES = {GREY: "grey", LIGHT_GREY: "light-grey"}


def _height(tree: Tree) -> float:
    heading = _HEADING_HEIGHT if tree.heading else 0
    return tree.height + heading + _BETWEEN_TREES


def _classes(text: Text, tree: Tree, scale: float, styles: Styles) -> str:
    """Return the CSS classes that put a text in its place over the drawing."""
    size = text.size * scale
    classes = [styles.class_for(top=text.y * scale - _BASELINE * size)]
    if text.align_right:
        classes += ["ending", styles.class_for(width=text.x * scale, font_size=size)]
    else:
        classes.append(styles.class_for(left=text.x * scale, width=(tree.width - text.x) * scale, font_size=size))
    if text.bold:
        classes.append("bold")
    if text.fill:
        classes.append(_COLOUR_CLASSES[text.fill])
    return " ".join(classes)


def _body(shown: Sequence[Tree], scale: float, styles: Styles, note: str = "") -> SafeString:
    drawings = [
        {
            "heading": tree.heading,
            "heading_class": styles.class_for(height=_HEADING_HEIGHT * scale, font_size=15 * scale),
            "height_class": styles.class_for(height=_height(tree) * scale),
            "width_class": styles.class_for(width=tree.width * scale),
            "svg": tree.svg(scale * _PIXELS_IN_A_POINT, with_words=False),
            "texts": [(_classes(text, tree, scale, styles), text.words) for text in tree.texts()],
        }
        for tree in shown
    ]
    return render_jinja("sheets/bracket.jinja", trees=drawings, note=note)


def _scale_to_fit(paper: Paper, shown: Sequence[Tree]) -> float:
    width = max(tree.width for tree in shown)
    height = sum(map(_height, shown))
    return min(paper.content_width / width, paper.content_height / height)


def _page(paper: Paper, shown: Sequence[Tree], styles: Styles) -> Page:
    scale = min(_scale_to_fit(paper, shown), _LARGEST_SCALE)
    return Page(paper, _body(shown, scale, styles))


def _trees(part: DocumentPart) -> list[Tree]:
    return trees(part.table.boxes) if isinstance(part.table, BracketTable) else []


def _branches_by_page(whole: Sequence[Tree], paper: Paper) -> list[list[Tree]]:
    def fits(*some: Tree) -> bool:
        return _scale_to_fit(paper, some) >= _SMALLEST_SCALE

    pages: list[list[Tree]] = [[]]
    for tree in whole:
        for branch in tree.branches(fits):
            if not fits(*pages[-1], branch):
                pages.append([])
            pages[-1].append(branch)
    return pages


def on_pages(part: DocumentPart, paper: Paper, styles: Styles) -> list[Page]:
    """Lay a bracket out, in portrait or landscape: whichever is larger, or else takes fewer pages."""
    whole = _trees(part)
    if not whole:
        return grid.on_pages(part, paper, styles)
    orientations = (paper, paper.landscape)
    scale, best = max((_scale_to_fit(each, whole), each) for each in orientations)
    if scale >= _SMALLEST_SCALE:
        return [_page(best, whole, styles)]
    pages_in = {each: _branches_by_page(whole, each) for each in orientations}
    best = min(orientations, key=lambda each: len(pages_in[each]))
    return [_page(best, branches, styles) for branches in pages_in[best]]


def as_picture(part: DocumentPart, paper: Paper, styles: Styles) -> list[Page]:
    """Lay a bracket out on one page of the drawing's own size. Of a very large one it has the last rounds."""
    whole = _trees(part)
    if not whole:
        return grid.as_picture(part, paper, styles)
    shown = [tree.last_rounds(_PICTURE_LEAVES) for tree in whole]
    note = _("These are the last rounds. The PDF has them all.") if shown != whole else ""
    width = max(grid.NARROWEST_PICTURE, *(tree.width for tree in shown))
    height = sum(map(_height, shown)) + _NOTE_HEIGHT
    return [Page(Paper.around(width, height), _body(shown, 1, styles, note))]
