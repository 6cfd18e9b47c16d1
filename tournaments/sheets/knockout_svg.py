"""A bracket's trees as SVG, the same for the page and for paper. Lengths are in CSS pixels.

The attributes draw in black and white. On a screen, static/css/bracket.css colours the classes.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from html import escape

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from tournaments.sheets.measure import fit, width
from tournaments.tables.knockout import Box, BoxSide

_TYPE, _SMALL = 13, 10.5
_SIDE, _LABEL, _BETWEEN, _GAP, _HEAD = 25, 17, 7, 24, 24
_PITCH = _LABEL + 2 * _SIDE + _BETWEEN
_SEED, _PAD = 27, 8
_NARROWEST, _WIDEST = 150, 210
_LINE = 'fill="none" stroke="#000"'
_SLACK = 1.05  # A phone uses a font of its own.


def _text(words: str, x: float, y: float, kind: str, size: float, more: str = "") -> str:
    return f'<text class="{kind}" x="{x:.1f}" y="{y:.1f}" font-size="{size:.1f}"{more}>{escape(words)}</text>' * bool(
        words
    )


def _label(box: Box) -> str:
    return f"{_('Match %(number)s') % {'number': box.number}} · {box.note}"


class Tree:
    """Matches that lead to one. Each sits level with the middle of those that feed it."""

    def __init__(self, boxes: Sequence[Box], across: float, score: float) -> None:
        self.boxes = {box.number: box for box in boxes}
        self.root, self.heading = boxes[-1], boxes[-1].panel
        self.across, self.score = across, score  # The widths of a box and of its scores.
        self.columns = {column: index for index, column in enumerate(sorted({box.column for box in boxes}))}
        self.lines: dict[int, float] = {}
        self.leaves = 0
        self._place(self.root)

    def _feeders(self, box: Box) -> list[Box]:
        return [self.boxes[number] for number in box.feeders if number in self.boxes]

    def _place(self, box: Box) -> float:
        lines = [self._place(feeder) for feeder in self._feeders(box)]
        self.lines[box.number] = sum(lines) / len(lines) if lines else self.leaves
        self.leaves += not lines
        return self.lines[box.number]

    @property
    def width(self) -> float:
        return len(self.columns) * (self.across + _GAP) - _GAP + 2

    @property
    def height(self) -> float:
        return self._head + self.leaves * _PITCH

    @cached_property
    def _head(self) -> float:
        return 0 if self.root.stage == self.heading else _HEAD

    def _below(self, box: Box) -> list[Box]:
        return [*(each for feeder in self._feeders(box) for each in self._below(feeder)), box]

    def pieces(self, fits: Callable[["Tree"], bool]) -> list["Tree"]:
        """The largest trees that fit: the early rounds first, and last the one that they lead to."""

        def largest(box: Box) -> Iterator[Tree]:
            tree = Tree(self._below(box), self.across, self.score)
            if len(tree.boxes) == 1 or fits(tree):
                yield tree
            else:
                for feeder in self._feeders(box):
                    yield from largest(feeder)

        early = list(largest(self.root))
        drawn = {number for tree in early for number in tree.boxes}
        rest = [box for box in self.boxes.values() if box.number not in drawn]
        return early + (Tree(rest, self.across, self.score).pieces(fits) if rest else [])

    def last_rounds(self, leaves: int) -> "Tree":
        """Without as many of its first columns as make it too tall."""
        if self.leaves <= leaves:
            return self
        later = [box for box in self.boxes.values() if self.columns[box.column]]
        return Tree(later, self.across, self.score).last_rounds(leaves)

    def _corner(self, box: Box) -> tuple[float, float]:
        return 1 + self.columns[box.column] * (self.across + _GAP), self._head + _LABEL + self.lines[
            box.number
        ] * _PITCH

    def _links(self) -> Iterator[str]:
        for box in self.boxes.values():
            x, y = self._corner(box)
            for left, top in map(self._corner, self._feeders(box)):
                yield f"M{left + self.across:.1f} {top + _SIDE:.1f}H{x - _GAP / 2:.1f}V{y + _SIDE:.1f}H{x:.1f}"

    def _side(self, side: BoxSide, x: float, y: float, decided: bool) -> Iterator[str]:
        middle, weight = y + _SIDE / 2, ' font-weight="600"' * side.through
        kind = "through" if side.through else "name" if side.entry and not decided else "faint"
        yield _text(
            str(side.seed or ""), x + _SEED - 6, middle + 3.7, "faint", _SMALL, ' text-anchor="end" fill="#555"'
        )
        scale, lines = fit(side.name, (self.across - _SEED - _PAD - self.score) / _TYPE / _SLACK + 0.01, side.through)
        lines = [lines[0], lines[1] + "…"] if len(lines) > 2 else lines
        size = _TYPE * scale
        for index, line in enumerate(lines):
            baseline = middle + size * (0.36 + 1.1 * (index - (len(lines) - 1) / 2))
            yield _text(line, x + _SEED, baseline, kind, size, weight if side.entry else ' fill="#666"')
        yield _text(side.score, x + self.across - _PAD, middle + 4.7, kind, _TYPE, f' text-anchor="end"{weight}')

    def _box(self, box: Box) -> Iterator[str]:
        x, y = self._corner(box)
        yield f'<g class="match{" in-play" * box.in_play}" id="match-{box.number}">'
        yield _text(_label(box), x + 2, y - 5, "label", _SMALL, ' fill="#555"')
        yield _text(box.onward, x + self.across - 2, y - 5, "faint", _SMALL, ' text-anchor="end" fill="#555"')
        yield f'<rect x="{x:.1f}" y="{y:.1f}" width="{self.across:.1f}" height="{2 * _SIDE}" rx="6" {_LINE}/>'
        yield f'<path class="rule" d="M{x:.1f} {y + _SIDE:.1f}h{self.across:.1f}" stroke="#999" stroke-width=".6"/>'
        for index, side in enumerate(box.sides):
            yield from self._side(side, x, y + index * _SIDE, any(each.through for each in box.sides))
        yield "</g>"

    def svg(self, scale: float = 1, font: str = "inherit") -> SafeString:
        stages = {self._corner(box)[0]: box.stage for box in self.boxes.values() if self._head}
        return SafeString(
            f'<svg xmlns="http://www.w3.org/2000/svg" class="tree" viewBox="0 0 {self.width:.1f} {self.height:.1f}" '
            f'width="{self.width * scale:.1f}" height="{self.height * scale:.1f}" font-family="{font}">'
            + "".join(_text(stage, x + 2, 14, "stage", 12, ' font-weight="600"') for x, stage in stages.items())
            + f'<path class="join" d="{"".join(self._links()) or "M0 0"}" {_LINE}/>'
            + "".join(piece for box in self.boxes.values() for piece in self._box(box))
            + "</svg>"
        )


def trees(boxes: Sequence[Box]) -> list[Tree]:
    """One for each panel, with boxes all of one width."""
    sides = [side for box in boxes for side in box.sides]
    score = _TYPE * max([1.2, *(width(side.score, True) + 0.5 for side in sides)])
    names = (_SEED + _PAD + score + _SLACK * _TYPE * width(side.name, bool(side.entry)) for side in sides)
    labels = (_SLACK * _SMALL * width(f"{_label(box)}   {box.onward}") + 4 for box in boxes)
    across = max([_NARROWEST, *labels, *(min(name, _WIDEST) for name in names)])
    panels: dict[str, list[Box]] = {}
    for box in sorted(boxes, key=lambda box: (box.column, box.number)):
        panels.setdefault(box.panel, []).append(box)
    return [Tree(panel, across, score) for panel in panels.values()]
