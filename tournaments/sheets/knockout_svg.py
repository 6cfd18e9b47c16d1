"""A bracket's trees as SVG, the same for the page and for paper. Lengths are in CSS pixels.

This places every box and word, and sheets/bracket_tree.jinja writes them. On paper the words are HTML laid over the
drawing: WeasyPrint sets the text of an SVG letter by letter, which is slow and neither joins nor orders Arabic.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from tournaments.sheets.measure import fit, width
from tournaments.tables.jinja import render_jinja
from tournaments.tables.knockout import Box, BoxSide

_NAME_SIZE = 13
_SMALL_SIZE = 10.5
_STAGE_SIZE = 12

_STAGE_HEIGHT = 24
_LABEL_HEIGHT = 17
_SIDE_HEIGHT = 25
_ROW_GAP = 7
_ROW_HEIGHT = _LABEL_HEIGHT + 2 * _SIDE_HEIGHT + _ROW_GAP

_COLUMN_GAP = 24
_SEED_WIDTH = 27
_PADDING = 8
_NARROWEST_BOX = 150
_WIDEST_BOX = 210
_FONT_ALLOWANCE = 1.05  # A phone uses a font of its own, which may be wider.

GREY = "#555"
LIGHT_GREY = "#666"


class Text(NamedTuple):
    words: str
    x: float
    y: float
    css_class: str
    size: float
    align_right: bool = False
    fill: str = ""
    bold: bool = False


class _PlacedMatch(NamedTuple):
    number: int
    in_play: bool
    x: float
    y: float
    labels: list[Text]
    sides: list[Text]


def _label(box: Box) -> str:
    match = _("Match %(number)s") % {"number": box.number}
    return f"{match} · {box.note}"


def _side_class(side: BoxSide, decided: bool) -> str:
    if side.through:
        return "through"
    return "name" if side.entry and not decided else "faint"


class Tree:
    """Matches that lead to one. Each sits level with the middle of those that feed it."""

    def __init__(self, boxes: Sequence[Box], box_width: float, score_width: float) -> None:
        self.boxes = {box.number: box for box in boxes}
        self.root = boxes[-1]
        self.heading = self.root.panel
        self.box_width = box_width
        self.score_width = score_width
        self.stage_height = 0 if self.root.stage == self.heading else _STAGE_HEIGHT
        self.columns = {column: index for index, column in enumerate(sorted({box.column for box in boxes}))}
        self.rows: dict[int, float] = {}  # By match number.
        self.leaves = 0
        self._assign_row(self.root)

    def _feeders(self, box: Box) -> list[Box]:
        return [self.boxes[number] for number in box.feeders if number in self.boxes]

    def _assign_row(self, box: Box) -> float:
        feeder_rows = [self._assign_row(feeder) for feeder in self._feeders(box)]
        if feeder_rows:
            self.rows[box.number] = sum(feeder_rows) / len(feeder_rows)
        else:
            self.rows[box.number] = self.leaves
            self.leaves += 1
        return self.rows[box.number]

    @property
    def width(self) -> float:
        return len(self.columns) * (self.box_width + _COLUMN_GAP) - _COLUMN_GAP + 2

    @property
    def height(self) -> float:
        return self.stage_height + self.leaves * _ROW_HEIGHT

    def _part(self, boxes: Sequence[Box]) -> "Tree":
        return Tree(boxes, self.box_width, self.score_width)

    def _leading_to(self, box: Box) -> list[Box]:
        """Return the matches that lead to this one, and last the match itself."""
        boxes = []
        for feeder in self._feeders(box):
            boxes += self._leading_to(feeder)
        return [*boxes, box]

    def branches(self, fits: Callable[["Tree"], bool]) -> list["Tree"]:
        """Cut this into the largest trees that fit: the early rounds first, and last the one that they lead to."""

        def largest(box: Box) -> Iterator[Tree]:
            tree = self._part(self._leading_to(box))
            if len(tree.boxes) == 1 or fits(tree):
                yield tree
            else:
                for feeder in self._feeders(box):
                    yield from largest(feeder)

        early = list(largest(self.root))
        taken: set[int] = set().union(*(tree.boxes for tree in early))
        rest = [box for box in self.boxes.values() if box.number not in taken]
        if not rest:
            return early
        return early + self._part(rest).branches(fits)

    def last_rounds(self, most_leaves: int) -> "Tree":
        """Return this tree if it is low enough, and otherwise one without its first columns."""
        if self.leaves <= most_leaves:
            return self
        later = [box for box in self.boxes.values() if self.columns[box.column] > 0]
        return self._part(later).last_rounds(most_leaves)

    def _top_left(self, box: Box) -> tuple[float, float]:
        x = 1 + self.columns[box.column] * (self.box_width + _COLUMN_GAP)
        y = self.stage_height + _LABEL_HEIGHT + self.rows[box.number] * _ROW_HEIGHT
        return x, y

    def _connectors(self) -> Iterator[str]:
        """Yield path data for the line from each match to the next."""
        for box in self.boxes.values():
            x, y = self._top_left(box)
            for feeder in self._feeders(box):
                left, top = self._top_left(feeder)
                yield f"M{left + self.box_width:.1f} {top + _SIDE_HEIGHT:.1f}"
                yield f"H{x - _COLUMN_GAP / 2:.1f}V{y + _SIDE_HEIGHT:.1f}H{x:.1f}"

    def _side(self, side: BoxSide, x: float, y: float, decided: bool) -> Iterator[Text]:
        """Yield the seed, the name on one or two lines, and the score."""
        middle = y + _SIDE_HEIGHT / 2
        css_class = _side_class(side, decided)

        seed = str(side.seed or "")
        yield Text(seed, x + _SEED_WIDTH - 6, middle + 3.7, "faint", _SMALL_SIZE, align_right=True, fill=GREY)

        room = self.box_width - _SEED_WIDTH - _PADDING - self.score_width
        scale, lines = fit(side.name, room / _NAME_SIZE / _FONT_ALLOWANCE + 0.01, side.through)
        if len(lines) > 2:
            lines = [lines[0], lines[1] + "…"]
        size = _NAME_SIZE * scale
        fill = "" if side.entry else LIGHT_GREY
        for index, line in enumerate(lines):
            lines_below_middle = index - (len(lines) - 1) / 2
            baseline = middle + size * (0.36 + 1.1 * lines_below_middle)
            yield Text(line, x + _SEED_WIDTH, baseline, css_class, size, fill=fill, bold=side.through)

        right = x + self.box_width - _PADDING
        yield Text(side.score, right, middle + 4.7, css_class, _NAME_SIZE, align_right=True, bold=side.through)

    def _match(self, box: Box) -> _PlacedMatch:
        x, y = self._top_left(box)
        labels = [
            Text(_label(box), x + 2, y - 5, "label", _SMALL_SIZE, fill=GREY),
            Text(box.loser_to, x + self.box_width - 2, y - 5, "faint", _SMALL_SIZE, align_right=True, fill=GREY),
        ]
        decided = any(side.through for side in box.sides)
        sides: list[Text] = []
        for index, side in enumerate(box.sides):
            sides += self._side(side, x, y + index * _SIDE_HEIGHT, decided)
        return _PlacedMatch(box.number, box.in_play, x, y, labels, sides)

    def _stages(self) -> list[Text]:
        if not self.stage_height:
            return []
        by_left_edge = {self._top_left(box)[0]: box.stage for box in self.boxes.values()}
        return [Text(stage, x + 2, 14, "stage", _STAGE_SIZE, bold=True) for x, stage in by_left_edge.items()]

    def texts(self) -> list[Text]:
        """Return all the words, in the order of reading."""
        texts = self._stages()
        for match in map(self._match, self.boxes.values()):
            texts += match.labels + match.sides
        return [text for text in texts if text.words]

    def svg(self, scale: float = 1, *, with_words: bool = True) -> SafeString:
        return render_jinja(
            "sheets/bracket_tree.jinja",
            width=self.width,
            height=self.height,
            scale=scale,
            with_words=with_words,
            box_width=self.box_width,
            side_height=_SIDE_HEIGHT,
            stages=self._stages(),
            connectors="".join(self._connectors()),
            matches=[self._match(box) for box in self.boxes.values()],
        )


def _box_and_score_widths(boxes: Sequence[Box]) -> tuple[float, float]:
    sides: list[BoxSide] = []
    for box in boxes:
        sides += box.sides
    score_width = _NAME_SIZE * max([1.2, *(width(side.score, True) + 0.5 for side in sides)])

    needed: list[float] = [_NARROWEST_BOX]
    for side in sides:
        name_width = _FONT_ALLOWANCE * _NAME_SIZE * width(side.name, bool(side.entry))
        needed.append(min(_SEED_WIDTH + _PADDING + score_width + name_width, _WIDEST_BOX))
    for box in boxes:
        needed.append(_FONT_ALLOWANCE * _SMALL_SIZE * width(f"{_label(box)}   {box.loser_to}") + 4)
    return max(needed), score_width


def trees(boxes: Sequence[Box]) -> list[Tree]:
    """Return a tree for each panel, with boxes all of one width."""
    box_width, score_width = _box_and_score_widths(boxes)
    panels: dict[str, list[Box]] = {}
    for box in sorted(boxes, key=lambda box: (box.column, box.number)):
        panels.setdefault(box.panel, []).append(box)
    return [Tree(panel, box_width, score_width) for panel in panels.values()]
